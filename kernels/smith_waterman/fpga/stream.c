#include "kernels/smith_waterman/fpga/stream.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum kind {
    KIND_IDLE = 0,
    KIND_COSTS = 1,
    KIND_ENTRY = 2,
    KIND_RESIDUE = 4,
    KIND_FIRST_RESIDUE = 5,
};

/* The edge is a beat's h and, above it, its f. */
enum {
    LETTER_SHIFT = 3,
    EDGE_SHIFT = 8,
    REPLY_IS_SCORE = 1,
    REPLY_OVERFLOW = 2,
    REPLY_EDGE_SHIFT = 2,
    SLOTS_MAX = 2,
};

static const uint32_t NOBODY = UINT32_MAX;

static uint64_t beat_of(enum kind kind, unsigned letter, uint64_t edge)
{
    return kind | letter << LETTER_SHIFT | edge << EDGE_SHIFT;
}

static uint64_t with_edge(uint64_t beat, uint64_t edge)
{
    return (uint8_t)beat | edge << EDGE_SHIFT;
}

bool stream_takes(const struct scoring *scoring)
{
    const struct score_range range = scoring_range(scoring);
    return range.lowest >= INT8_MIN && range.highest <= INT8_MAX && scoring->gap_open <= UINT8_MAX;
}

/* Deals the subjects to the slots, longest first so that the slots end together. */
struct dealer {
    const struct sequence_set *database;
    const uint32_t *order;
    size_t dealt[SLOTS_MAX]; /* unless strands are shared, the slots draw on the first together */
    struct slot {
        uint32_t subject;
        struct sequence rest;
    } slots[SLOTS_MAX];
    size_t owner_count;
};

/* Empty subjects come last, and keep their score of 0 without being dealt. */
static struct slot next_subject(const struct dealer *dealer, size_t *dealt)
{
    if (*dealt < dealer->database->count) {
        const uint32_t subject = dealer->order[(*dealt)++];
        const struct sequence residues = sequence_at(dealer->database, subject);
        if (residues.length > 0)
            return (struct slot){subject, residues};
    }
    return (struct slot){.subject = NOBODY};
}

/* A first residue brings back the score of the slot's previous subject, so a slot that has run out
 * is sent one more. After that it is padded. */
static uint64_t next_residue(struct stream *stream, struct dealer *dealer, size_t index)
{
    struct slot *slot = &dealer->slots[index];
    const size_t strand = stream->shares_strands ? index : 0;
    enum kind kind = KIND_RESIDUE;
    if (slot->rest.length == 0) {
        const uint32_t previous = slot->subject;
        *slot = next_subject(dealer, &dealer->dealt[strand]);
        if (previous != NOBODY || slot->subject != NOBODY) {
            kind = KIND_FIRST_RESIDUE;
            stream->owners[dealer->owner_count++] = previous;
        }
    }
    if (slot->subject == NOBODY)
        return beat_of(kind, 0, 0);
    slot->rest.length--;
    return beat_of(kind, *slot->rest.residues++ + (unsigned)strand * REVERSE_LETTERS, 0);
}

static void deal(struct stream *stream, const struct sequence_set *database, const uint32_t *order)
{
    struct dealer dealer = {.database = database, .order = order};
    dealer.slots[0].subject = dealer.slots[1].subject = NOBODY;
    do {
        for (size_t slot = 0; slot < MIN(stream->shape.slots, SLOTS_MAX); slot++)
            stream->residues[stream->residue_count++] = next_residue(stream, &dealer, slot);
    } while (dealer.slots[0].subject != NOBODY || dealer.slots[1].subject != NOBODY);
}

bool stream_build(struct stream *stream, const struct scoring *scoring,
                  const struct sequence_set *database, struct error *error)
{
    const struct array_shape *shape = &stream->shape;
    const size_t strands = stream->shares_strands ? 2 : 1;
    const size_t leading = 1 + strands * (size_t)scoring->letter_count * shape->elements;
    const size_t most_residues =
        strands * database->residue_count + sequence_set_longest(database) + shape->slots;
    /* The register between two stages holds a beat, in each element and at the line's end. */
    const size_t idle = (shape->slots - 1) * (shape->elements + 1);

    stream->beats = allocate(leading + most_residues + idle, sizeof *stream->beats, error);
    stream->owners =
        allocate(strands * database->count + shape->slots, sizeof *stream->owners, error);
    uint32_t *order = sequence_set_by_length(database, error);
    const bool ok = stream->beats && stream->owners && order;
    if (ok) {
        stream->residues = stream->beats + leading;
        deal(stream, database, order);
        stream->beat_count = leading + stream->residue_count + idle;
    }
    free(order);
    return ok;
}

void stream_free(struct stream *stream)
{
    free(stream->beats);
    free(stream->owners);
    *stream = (struct stream){.shape = stream->shape};
}

/* An entry pushes those before it down the line, so the last element's goes first. Elements past
 * the query's end get zeros, which raise no score. */
static uint64_t *write_rows(uint64_t *beat, const struct stream *stream,
                            const struct scoring *scoring, struct sequence query, size_t first_row,
                            unsigned first_letter)
{
    for (unsigned letter = 0; letter < (unsigned)scoring->letter_count; letter++)
        for (size_t row = first_row + stream->shape.elements; row-- > first_row;) {
            const int32_t entry =
                row < query.length ? scoring->matrix[query.residues[row]][letter] : 0;
            *beat++ = beat_of(KIND_ENTRY, first_letter + letter, (uint8_t)entry);
        }
    return beat;
}

void stream_start_pass(struct stream *stream, const struct scoring *scoring,
                       const struct sequence *strands, size_t first_row, int32_t *scores)
{
    uint64_t *beat = stream->beats;
    *beat++ = beat_of(KIND_COSTS, 0,
                      (uint64_t)scoring->gap_extend << stream->shape.score_bits |
                          (uint64_t)scoring->gap_open);
    beat = write_rows(beat, stream, scoring, strands[0], first_row, 0);
    if (stream->shares_strands)
        write_rows(beat, stream, scoring, strands[1], first_row, REVERSE_LETTERS);
    for (size_t i = 0; first_row == 0 && i < stream->residue_count; i++)
        stream->residues[i] = with_edge(stream->residues[i], 0);
    stream->replies = stream->score_replies = 0;
    stream->scores = scores;
}

void stream_take_reply(void *context, uint64_t reply)
{
    struct stream *stream = context;
    const uint64_t edge = reply >> REPLY_EDGE_SHIFT;
    uint64_t *residue = &stream->residues[stream->replies++];
    *residue = with_edge(*residue, edge);

    const uint32_t owner =
        reply & REPLY_IS_SCORE ? stream->owners[stream->score_replies++] : NOBODY;
    if (owner == NOBODY)
        return;
    const int32_t score = reply & REPLY_OVERFLOW
                              ? SCORE_OVERFLOWED
                              : (int32_t)(edge & ((1U << stream->shape.score_bits) - 1));
    stream->scores[owner] = MAX(stream->scores[owner], score);
}
