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
    const char *commit = json_text(run->build, "commit");
    if (commit && *commit)
        return commit;
    return run->label && *run->label ? run->label : run->id;
}

/* Runs of one second keep the order in which they were read. */
static int start_order(const struct run *a, const struct run *b)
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
    return start_order(a->first_run, b->first_run);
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
    const size_t known = find_commit(timeline, commit_of(run));
    if (known == SIZE_MAX)
        timeline->commits[timeline->count++] = (struct commit){commit_of(run), run, 0};
    else if (start_order(run, timeline->commits[known].first_run) < 0)
        timeline->commits[known].first_run = run;
}

static void rank_commits(struct timeline *timeline, const char *line, size_t rank)
{
    line += strspn(line, " \t\xef\xbb\xbf"); /* a byte-order mark too */
    const size_t length = strcspn(line, " \t\r\n");
    for (struct commit *c = timeline->commits; c < timeline->commits + timeline->count; c++)
        if (!c->rank && strncmp(c->name, line, length) == 0 &&
            (length >= ABBREVIATION_MIN || !c->name[length]))
            c->rank = rank;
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
    return kept > 0 || fail_input(error, "%s: no line starts with a commit of these results", path);
}

bool timeline_build(struct timeline *timeline, const struct results *results,
                    const char *order_path, struct error *error)
{
    *timeline = (struct timeline){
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
