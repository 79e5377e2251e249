#include <stdlib.h>

#include "harness/commands/smith_waterman/listing.h"
#include "harness/devices/axes.h"
#include "harness/measure/solve.h"
#include "workloads/smith_waterman/workload.h"

enum {
    TOP_DEFAULT = 10,
    /* The reference is thousands of times slower than a GPU, and gets a fraction of a second. */
    CHECKED_QUERIES_MAX = 4,
    CHECKED_CELLS_MAX = 20000000, /* of each */
};

struct command_options {
    struct solve_options solve;
    struct listing_options listing;
    long top;
    bool all;
    struct process *scout;
};

struct ranking {
    const struct command_options *options;
    struct listing *listing;
};

static bool add_best(struct listing *listing, const int32_t *scores, size_t count, size_t top,
                     struct error *error)
{
    struct hit *hits = best_hits(scores, count, top, error);
    bool ok = hits;
    for (size_t i = 0; ok && i < top; i++)
        ok = listing_add_hit(listing, hits[i], error);
    free(hits);
    return ok;
}

static bool add_all(struct listing *listing, const int32_t *scores, size_t count,
                    struct error *error)
{
    for (size_t subject = 0; subject < count; subject++)
        if (!listing_add_hit(listing, (struct hit){(uint32_t)subject, scores[subject]}, error))
            return false;
    return true;
}

static bool take_scores(const void *context, const struct task *query, const void *answer,
                        struct error *error)
{
    const struct ranking *ranking = context;
    const struct command_options *options = ranking->options;
    const size_t count = query->input->answer_words;
    const size_t top = options->top ? (size_t)options->top : TOP_DEFAULT;
    return (options->all ? add_all(ranking->listing, answer, count, error)
                         : add_best(ranking->listing, answer, count, MIN(top, count), error)) &&
           listing_end_query(ranking->listing, error);
}

static bool find_hits(struct listing *listing, const struct agenda *agenda, const void *context,
                      struct error *error)
{
    const struct ranking ranking = {context, listing};
    const struct solve_request request = {
        &ranking.options->solve, CHECKED_QUERIES_MAX, CHECKED_CELLS_MAX, take_scores, &ranking,
        ranking.options->scout};
    return solve(agenda, &request, error);
}

static bool run_search(const struct invocation *invocation, struct error *error)
{
    struct command_options *options = invocation->options;
    struct process scout = {0};
    options->scout = &scout;
    const struct listing_request request = {
        .command = "search",
        .options = &options->listing,
        .default_format = &scores_format,
        .tuning_path = options->solve.tuning_path,
        .mode = ALIGNMENT_LOCAL,
        .threads = options->solve.tunables[TUNABLE_THREADS],
        .has_scores = true,
        .find = find_hits,
    };
    const bool ok = scout_send(&scout, &options->solve.selection.backends, error) &&
                    listing_run(invocation, &request, error);
    scout_recall(&scout);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct command_options, name)

static const struct option_spec hit_options[] = {
    {"top", .kind = OPTION_NUMBER, FIELD(top), .value_name = "N", .lowest = 1,
     .highest = SEQUENCE_COUNT_MAX, .excludes = "all",
     .help = "Print each query's N best subjects, ties in database order (default: 10)."},
    {"all", .kind = OPTION_FLAG, FIELD(all), .help = "Print every score, in database order."},
    {0},
};

const struct command search_command = {
    .name = "search",
    .position = 40,
    .summary = "Search a database, and print scores or alignments",
    .description =
        "Prints exact Smith-Waterman scores as TSV with the columns query, subject and score. A "
        "sequence's name is the first word of its header. With --format, the hits are aligned on "
        "the CPU. --evalue and --min-score drop some of the hits that --top or --all chose.\n"
        "The search runs on one of the selected devices: a GPU if there is one, and otherwise the "
        "CPU. Every choice gives the same scores. Some are checked against the scalar reference, "
        "and a wrong one ends the search with exit status 1.",
    .examples =
        (const char *const[]){
            "swbench search --query queries.fasta --db uniprot_sprot.fasta.gz --top 5",
            "swbench search --query q.fa --db db.fa --format blast6 --evalue 1e-5 -o hits.tsv",
            "swbench search --query q.fa --db db.fa --all --backend vulkan --kernel portable",
            "swbench search --query reads.fq --db genes.fa --match 2 --mismatch -3 --both-strands",
            NULL},
    .groups =
        (const struct option_group[]){
            {"Hits", .options = hit_options},
            {"Output", listing_options, FIELD(listing)},
            {"Device", selection_options, FIELD(solve.selection)},
            {"Several devices", together_options, FIELD(solve.selection)},
            {"Settings", tunable_options, FIELD(solve.tunables)},
            {"Running", solve_options, FIELD(solve)},
            {0},
        },
    .workload = &smith_waterman_workload,
    .options_size = sizeof(struct command_options),
    .run = run_search,
};
