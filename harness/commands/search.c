#include <stdlib.h>

#include "harness/cli/command.h"
#include "harness/devices/axes.h"
#include "harness/measure/solve.h"
#include "workloads/smith_waterman/hits.h"
#include "workloads/smith_waterman/workload.h"

enum {
    TOP_DEFAULT = 10,
    /* The reference is thousands of times slower than a GPU, and gets a fraction of a second. */
    CHECKED_QUERIES_MAX = 4,
    CHECKED_CELLS_MAX = 20000000, /* of each */
};

struct command_options {
    struct solve_options solve;
    long top;
    bool all;
};

static void print_row(const struct task *query, size_t subject, int32_t score)
{
    const struct search *search = query->input->data;
    printf("%s\t%s\t%d\n", query->name, sequence_name(&search->database, subject), score);
}

static bool print_scores(const void *context, const struct task *query, const void *answer,
                         struct error *error)
{
    const struct command_options *options = context;
    const int32_t *scores = answer;
    const size_t count = query->input->answer_words;
    if (query->index == 0)
        printf("query\tsubject\tscore\n");
    if (options->all) {
        for (size_t subject = 0; subject < count; subject++)
            print_row(query, subject, scores[subject]);
        return true;
    }

    const size_t top = options->top ? (size_t)options->top : TOP_DEFAULT;
    struct hit *hits = best_hits(scores, count, MIN(top, count), error);
    if (!hits)
        return false;
    for (size_t i = 0; i < MIN(top, count); i++)
        print_row(query, hits[i].subject, hits[i].score);
    free(hits);
    return true;
}

/* The default preset's sequences would pass for the user's own. */
static bool check_sequences_are_named(const struct invocation *invocation, struct error *error)
{
    const struct given_flags *given = &invocation->given;
    if (flag_is_given(given, "preset"))
        return true;
    if (!flag_is_given(given, "query") && !flag_is_given(given, "query-length"))
        return fail_input(error,
                          "search needs --query FILE, or --query-length to generate queries");
    return flag_is_given(given, "db") || flag_is_given(given, "db-size") ||
           fail_input(error, "search needs --db FILE, or --db-size to generate a database");
}

static bool run_search(const struct invocation *invocation, struct error *error)
{
    const struct command_options *options = invocation->options;
    const struct solve_request request = {&options->solve, CHECKED_QUERIES_MAX, CHECKED_CELLS_MAX,
                                          print_scores, options};
    struct agenda agenda = {0};
    const bool ok =
        check_sequences_are_named(invocation, error) &&
        agenda_resolve(&agenda, &invocation->workloads, &invocation->given, NULL, error) &&
        agenda_build(&agenda, error) && solve(&agenda, &request, error);
    agenda_free(&agenda);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct command_options, name)

static const struct option_spec output_options[] = {
    {"top", .kind = OPTION_NUMBER, FIELD(top), .value_name = "N", .lowest = 1,
     .highest = SEQUENCE_COUNT_MAX, .excludes = "all",
     .help = "Print each query's N best subjects, ties in database order (default: 10)."},
    {"all", .kind = OPTION_FLAG, FIELD(all), .help = "Print every score, in database order."},
    {0},
};

const struct command search_command = {
    .name = "search",
    .position = 40,
    .summary = "Print the scores of queries against a database",
    .description =
        "Prints exact Smith-Waterman scores as TSV with the columns query, subject and score. A "
        "sequence's name is the first word of its header.\n"
        "The search runs on one of the selected devices: a GPU if there is one, and otherwise the "
        "CPU. Every choice gives the same scores. Some are checked against the scalar reference, "
        "and a wrong one ends the search with exit status 1.",
    .examples =
        (const char *const[]){
            "swbench search --query queries.fasta --db uniprot_sprot.fasta.gz --top 5",
            "swbench search --query q.fa --db db.fa --all --backend vulkan --kernel portable",
            "swbench search --query reads.fq --db genes.fa --match 2 --mismatch -3 --both-strands",
            NULL},
    .groups =
        (const struct option_group[]){
            {"Output", .options = output_options},
            {"Device", selection_options, FIELD(solve.selection)},
            {"Settings", tunable_options, FIELD(solve.tunables)},
            {"Running", solve_options, FIELD(solve)},
            {0},
        },
    .workload = &smith_waterman_workload,
    .options_size = sizeof(struct command_options),
    .run = run_search,
};
