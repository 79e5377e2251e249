/* Splits a plan. Every shard works the split out alone and must get the same, so it rests on counts
 * of work and never on a measurement. Speeds differ 10,000-fold between devices, so each device's
 * work is spread evenly by itself: largest piece first, each to the lightest shard. */
#include <stdlib.h>

#include "harness/sweep/plan.h"
#include "support/memory.h"

struct piece {
    size_t first, end; /* configurations */
    uint64_t cost;
};

static int by_falling_cost(const void *a, const void *b)
{
    const struct piece *left = a, *right = b;
    if (left->cost != right->cost)
        return left->cost < right->cost ? 1 : -1;
    return left->first < right->first ? -1 : 1;
}

static uint64_t cost_of(const struct configuration *configuration)
{
    const int threads = configuration->request.tunables[TUNABLE_THREADS];
    return configuration->task->work / (uint64_t)(threads ? threads : 1) + 1;
}

static size_t cut(const struct plan *plan, size_t first, size_t end, bool whole_tasks,
                  struct piece *pieces)
{
    size_t count = 0;
    for (size_t i = first; i < end; i++) {
        if (!whole_tasks || plan->configurations[i].variant == 0)
            pieces[count++] = (struct piece){.first = i};
        pieces[count - 1].end = i + 1;
        pieces[count - 1].cost += cost_of(&plan->configurations[i]);
    }
    return count;
}

struct split {
    struct piece *pieces;
    uint64_t *loads; /* of each shard */
    size_t turn;     /* the shard that takes the next device's largest piece */
    bool *is_kept;
};

static void split_target(const struct plan *plan, size_t first, size_t end, struct split *split)
{
    /* Settings that are compared with one another stay on one machine if the balance allows. */
    const size_t shards = (size_t)plan->shard_count;
    size_t count = cut(plan, first, end, true, split->pieces);
    if (count < 2 * shards)
        count = cut(plan, first, end, false, split->pieces);
    qsort(split->pieces, count, sizeof *split->pieces, by_falling_cost);

    for (size_t shard = 0; shard < shards; shard++)
        split->loads[shard] = 0;
    for (const struct piece *piece = split->pieces; piece < split->pieces + count; piece++) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < shards; shard++)
            if (split->loads[shard] < split->loads[lightest])
                lightest = shard;
        split->loads[lightest] += piece->cost;
        for (size_t i = piece->first; i < piece->end; i++)
            split->is_kept[i] = (lightest + split->turn) % shards == (size_t)plan->shard_index;
    }
    split->turn += count < shards ? count : 1;
}

bool plan_keep_shard(struct plan *plan, int index, int count, struct error *error)
{
    plan->shard_index = index;
    plan->shard_count = count;
    struct split split = {.pieces = allocate(plan->count, sizeof *split.pieces, error),
                          .loads = allocate((size_t)count, sizeof *split.loads, error),
                          .is_kept = allocate(plan->count, sizeof *split.is_kept, error)};
    const bool ok = split.pieces && split.loads && split.is_kept;
    if (ok) {
        for (size_t first = 0; first < plan->count; first = plan_target_end(plan, first))
            split_target(plan, first, plan_target_end(plan, first), &split);
        size_t kept = 0;
        for (size_t i = 0; i < plan->count; i++)
            if (split.is_kept[i])
                plan->configurations[kept++] = plan->configurations[i];
        plan->count = kept;
    }
    free(split.pieces);
    free(split.loads);
    free(split.is_kept);
    return ok;
}
