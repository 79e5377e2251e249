#include "harness/results/shards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/terminal.h"
#include "support/text_stream.h"

static int plan_order(const struct run *a, const struct run *b)
{
    const int order = strcmp(a->plan_id, b->plan_id);
    return order ? order : a->shard_count - b->shard_count;
}

/* A resumed shard has several runs. One that finished comes first. */
static int by_shard(const void *left, const void *right)
{
    const struct run *a = left, *b = right;
    int order = plan_order(a, b);
    order = order ? order : a->shard_index - b->shard_index;
    return order ? order : b->complete - a->complete;
}

static void append_range(char *list, size_t size, int first, int last, int shard_count)
{
    if (first <= last)
        message_append(list, size, ", ", "%d/%d", first, shard_count);
    if (first < last)
        message_append(list, size, first + 1 < last ? " to " : ", ", "%d/%d", last, shard_count);
}

static void print_unfinished(FILE *out, const struct run *run)
{
    char name[1024] = "";
    const char *const parts[] = {run->id, run->label, json_text(run->host, "name"), run->started};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        if (parts[i])
            message_append(name, sizeof name, ", ", "%s", parts[i]);
    if (run->shard_count > 1)
        print_line(out, "plan %s: shard %d/%d is unfinished (run %s)" SHARDS_HINT, run->plan_id,
                   run->shard_index, run->shard_count, name);
    else
        print_line(out, "plan %s is unfinished (run %s)" SHARDS_HINT, run->plan_id, name);
}

static void print_plan_gaps(FILE *out, const struct run *runs, size_t count)
{
    const int shard_count = runs->shard_count;
    char missing[1024] = "";
    int next = 0;
    for (const struct run *run = runs; run < runs + count; run++) {
        if (run->shard_index < next)
            continue;
        append_range(missing, sizeof missing, next, run->shard_index - 1, shard_count);
        next = run->shard_index + 1;
        if (!run->complete)
            print_unfinished(out, run);
    }
    append_range(missing, sizeof missing, next, shard_count - 1, shard_count);
    if (*missing)
        print_line(out, "plan %s: missing shards: %s", runs->plan_id, missing);
}

static bool print_gaps(FILE *out, const struct results *results, struct error *error)
{
    struct run *runs = allocate(results->run_count, sizeof *runs, error);
    if (!runs)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < results->run_count; i++)
        if (results->runs[i].plan_id)
            runs[count++] = results->runs[i];
    qsort(runs, count, sizeof *runs, by_shard);

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && plan_order(&runs[first], &runs[end]) == 0)
            end++;
        print_plan_gaps(out, &runs[first], end - first);
    }
    free(runs);
    return true;
}

char *shards_describe_gaps(const struct results *results, struct error *error)
{
    struct text_stream stream;
    if (text_stream_open(&stream, error) && print_gaps(stream.file, results, error))
        return text_stream_finish(&stream, error);
    text_stream_discard(&stream);
    return NULL;
}
