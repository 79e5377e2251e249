/* LAMMPS's data files: a title, header lines that end in a keyword, and sections under headings. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"
#include "workloads/md/system_file.h"

struct atom {
    int64_t id;
    triple position, velocity;
    bool has_velocity;
};

struct data_file {
    struct system *system;
    struct lines *lines;
    struct words words; /* of the current line, without its comment */
    const char *style;  /* the comment's first word, or "" */

    struct atom *atoms; /* by id, once their section has ended */
    size_t atom_count, atom_capacity, velocity_count;
};

typedef bool row_reader(struct data_file *file, struct error *error);

/* Moves to the next line that says something. At the end there are no words. */
static bool next_words(struct data_file *file, struct error *error)
{
    for (file->words.count = 0; file->words.count == 0;) {
        if (!lines_next(file->lines, error))
            return false;
        char *comment = file->lines->text;
        if (!comment)
            return true;
        char *text = strsep(&comment, "#");
        if (comment)
            words_split(&file->words, comment);
        file->style = file->words.count ? file->words.items[0] : "";
        words_split(&file->words, text);
    }
    return true;
}

struct keyword {
    char text[64];
};

static struct keyword keyword_from(const struct words *words, size_t first)
{
    struct keyword keyword = {""};
    for (size_t i = first; i < MIN(words->count, WORDS_MAX); i++)
        message_append(keyword.text, sizeof keyword.text, " ", "%s", words->items[i]);
    return keyword;
}

/* A heading is words alone. A row has numbers, though it may start with a type's label. */
static bool is_at_row(const struct data_file *file)
{
    for (size_t i = 0; i < MIN(file->words.count, WORDS_MAX); i++)
        if (!isalpha((unsigned char)file->words.items[i][0]))
            return true;
    return false;
}

static bool read_header_line(struct data_file *file, struct error *error)
{
    static const char *const bounds[] = {"xlo xhi", "ylo yhi", "zlo zhi"};
    const struct words *words = &file->words;
    size_t count = 0;
    while (count < MIN(words->count, 3) && !isalpha((unsigned char)words->items[count][0]))
        count++;
    const struct keyword keyword = keyword_from(words, count);
    triple values = {0};
    if (count == 0 || !isalpha((unsigned char)keyword.text[0]))
        return fail_at(file->lines, error,
                       "this is neither extended XYZ nor the header of a LAMMPS data file");
    if (!words_to_reals(file->lines, words->items, count, values, error))
        return false;

    if (count == 1 && strcmp(keyword.text, "atoms") == 0)
        return system_take_count(file->system, file->lines, words->items[0], error);
    for (int axis = 0; axis < 3; axis++)
        if (count == 2 && strcmp(keyword.text, bounds[axis]) == 0) {
            file->system->origin[axis] = values[0];
            file->system->box[axis] = values[1] - values[0];
            return true;
        }
    const bool is_zero = values[0] == 0 && values[1] == 0 && values[2] == 0;
    if (count == 3)
        return is_zero ||
               fail_at(file->lines, error, "the box is triclinic; it must be orthogonal");
    return is_zero || strstr(keyword.text, " types") || strstr(keyword.text, "extra ") ||
           fail_at(file->lines, error, "the file has %s, which the style atomic lacks",
                   keyword.text);
}

static bool check_columns(const struct data_file *file, size_t fewest, size_t most,
                          const char *names, struct error *error)
{
    return file->words.count == fewest || file->words.count == most ||
           fail_at(file->lines, error, "this row has %zu columns, and should have %s",
                   file->words.count, names);
}

static bool read_mass(struct data_file *file, struct error *error)
{
    return check_columns(file, 2, 2, "a type and its mass in Masses", error) &&
           check_mass(file->lines, file->words.items[1], error);
}

static bool read_coefficients(struct data_file *file, size_t types, struct error *error)
{
    triple values = {0};
    if (!check_columns(file, types + 2, types + 3, "lj/cut's Pair Coeffs", error) ||
        !words_to_reals(file->lines, file->words.items + types, file->words.count - types, values,
                        error))
        return false;
    file->system->cutoff = values[2];
    return (values[0] == 1 && values[1] == 1) ||
           fail_at(file->lines, error,
                   "the Pair Coeffs are %g and %g; in reduced units epsilon and sigma are 1",
                   values[0], values[1]);
}

static bool read_own_coefficients(struct data_file *file, struct error *error)
{
    return read_coefficients(file, 1, error);
}

static bool read_mixed_coefficients(struct data_file *file, struct error *error)
{
    return read_coefficients(file, 2, error);
}

static bool read_label(struct data_file *file, struct error *error)
{
    return check_columns(file, 2, 2, "a type and its label", error);
}

static bool read_atom(struct data_file *file, struct error *error)
{
    char *const *words = file->words.items;
    struct atom atom = {0};
    if (file->atom_count == file->system->count)
        return fail_at(file->lines, error, "there are more than the header's %u atoms",
                       file->system->count);
    if (!check_columns(file, 5, 8, "those of the style atomic: id, type, x, y, z", error) ||
        !word_to_integer(file->lines, words[0], &atom.id, error) ||
        !system_take_species(file->system, file->lines, words[1], error) ||
        !words_to_reals(file->lines, words + 2, 3, atom.position, error) ||
        !reserve(&file->atoms, &file->atom_capacity, file->atom_count + 1, sizeof atom, error))
        return false;
    file->atoms[file->atom_count++] = atom;
    return true;
}

static int by_id(const void *left, const void *right)
{
    return COMPARE(((const struct atom *)left)->id, ((const struct atom *)right)->id);
}

static bool sort_atoms(struct data_file *file, struct error *error)
{
    if (!file->atoms || file->atom_count != file->system->count)
        return fail_input(error, "%s: Atoms has %zu of the header's %u atoms", file->lines->name,
                          file->atom_count, file->system->count);
    qsort(file->atoms, file->atom_count, sizeof *file->atoms, by_id);
    for (size_t i = 1; i < file->atom_count; i++)
        if (file->atoms[i].id == file->atoms[i - 1].id)
            return fail_input(error, "%s: two atoms have the id %lld", file->lines->name,
                              (long long)file->atoms[i].id);
    return true;
}

static bool read_velocity(struct data_file *file, struct error *error)
{
    struct atom key;
    if (!file->atoms)
        return fail_at(file->lines, error, "Velocities must come after Atoms");
    if (!check_columns(file, 4, 4, "id, vx, vy, vz", error) ||
        !word_to_integer(file->lines, file->words.items[0], &key.id, error))
        return false;
    struct atom *atom = bsearch(&key, file->atoms, file->atom_count, sizeof key, by_id);
    if (!atom || atom->has_velocity)
        return fail_at(file->lines, error, "atom %lld %s", (long long)key.id,
                       atom ? "has a velocity already" : "is not in Atoms");
    atom->has_velocity = true;
    file->velocity_count++;
    return words_to_reals(file->lines, file->words.items + 1, 3, atom->velocity, error);
}

/* With or without the suffix of an accelerated form. */
static bool is_style(const char *given, const char *style)
{
    static const char *const suffixes[] = {"", "/opt", "/omp", "/gpu", "/kk", "/intel"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (strncmp(given, style, strlen(style)) == 0 &&
            strcmp(given + strlen(style), suffixes[i]) == 0)
            return true;
    return false;
}

static bool read_section(struct data_file *file, struct error *error)
{
    static const struct section {
        const char *heading, *style;
        row_reader *read_row;
    } sections[] = {
        {"Masses", NULL, read_mass},
        {"Pair Coeffs", "lj/cut", read_own_coefficients},
        {"PairIJ Coeffs", "lj/cut", read_mixed_coefficients},
        {"Atom Type Labels", NULL, read_label},
        {"Atoms", "atomic", read_atom},
        {"Velocities", NULL, read_velocity},
        {0},
    };
    const struct keyword heading = keyword_from(&file->words, 0);
    const struct section *section = sections;
    while (section->heading && strcmp(section->heading, heading.text) != 0)
        section++;
    if (!section->heading)
        return fail_at(file->lines, error, "'%s' is no section of an atomic LAMMPS data file",
                       heading.text);
    if (section->style && file->style[0] && !is_style(file->style, section->style))
        return fail_at(file->lines, error, "%s has the style %.40s, and must have %s", heading.text,
                       file->style, section->style);

    bool ok = next_words(file, error);
    while (ok && is_at_row(file))
        ok = section->read_row(file, error) && next_words(file, error);
    if (ok && section->read_row == read_velocity && file->velocity_count != file->system->count)
        return fail_input(error, "%s: Velocities has %zu of the header's %u atoms",
                          file->lines->name, file->velocity_count, file->system->count);
    return ok && (section->read_row != read_atom || sort_atoms(file, error));
}

static bool take_atoms(const struct data_file *file, struct error *error)
{
    struct system *system = file->system;
    if (!file->atoms)
        return fail_input(error,
                          "%s: this is neither extended XYZ nor a LAMMPS data file with Atoms",
                          file->lines->name);
    if (!(system->ids = allocate(system->count, sizeof *system->ids, error)) ||
        !(system->places = allocate(system->count, sizeof(triple), error)) ||
        (file->velocity_count > 0 &&
         !(system->velocities = allocate(system->count, sizeof(triple), error))))
        return false;
    for (uint32_t i = 0; i < system->count; i++) {
        system->ids[i] = file->atoms[i].id;
        memcpy(system->places[i], file->atoms[i].position, sizeof(triple));
        if (system->velocities)
            memcpy(system->velocities[i], file->atoms[i].velocity, sizeof(triple));
    }
    system->frames = 1;
    return true;
}

bool lammps_read(struct system *system, struct lines *lines, struct error *error)
{
    struct data_file file = {system, lines, .style = ""};
    bool ok = next_words(&file, error);
    while (ok && is_at_row(&file))
        ok = read_header_line(&file, error) && next_words(&file, error);
    while (ok && file.words.count > 0)
        ok = read_section(&file, error);
    ok = ok && take_atoms(&file, error);
    free(file.atoms);
    return ok;
}

void system_print_lammps(FILE *file, const struct system *system)
{
    const double *box = system->box, *origin = system->origin;
    fprintf(file, "LAMMPS data file from swbench\n\n%u atoms\n1 atom types\n\n", system->count);
    for (int axis = 0; axis < 3; axis++)
        fprintf(file, "%.17g %.17g %clo %chi\n", origin[axis], origin[axis] + box[axis],
                "xyz"[axis], "xyz"[axis]);
    fprintf(file, "\nMasses\n\n1 1\n\nAtoms # atomic\n\n");
    for (uint32_t i = 0; i < system->count && !ferror(file); i++) {
        const double *place = system->places[i];
        fprintf(file, "%lld 1 %.17g %.17g %.17g\n", system_id(system, i),
                origin[0] + place[0] * box[0], origin[1] + place[1] * box[1],
                origin[2] + place[2] * box[2]);
    }
    fprintf(file, "\nVelocities\n\n");
    for (uint32_t i = 0; i < system->count && !ferror(file); i++) {
        const double *velocity = system->velocities[i];
        fprintf(file, "%lld %.17g %.17g %.17g\n", system_id(system, i), velocity[0], velocity[1],
                velocity[2]);
    }
}
