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

#include "kernels/smith_waterman/solvers.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/statistics.h"

enum {
    ROUNDS = 30,
    PAPER_DATABASE_SIZE = 565928,
};

enum way {
    ALONE,
    APART,
    TOGETHER,
    WAY_COUNT
};

struct share {
    struct search search;
    struct input input;
    void *state;
    int32_t *scores;
};

struct bench {
    int threads;
    struct share whole, *shares;
};

static bool part_open(struct share *part, int threads, struct error *error)
{
    struct settings settings = {.tunables[TUNABLE_THREADS] = threads};
    part->input.data = &part->search;
    return (part->scores = allocate(part->search.database.count, sizeof *part->scores, error)) &&
           (part->state = search_simd_solver.load(NULL, &part->input, error)) &&
           search_simd_solver.configure(part->state, NULL, &settings, error);
}

static void part_close(struct share *part)
{
    if (part->state)
        search_simd_solver.close(part->state);
    free(part->scores);
}

/* Returns 0 on failure. */
static double search_gcups(const struct share *part, size_t query)
{
    const struct task task = {&part->input, .index = query};
    struct run_report report = {0};
    struct error error;
    const double start_s = now_s();
    if (!search_simd_solver.run(part->state, &task, part->scores, &report, &error))
        return 0;
    return (double)search_cells(&part->search, query) / (now_s() - start_s) / 1e9;
}

static double gcups_per_thread(const struct bench *bench, size_t query, enum way way, int round)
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
    for (size_t i = 0; i < bench->whole.search.database.count; i++)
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

static bool measure(const struct bench *bench, size_t query, struct error *error)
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
    printf("Query of %zu on %d threads: medians of %d rounds, with 95%% intervals\n",
           sequence_at(&bench->whole.search.queries, query).length, bench->threads, ROUNDS);
    print_ratio("parallel efficiency (together / alone)", gcups[TOGETHER], gcups[ALONE]);
    print_ratio("the machine's part (apart / alone)", gcups[APART], gcups[ALONE]);
    print_ratio("the backend's part (together / apart)", gcups[TOGETHER], gcups[APART]);
    return true;
}

static bool open_searches(struct bench *bench, const struct search *search, struct error *error)
{
    const struct sequence_set *database = &search->database;
    bench->whole.search = *search;
    bench->shares = allocate((size_t)bench->threads, sizeof *bench->shares, error);
    bool ok = bench->shares && part_open(&bench->whole, bench->threads, error);
    for (int i = 0; ok && i < bench->threads; i++)
        bench->shares[i].search = (struct search){search->scoring, .queries = search->queries};
    for (size_t i = 0; ok && i < database->count; i++)
        ok = sequence_set_add(&bench->shares[i % (size_t)bench->threads].search.database, "",
                              sequence_at(database, i), error);
    for (int i = 0; ok && i < bench->threads; i++)
        ok = part_open(&bench->shares[i], 1, error);
    return ok;
}

static bool run(const struct search *search, struct error *error)
{
    struct bench bench = {.threads = omp_get_max_threads()};
    bool ok = open_searches(&bench, search, error);
    for (size_t i = 0; ok && i < search->queries.count; i++)
        ok = measure(&bench, i, error);
    for (int i = 0; bench.shares && i < bench.threads; i++) {
        part_close(&bench.shares[i]);
        sequence_set_free(&bench.shares[i].search.database);
    }
    part_close(&bench.whole);
    free(bench.shares);
    return ok;
}

int main(void)
{
    static const long query_lengths[] = {144, 567};
    const struct search_spec spec = {.query_lengths = query_lengths,
                                     .query_length_count = COUNT_OF(query_lengths),
                                     .database_size = PAPER_DATABASE_SIZE,
                                     .seed = 1,
                                     .matrix = "BLOSUM62",
                                     .gap_open = 10,
                                     .gap_extend = 2};
    static struct search search;
    struct error error;
    const bool ok = search_build(&search, &spec, &error) && run(&search, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    search_free(&search);
    return !ok;
}
