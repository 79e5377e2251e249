/* What `search` and `align` share: hits are filtered, aligned and written in the chosen format. */
#pragma once

#include "harness/cli/command.h"
#include "harness/commands/smith_waterman/format.h"
#include "workloads/smith_waterman/hits.h"

/* Starts zeroed. */
struct listing_options {
    const char *format, *path;
    bool force;
    double evalue_max;
    long score_min;
};

extern const struct option_spec listing_options[];

struct listing;

struct listing_request {
    const char *command;
    const struct listing_options *options;
    const struct format *default_format;
    const char *tuning_path; /* an input that the output must not replace; may be NULL */
    enum alignment_mode mode;
    long threads;    /* that align; 0 is one for each CPU */
    bool has_scores; /* or else the hits get theirs from being aligned */
    /* Adds each query's hits, from the first query to the last. `context` is the command's options.
     * It must not fork once it has added one, because aligning starts threads. */
    bool (*find)(struct listing *listing, const struct agenda *agenda, const void *context,
                 struct error *error);
};

/* Reads the sequences and writes all of the output. */
bool listing_run(const struct invocation *invocation, const struct listing_request *request,
                 struct error *error);

bool listing_add_hit(struct listing *listing, struct hit hit, struct error *error);
bool listing_end_query(struct listing *listing, struct error *error);
