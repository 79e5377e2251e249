/* Extended XYZ. A frame is a count, a line of KEY=VALUE pairs, and a row for each particle. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "workloads/md/system_file.h"

enum {
    ABSENT = -1
};

/* Where in a row each quantity starts. */
struct columns {
    int species, position, velocity, momentum, mass;
    int count;
};

/* Cuts a key or a value off the text, with its quotes or brackets. Returns what ended it. */
static char cut_token(char **text, char **token)
{
    static const char openers[] = "\"'{", closers[] = "\"'}";
    char *at = *token = *text + strspn(*text, " \t");
    const char *opener = *at ? strchr(openers, *at) : NULL;
    if (opener) {
        for (*token = ++at; *at && *at != closers[opener - openers]; at++)
            at += at[0] == '\\' && at[1];
        if (*at)
            *at++ = '\0';
    } else {
        for (int depth = 0; *at && (depth > 0 || !strchr(" \t=", *at)); at++)
            depth += (*at == '[') - (*at == ']');
    }
    char *next = at + strspn(at, " \t");
    const char ending = *next;
    *text = next + (ending == '=');
    if (!opener)
        *at = '\0';
    return ending;
}

static void split_list(struct words *words, char *value)
{
    for (char *mark = value; (mark = strpbrk(mark, "[],"));)
        *mark = ' ';
    words_split(words, value);
}

static bool read_reals(const struct lines *lines, const char *key, char *value, size_t count,
                       double *reals, struct error *error)
{
    struct words words;
    split_list(&words, value);
    if (words.count != count)
        return fail_at(lines, error, "%s has %zu numbers, and needs %zu", key, words.count, count);
    return words_to_reals(lines, words.items, count, reals, error);
}

static bool read_lattice(struct system *system, const struct lines *lines, char *value,
                         struct error *error)
{
    double matrix[9];
    if (!read_reals(lines, "Lattice", value, COUNT_OF(matrix), matrix, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(matrix); i++) {
        const double edge = matrix[i / 3 * 4];
        if (i % 4 == 0)
            system->box[i / 4] = edge;
        else if (fabs(matrix[i]) > 1e-12 * fabs(edge)) /* cos 90° is not 0 */
            return fail_at(lines, error, "the box is triclinic; it must be orthogonal");
    }
    return true;
}

static bool check_periodic(const struct lines *lines, char *value, struct error *error)
{
    struct words words;
    split_list(&words, value);
    for (size_t i = 0; i < MIN(words.count, 3); i++)
        if (!strchr("Tt1", words.items[i][0]))
            return fail_at(lines, error, "pbc: the box must be periodic along every axis");
    return true;
}

static bool take_property(struct columns *columns, const struct lines *lines, const char *name,
                          int width, struct error *error)
{
    const struct {
        const char *name;
        int *column, width;
    } known[] = {
        {"species", &columns->species, 1},     {"Z", &columns->species, 1},
        {"type", &columns->species, 1},        {"pos", &columns->position, 3},
        {"positions", &columns->position, 3},  {"vel", &columns->velocity, 3},
        {"velo", &columns->velocity, 3},       {"velocity", &columns->velocity, 3},
        {"velocities", &columns->velocity, 3}, {"momenta", &columns->momentum, 3},
        {"mass", &columns->mass, 1},           {"masses", &columns->mass, 1},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(name, known[i].name) != 0 || *known[i].column != ABSENT)
            continue;
        if (width != known[i].width)
            return fail_at(lines, error, "Properties: %s has %d columns, and needs %d", name, width,
                           known[i].width);
        *known[i].column = columns->count;
    }
    columns->count += width;
    return true;
}

static bool read_properties(struct columns *columns, const struct lines *lines, char *value,
                            struct error *error)
{
    *columns = (struct columns){ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, 0};
    while (value) {
        const char *name = strsep(&value, ":"), *type = strsep(&value, ":");
        const char *count = strsep(&value, ":");
        int64_t width;
        if (!type || !count)
            return fail_at(lines, error, "Properties must be NAME:TYPE:COLUMNS, over and over");
        if (!word_to_integer(lines, count, &width, error))
            return false;
        if (width < 1 || width > WORDS_MAX - columns->count)
            return fail_at(lines, error, "Properties: a row has from 1 to %d columns", WORDS_MAX);
        if (!take_property(columns, lines, name, (int)width, error))
            return false;
    }
    return columns->position != ABSENT || fail_at(lines, error, "Properties has no pos");
}

static bool read_pairs(struct system *system, struct columns *columns, const struct lines *lines,
                       struct error *error)
{
    *columns = (struct columns){0, 1, ABSENT, ABSENT, ABSENT, 4};
    bool ok = true, has_box = false;
    for (char *text = lines->text, *key, *value; ok && *text;) {
        if (cut_token(&text, &key) != '=')
            continue;
        cut_token(&text, &value);
        if (strcasecmp(key, "Lattice") == 0)
            ok = has_box = read_lattice(system, lines, value, error);
        else if (strcasecmp(key, "Origin") == 0)
            ok = read_reals(lines, "Origin", value, 3, system->origin, error);
        else if (strcasecmp(key, "pbc") == 0)
            ok = check_periodic(lines, value, error);
        else if (strcasecmp(key, "Properties") == 0)
            ok = read_properties(columns, lines, value, error);
    }
    return ok && (has_box || fail_at(lines, error,
                                     "there is no box; this line needs one, such as "
                                     "Lattice=\"8 0 0 0 8 0 0 0 8\""));
}

/* ASE's momenta hold the element's mass, unless the file has masses. That of its X is 1. */
static bool read_velocity(struct system *system, const struct columns *columns,
                          const struct lines *lines, const struct words *row, double *velocity,
                          struct error *error)
{
    const bool is_momentum = columns->velocity == ABSENT;
    const int column = is_momentum ? columns->momentum : columns->velocity;
    if (!words_to_reals(lines, row->items + column, 3, velocity, error))
        return false;
    const bool is_at_rest = velocity[0] == 0 && velocity[1] == 0 && velocity[2] == 0;
    return !is_momentum || is_at_rest || columns->mass != ABSENT ||
           strcmp(system->species, "X") == 0 ||
           fail_at(lines, error, "momenta need a column of masses that are 1, or the species X");
}

static bool read_row(struct system *system, const struct columns *columns,
                     const struct lines *lines, uint32_t particle, struct error *error)
{
    if (!lines->text)
        return fail_input(error, "%s: the file ends after %u of a frame's %u particles",
                          lines->name, particle, system->count);
    struct words row;
    words_split(&row, lines->text);
    if (row.count != (size_t)columns->count)
        return fail_at(lines, error, "this row has %zu columns, and Properties calls for %d",
                       row.count, columns->count);
    return (columns->species == ABSENT ||
            system_take_species(system, lines, row.items[columns->species], error)) &&
           (columns->mass == ABSENT || check_mass(lines, row.items[columns->mass], error)) &&
           words_to_reals(lines, row.items + columns->position, 3, system->places[particle],
                          error) &&
           (!system->velocities ||
            read_velocity(system, columns, lines, &row, system->velocities[particle], error));
}

static bool read_frame(struct system *system, struct lines *lines, const char *count,
                       struct error *error)
{
    const size_t frames = system->frames + 1;
    system_free(system);
    system->frames = frames;
    if (!system_take_count(system, lines, count, error) || !lines_next(lines, error))
        return false;
    if (!lines->text)
        return fail_input(error, "%s: the file ends after a frame's count", lines->name);
    struct columns columns;
    if (!read_pairs(system, &columns, lines, error) ||
        !(system->places = allocate(system->count, sizeof(triple), error)))
        return false;
    if ((columns.velocity != ABSENT || columns.momentum != ABSENT) &&
        !(system->velocities = allocate(system->count, sizeof(triple), error)))
        return false;
    for (uint32_t i = 0; i < system->count; i++)
        if (!lines_next(lines, error) || !read_row(system, &columns, lines, i, error))
            return false;
    return true;
}

bool xyz_read(struct system *system, struct lines *lines, struct error *error)
{
    while (lines->text) {
        struct words words;
        words_split(&words, lines->text);
        if (words.count > 1)
            return fail_at(lines, error, "there are more rows than the count of %u", system->count);
        if ((words.count == 1 && !read_frame(system, lines, words.items[0], error)) ||
            !lines_next(lines, error))
            return false;
    }
    return true;
}

/* Other programs take only elements. */
static const char *element_of(const struct system *system)
{
    static const char elements[] =
        " X H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni Cu Zn Ga Ge "
        "As Se Br Kr Rb Sr Y Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm "
        "Eu Gd Tb Dy Ho Er Tm Yb Lu Hf Ta W Re Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U ";
    char word[SPECIES_SIZE + 2];
    SET_TEXT(word, " %s ", system->species);
    return strstr(elements, word) ? system->species : "Ar";
}

void system_print_xyz(FILE *file, const struct system *system, const char *remark)
{
    const double *box = system->box, *origin = system->origin;
    fprintf(file, "%u\nLattice=\"%.17g 0 0 0 %.17g 0 0 0 %.17g\" ", system->count, box[0], box[1],
            box[2]);
    if (origin[0] != 0 || origin[1] != 0 || origin[2] != 0)
        fprintf(file, "Origin=\"%.17g %.17g %.17g\" ", origin[0], origin[1], origin[2]);
    fprintf(file, "Properties=species:S:1:pos:R:3:vel:R:3 pbc=\"T T T\" %s\n", remark);
    const char *element = element_of(system);
    for (uint32_t i = 0; i < system->count && !ferror(file); i++) {
        const double *place = system->places[i], *velocity = system->velocities[i];
        fprintf(file, "%s %.15g %.15g %.15g %.15g %.15g %.15g\n", element,
                origin[0] + place[0] * box[0], origin[1] + place[1] * box[1],
                origin[2] + place[2] * box[2], velocity[0], velocity[1], velocity[2]);
    }
}
