/* The beats of systolic_array.v, and a database laid out as them. docs/fpga.md has the format. */
#pragma once

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

enum {
    REVERSE_LETTERS = 16 /* where an element's row for the reverse complement starts */
};

/* The Verilog's parameters. */
struct array_shape {
    size_t elements, slots;
    unsigned score_bits;
};

/* One pass's beats: the costs and the elements' rows, the subjects, and idle ones to push the last
 * of them out. Alternate residues belong to different slots. */
struct stream {
    struct array_shape shape;
    bool shares_strands;        /* each subject goes through both slots, one for each strand */
    uint64_t *beats, *residues; /* the second points into the first */
    size_t beat_count, residue_count;
    uint32_t *owners; /* the subject of each score that comes back, in order */

    /* Of the pass under way. */
    size_t replies, score_replies;
    int32_t *scores;
};

/* Stands in `scores` for one that overflowed. */
#define SCORE_OVERFLOWED INT32_MAX

/* Whether the beats can hold this scoring's costs and entries. */
bool stream_takes(const struct scoring *scoring);

/* Lays out the database in a stream of which only `shape` and `shares_strands` are set. It must be
 * freed even after a failure. */
bool stream_build(struct stream *stream, const struct scoring *scoring,
                  const struct sequence_set *database, struct error *error);
void stream_free(struct stream *stream);

/* Readies the pass over the query's rows from `first_row` on, which follows the pass over those
 * before them. `strands` is the query, and if they are shared, its reverse complement. The pass
 * raises `scores`. */
void stream_start_pass(struct stream *stream, const struct scoring *scoring,
                       const struct sequence *strands, size_t first_row, int32_t *scores);

/* Takes the reply to the stream's next residue: keeps its edge for the next pass, and its score. */
void stream_take_reply(void *context, uint64_t reply);
