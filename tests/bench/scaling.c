/* Whether the simd backend or the machine limits scaling: `make bench-scaling`. The paper preset's
 * database is dealt into a share for each thread. Each round then times
 *
 *     alone      one share on one thread, with the other CPUs idle
 *     apart      every share at once, each in a search of its own that waits for no other
 *     together   the whole database on all threads
 *
 * Searches that run apart have only the hardware in common, so what they lose is the machine's. */
#include <omp.h>
#include <stdlib.h>

#include "backends/backend.h"
#include "harness/statistics.h"
#include "support/basics.h"
#include "support/memory.h"
#include "workloads/preset.h"

extern const struct backend simd_backend;

enum {
    ROUNDS = 30
};

enum way {
    ALONE,
    APART,
    TOGETHER,
    WAY_COUNT
};

struct search {
    struct sequence_set database;
    void *state;
    int32_t *scores;
};

struct bench {
    int threads;
    struct search whole, *shares;
};

static bool search_open(struct search *search, const struct scoring *scoring, int threads,
                        struct error *error)
{
    struct settings settings = {.tunables[TUNABLE_THREADS] = threads};
    return (search->scores = allocate(search->database.count, sizeof *search->scores, error)) &&
           (search->state = simd_backend.open(0, 0, &(struct device_caps){0}, error)) &&
           simd_backend.load(search->state, &search->database, scoring, error) &&
           simd_backend.configure(search->state, &settings, 0, error);
}

static void search_close(struct search *search)
{
    if (search->state)
        simd_backend.close(search->state);
    free(search->scores);
}

/* Returns 0 on failure. */
static double search_gcups(const struct search *search, struct sequence query)
{
    struct search_report report = {0};
    struct error error;
    const double start_s = now_s();
    if (!simd_backend.search(search->state, query, search->scores, &report, &error))
        return 0;
    return (double)(query.length * search->database.residue_count) / (now_s() - start_s) / 1e9;
}

static double gcups_per_thread(const struct bench *bench, struct sequence query, enum way way,
                               int round)
{
    if (way == ALONE)
        return search_gcups(&bench->shares[round % bench->threads], query);
    if (way == TOGETHER)
        return search_gcups(&bench->whole, query) / bench->threads;
    double sum = 0;
#pragma omp parallel num_threads(bench->threads) reduction(+ : sum)
    sum += search_gcups(&bench->shares[omp_get_thread_num()], query);
    return sum / bench->threads;
}

static bool scores_agree(const struct bench *bench, struct error *error)
{
    const size_t threads = (size_t)bench->threads;
    for (size_t i = 0; i < bench->whole.database.count; i++)
        if (bench->whole.scores[i] != bench->shares[i % threads].scores[i / threads])
            return fail(error, "subject %zu scores differently in its share", i + 1);
    return true;
}

static void print_ratio(const char *name, const double *above, const double *below)
{
    double ratios[ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        ratios[round] = above[round] / below[round];
    const struct interval ratio = median_interval(ratios, ROUNDS);
    printf("  %-44s %.2f (%.2f to %.2f)\n", name, ratio.median, ratio.low, ratio.high);
}

static bool measure(const struct bench *bench, struct sequence query, struct error *error)
{
    double gcups[WAY_COUNT][ROUNDS];
    for (int round = 0; round < ROUNDS; round++)
        for (int turn = 0; turn < WAY_COUNT; turn++) {
            const enum way way = (enum way)((round + turn) % WAY_COUNT);
            gcups[way][round] = gcups_per_thread(bench, query, way, round);
            if (gcups[way][round] == 0)
                return fail(error, "a search failed");
        }
    if (!scores_agree(bench, error))
        return false;
    printf("Query of %zu on %d threads: medians of %d rounds, with 95%% intervals\n", query.length,
           bench->threads, ROUNDS);
    print_ratio("parallel efficiency (together / alone)", gcups[TOGETHER], gcups[ALONE]);
    print_ratio("the machine's part (apart / alone)", gcups[APART], gcups[ALONE]);
    print_ratio("the backend's part (together / apart)", gcups[TOGETHER], gcups[APART]);
    return true;
}

static bool open_searches(struct bench *bench, const struct workload *workload, struct error *error)
{
    const struct sequence_set *database = &workload->database;
    bench->whole.database = *database;
    bench->shares = allocate((size_t)bench->threads, sizeof *bench->shares, error);
    bool ok =
        bench->shares && search_open(&bench->whole, &workload->scoring, bench->threads, error);
    for (size_t i = 0; ok && i < database->count; i++)
        ok = sequence_set_add(&bench->shares[i % (size_t)bench->threads].database, "",
                              sequence_at(database, i), error);
    for (int i = 0; ok && i < bench->threads; i++)
        ok = search_open(&bench->shares[i], &workload->scoring, 1, error);
    return ok;
}

static bool run(const struct workload *workload, struct error *error)
{
    struct bench bench = {.threads = omp_get_max_threads()};
    bool ok = open_searches(&bench, workload, error);
    for (size_t i = 0; ok && i < workload->queries.count; i++)
        ok = measure(&bench, sequence_at(&workload->queries, i), error);
    for (int i = 0; bench.shares && i < bench.threads; i++) {
        search_close(&bench.shares[i]);
        sequence_set_free(&bench.shares[i].database);
    }
    search_close(&bench.whole);
    free(bench.shares);
    return ok;
}

int main(void)
{
    static const long query_lengths[] = {144, 567};
    static struct preset preset;
    static struct workload workload;
    struct error error;
    bool ok = preset_load(&preset, "paper", &error);
    preset.workload.query_lengths = query_lengths;
    preset.workload.query_length_count = COUNT_OF(query_lengths);
    ok = ok && workload_build(&workload, &preset.workload, &error) && run(&workload, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    workload_free(&workload);
    preset_free(&preset);
    return !ok;
}
