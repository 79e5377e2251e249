#include "workloads/md/system_file.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"

#define BLANKS " \t\f\v"

/* Further out, too few digits are left to say where in the box a particle is. */
static const double BOXES_AWAY_MAX = 1e6;

void words_split(struct words *words, char *text)
{
    words->count = 0;
    for (char *rest, *word = strtok_r(text, BLANKS, &rest); word;
         word = strtok_r(NULL, BLANKS, &rest), words->count++)
        if (words->count < WORDS_MAX)
            words->items[words->count] = word;
}

bool word_to_integer(const struct lines *lines, const char *word, int64_t *value,
                     struct error *error)
{
    char *end;
    errno = 0;
    *value = strtoll(word, &end, 10);
    return (end != word && !*end && errno == 0) ||
           fail_at(lines, error, "'%.40s' is not a whole number", word);
}

bool words_to_reals(const struct lines *lines, char *const *words, size_t count, double *values,
                    struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        char *end;
        values[i] = strtod(words[i], &end);
        if (end == words[i] || *end || !isfinite(values[i]))
            return fail_at(lines, error, "'%.40s' is not a finite number", words[i]);
    }
    return true;
}

bool system_take_count(struct system *system, const struct lines *lines, const char *word,
                       struct error *error)
{
    int64_t count;
    if (!word_to_integer(lines, word, &count, error))
        return false;
    if (!system_check_count(count, error)) {
        lines_locate(lines, error);
        return false;
    }
    system->count = (uint32_t)count;
    return true;
}

bool system_take_species(struct system *system, const struct lines *lines, const char *species,
                         struct error *error)
{
    if (strlen(species) >= SPECIES_SIZE)
        return fail_at(lines, error, "a species' name has at most %d letters", SPECIES_SIZE - 1);
    if (!system->species[0])
        SET_TEXT(system->species, "%s", species);
    return strcmp(system->species, species) == 0 ||
           fail_at(lines, error,
                   "there are several species or atom types, %s and %s; the model has one",
                   system->species, species);
}

bool check_mass(const struct lines *lines, char *word, struct error *error)
{
    double mass;
    return words_to_reals(lines, &word, 1, &mass, error) &&
           (mass == 1 ||
            fail_at(lines, error, "the mass is %g; in reduced units all masses are 1", mass));
}

static bool place_in_box(struct system *system, const char *name, struct error *error)
{
    for (int axis = 0; axis < 3; axis++)
        if (!(system->box[axis] > 0 && isfinite(system->box[axis])))
            return fail_input(error, "%s: the box has no length along %c", name, "xyz"[axis]);
    for (uint32_t i = 0; i < system->count; i++)
        for (int axis = 0; axis < 3; axis++) {
            const double place =
                (system->places[i][axis] - system->origin[axis]) / system->box[axis];
            if (!(fabs(place) <= BOXES_AWAY_MAX))
                return fail_input(error, "%s: particle %lld lies over %g boxes away", name,
                                  system_id(system, i), BOXES_AWAY_MAX);
            system->places[i][axis] = place - floor(place);
        }
    return true;
}

/* XYZ opens with a count, and a data file with a title. */
static bool is_count(const char *text)
{
    text += strspn(text, BLANKS);
    const char *end = text + strspn(text, "+-0123456789");
    return end > text && !end[strspn(end, BLANKS)];
}

static bool read_either(struct system *system, struct lines *lines, struct error *error)
{
    if (!lines->text)
        return fail_input(error, "%s: the file is empty", lines->name);
    if (strncmp(lines->text, "ITEM:", strlen("ITEM:")) == 0)
        return fail_at(lines, error, "this is a LAMMPS dump; write_data makes a data file");
    return (is_count(lines->text) ? xyz_read : lammps_read)(system, lines, error);
}

bool system_read(struct system *system, const char *path, struct error *error)
{
    struct lines lines;
    const bool ok = lines_open(&lines, path, error) && lines_next(&lines, error) &&
                    read_either(system, &lines, error) && place_in_box(system, lines.name, error);
    lines_close(&lines);
    return ok;
}
