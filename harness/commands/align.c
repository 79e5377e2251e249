#include <string.h>

#include "harness/commands/smith_waterman/listing.h"
#include "kernels/threads.h"
#include "workloads/smith_waterman/workload.h"

struct command_options {
    struct listing_options listing;
    const char *mode;
    long threads;
};

static const char *const mode_names[] = {[ALIGNMENT_LOCAL] = "local",
                                         [ALIGNMENT_GLOBAL] = "global",
                                         [ALIGNMENT_SEMI_GLOBAL] = "semi-global",
                                         NULL};

static enum alignment_mode mode_named(const char *name)
{
    for (enum alignment_mode mode = ALIGNMENT_LOCAL; name && mode_names[mode]; mode++)
        if (strcmp(mode_names[mode], name) == 0)
            return mode;
    return ALIGNMENT_LOCAL;
}

static bool find_pairs(struct listing *listing, const struct agenda *agenda, const void *context,
                       struct error *error)
{
    (void)context;
    const struct search *search = agenda->items->inputs->data;
    for (size_t query = 0; query < search->queries.count; query++) {
        for (uint32_t subject = 0; subject < search->database.count; subject++)
            if (!listing_add_hit(listing, (struct hit){.subject = subject}, error))
                return false;
        if (!listing_end_query(listing, error))
            return false;
    }
    return true;
}

static bool run_align(const struct invocation *invocation, struct error *error)
{
    const struct command_options *options = invocation->options;
    const struct listing_request request = {
        .command = "align",
        .options = &options->listing,
        .default_format = &pairwise_format,
        .mode = mode_named(options->mode),
        .threads = options->threads,
        .find = find_pairs,
    };
    return listing_run(invocation, &request, error);
}

#define FIELD(name) .offset = offsetof(struct command_options, name)

static const struct option_spec align_options[] = {
    {"mode", .kind = OPTION_TEXT, FIELD(mode), .value_name = "MODE", .choices = mode_names,
     .help = "local aligns the best part of each sequence, global the whole of both, and "
             "semi-global charges nothing for gaps at the ends of either (default: local)."},
    {"threads", .kind = OPTION_NUMBER, FIELD(threads), .value_name = "N", .lowest = 1,
     .highest = THREADS_MAX, .help = "Align so many pairs at once (default: one for each CPU)."},
    {0},
};

const struct command align_command = {
    .name = "align",
    .position = 41,
    .summary = "Align each query with each sequence of a file",
    .description =
        "Prints an optimal alignment of every query with every subject, in the order of the files. "
        "It runs on the CPU, in memory that grows with the sequences' lengths and not with their "
        "product. Only local alignments have E-values. To find the best subjects among many, "
        "'swbench search' is far faster.",
    .examples =
        (const char *const[]){
            "swbench align --query human.fa --db mouse.fa",
            "swbench align --query a.fa --db b.fa --match 2 --mode global --format sam -o a.sam",
            NULL},
    .groups =
        (const struct option_group[]){
            {"Aligning", .options = align_options},
            {"Output", listing_options, FIELD(listing)},
            {0},
        },
    .workload = &smith_waterman_workload,
    .options_size = sizeof(struct command_options),
    .run = run_align,
};
