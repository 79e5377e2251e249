#include "harness/analysis/tracking/timeline.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/json.h"
#include "support/memory.h"

enum {
    ABBREVIATION_MIN = 4, /* git's own limit */
    HASH_DIGITS = 40,
};

static const char *commit_of(const struct run *run)
{
    if (run->revision && *run->revision)
        return run->revision;
    const char *commit = json_text(run->build, "commit");
    if (commit && *commit)
        return commit;
    return run->label && *run->label ? run->label : run->id;
}

int run_start_order(const struct run *a, const struct run *b)
{
    const int order =
        a->started && b->started ? strcmp(a->started, b->started) : !a->started - !b->started;
    return order ? order : COMPARE(a, b);
}

static int by_age(const void *left, const void *right)
{
    const struct commit *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return run_start_order(a->first_run, b->first_run);
}

static size_t find_commit(const struct timeline *timeline, const char *name)
{
    for (size_t i = timeline->count; i-- > 0;)
        if (strcmp(timeline->commits[i].name, name) == 0)
            return i;
    return SIZE_MAX;
}

static void add_run(struct timeline *timeline, const struct run *run)
{
    if (commit_of(run) == run->revision)
        timeline->noun = "revision";
    const size_t known = find_commit(timeline, commit_of(run));
    if (known == SIZE_MAX)
        timeline->commits[timeline->count++] = (struct commit){commit_of(run), run, 0};
    else if (run_start_order(run, timeline->commits[known].first_run) < 0)
        timeline->commits[known].first_run = run;
}

/* Either may be an abbreviation, but only of a hash: 24.1.1 is not 24.1.10. */
static bool is_same_hash(const char *name, const char *word, size_t length)
{
    static const char digits[] = "0123456789abcdef";
    const size_t name_digits = strspn(name, digits), shared = MIN(name_digits, length);
    return shared >= ABBREVIATION_MIN && strspn(word, digits) == length &&
           (shared == length || !name[name_digits]) && strncmp(name, word, shared) == 0;
}

/* A name may have spaces, so of those that the line starts with, the longest is meant. */
static void rank_commits(struct timeline *timeline, const char *line, size_t rank)
{
    static const char blanks[] = " \t\r\n";
    line += strspn(line, " \t\xef\xbb\xbf"); /* a byte-order mark too */
    struct commit *named = NULL;
    for (struct commit *c = timeline->commits; c < timeline->commits + timeline->count; c++) {
        const size_t length = strlen(c->name);
        if (strncmp(c->name, line, length) == 0 && strchr(blanks, line[length]) &&
            (!named || length > strlen(named->name)))
            named = c;
        if (!c->rank && is_same_hash(c->name, line, strcspn(line, blanks)))
            c->rank = rank;
    }
    if (named && !named->rank)
        named->rank = rank;
}

static bool follow_order_file(struct timeline *timeline, const char *path, struct error *error)
{
    FILE *file = fopen(path, "re");
    if (!file)
        return fail_input(error, "%s: %s", path, strerror(errno));
    char *line = NULL;
    size_t capacity = 0;
    for (size_t rank = 1; getline(&line, &capacity, file) > 0; rank++)
        rank_commits(timeline, line, rank);
    free(line);
    fclose(file);

    size_t kept = 0;
    for (size_t i = 0; i < timeline->count; i++)
        if (timeline->commits[i].rank)
            timeline->commits[kept++] = timeline->commits[i];
    timeline->count = kept;
    return kept > 0 ||
           fail_input(error, "%s: no line starts with a %s of these results", path, timeline->noun);
}

bool timeline_build(struct timeline *timeline, const struct results *results,
                    const char *order_path, struct error *error)
{
    *timeline = (struct timeline){
        .noun = "commit",
        .commits = allocate(results->run_count, sizeof *timeline->commits, error),
        .commit_of_run = allocate(results->run_count, sizeof *timeline->commit_of_run, error),
    };
    if (!timeline->commits || !timeline->commit_of_run)
        return false;
    for (size_t i = 0; i < results->run_count; i++)
        add_run(timeline, &results->runs[i]);
    if (order_path && !follow_order_file(timeline, order_path, error))
        return false;
    qsort(timeline->commits, timeline->count, sizeof *timeline->commits, by_age);
    for (size_t i = 0; i < results->run_count; i++)
        timeline->commit_of_run[i] = find_commit(timeline, commit_of(&results->runs[i]));
    return true;
}

void timeline_free(struct timeline *timeline)
{
    free(timeline->commits);
    free(timeline->commit_of_run);
    *timeline = (struct timeline){0};
}

struct short_name commit_short_name(const struct commit *commit, int digits)
{
    struct short_name name;
    const size_t length = strspn(commit->name, "0123456789abcdef");
    if (length >= HASH_DIGITS)
        SET_TEXT(name.text, "%.*s%s", digits, commit->name, commit->name + length);
    else
        SET_TEXT(name.text, "%s", commit->name);
    return name;
}
