/* Several result files as one. */
#include "harness/results/results.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/results/fields.h"
#include "support/basics.h"
#include "support/hash.h"
#include "support/memory.h"

/* Deletes `object`, which is NULL if memory ran out. */
static bool digest_of(cJSON *object, uint64_t *digest, struct error *error)
{
    char *text = cJSON_PrintUnformatted(object);
    cJSON_Delete(object);
    if (!text)
        return fail(error, "out of memory");
    *digest = hash_at_once(text, strlen(text), 0);
    free(text);
    return true;
}

/* A copy of a file taken while its run was going holds the same run as the finished file. */
static bool run_digest(struct run run, uint64_t *digest, struct error *error)
{
    run.complete = false;
    return digest_of(fields_to_json(run_fields, &run, run.unknown), digest, error);
}

static bool replace_text(char **text, const char *value, struct error *error)
{
    char *copy = allocate_text(error, "%s", value);
    if (!copy)
        return false;
    free(*text);
    *text = copy;
    return true;
}

/* Another run has this one's id, as happens to an edited copy of a file. The new id depends only
 * on the run, so that reading it twice still finds the duplicates. */
static bool rename_run(struct results *file, struct run *run, uint64_t digest, struct error *error)
{
    char *id = allocate_text(error, "%s-%016" PRIx64, run->id, digest);
    bool renamed = id != NULL;
    for (size_t i = 0; renamed && i < file->record_count; i++)
        if (strcmp(file->records[i].run, run->id) == 0)
            renamed = replace_text(&file->records[i].run, id, error);
    renamed = renamed && replace_text(&run->id, id, error);
    free(id);
    return renamed;
}

static bool move_run(struct results *all, struct results *file, struct run *run,
                     struct error *error)
{
    for (const struct run *known; (known = results_find_run(all, run->id));) {
        uint64_t digest, known_digest;
        if (!run_digest(*run, &digest, error) || !run_digest(*known, &known_digest, error))
            return false;
        if (digest == known_digest) {
            all->runs[known - all->runs].complete |= run->complete;
            return true;
        }
        if (!rename_run(file, run, digest, error))
            return false;
    }
    struct run *slot = results_add_run(all, error);
    if (!slot)
        return false;
    *slot = *run;
    *run = (struct run){0};
    return true;
}

static bool move_record(struct results *all, struct record *record, struct error *error)
{
    struct record *slot = results_add_record(all, error);
    if (!slot)
        return false;
    *slot = *record;
    *record = (struct record){0};
    return true;
}

static bool join_file(struct results *all, const char *path, struct error *error)
{
    struct results file = {0};
    bool joined = results_read(&file, path, error);
    for (size_t i = 0; joined && i < file.run_count; i++)
        joined = replace_text(&file.runs[i].path, path, error) &&
                 move_run(all, &file, &file.runs[i], error);
    for (size_t i = 0; joined && i < file.record_count; i++)
        joined = move_record(all, &file.records[i], error);
    results_free(&file);
    return joined;
}

struct fingerprint {
    uint64_t digest;
    size_t index;
};

static int by_digest(const void *a, const void *b)
{
    const struct fingerprint *left = a, *right = b;
    if (left->digest != right->digest)
        return left->digest < right->digest ? -1 : 1;
    return COMPARE(left->index, right->index);
}

/* Keeps the first of each set of equal records, and their order. */
static void drop_repeats(struct results *results, struct fingerprint *prints)
{
    qsort(prints, results->record_count, sizeof *prints, by_digest);
    for (size_t i = 1; i < results->record_count; i++)
        if (prints[i].digest == prints[i - 1].digest) {
            record_free(&results->records[prints[i].index]);
            results->records[prints[i].index].run = NULL;
        }
    size_t kept = 0;
    for (size_t i = 0; i < results->record_count; i++)
        if (results->records[i].run)
            results->records[kept++] = results->records[i];
    results->record_count = kept;
}

static bool drop_duplicates(struct results *results, struct error *error)
{
    struct fingerprint *prints = allocate(results->record_count, sizeof *prints, error);
    bool hashed = prints != NULL;
    for (size_t i = 0; hashed && i < results->record_count; i++) {
        prints[i].index = i;
        hashed = digest_of(record_to_json(&results->records[i]), &prints[i].digest, error);
    }
    if (hashed)
        drop_repeats(results, prints);
    free(prints);
    return hashed;
}

bool results_read_all(struct results *results, char *const *paths, size_t path_count,
                      size_t *duplicates, struct error *error)
{
    for (size_t i = 0; i < path_count; i++)
        if (!join_file(results, paths[i], error))
            return false;
    const size_t read_count = results->record_count;
    if (path_count > 1 && !drop_duplicates(results, error))
        return false;
    if (duplicates)
        *duplicates = read_count - results->record_count;
    return true;
}
