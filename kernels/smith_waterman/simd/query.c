#include "kernels/smith_waterman/simd/query.h"

#include <string.h>

#include "support/basics.h"

enum {
    /* Tall tiles are faster, but their rise comes out of the lanes' range. */
    TILE_ROWS_MIN = 4,
    TILE_RISE_SHARE = 8, /* a tile's rows may take this fraction of the range */
    USEFUL_MATCHES = 6,  /* lanes that overflow on fewer top scores would only waste a pass */
};

static int64_t lane_top(enum width width)
{
    return (INT64_C(1) << 8 * width) - 1;
}

static struct lane_costs fit_costs(const struct scoring *scoring, int64_t zero, int64_t rise,
                                   enum width width)
{
    const int64_t highest = scoring_range(scoring).highest;
    const int64_t limit = lane_top(width) - zero - rise - highest;
    return (struct lane_costs){
        .gap_open = (uint32_t)scoring->gap_open,
        .gap_extend = (uint32_t)scoring->gap_extend,
        .zero = (uint32_t)zero,
        .limit = limit > USEFUL_MATCHES * highest ? (uint32_t)limit : 0,
    };
}

static size_t tile_rows(const struct scoring *scoring, enum width width)
{
    const int64_t rows = (lane_top(width) + 1) / TILE_RISE_SHARE / MAX(scoring->gap_extend, 1);
    return (size_t)MIN(MAX(rows, TILE_ROWS_MIN), TILE_ROWS_MAX);
}

/* H is never negative, so nothing falls further below 0 than a mismatch and then an opened gap. */
struct lane_costs batch_costs(const struct scoring *scoring, enum width width)
{
    const int64_t zero = scoring->gap_open - scoring_range(scoring).lowest;
    const int64_t steps = (int64_t)tile_rows(scoring, width) - 1 + BLOCK_COLUMNS_MAX - 1;
    return fit_costs(scoring, zero, steps * scoring->gap_extend, width);
}

bool batch_fits(const struct scoring *scoring, enum width width)
{
    const struct score_range range = scoring_range(scoring);
    return width != WIDTH_32 && range.highest - range.lowest <= UINT8_MAX &&
           batch_costs(scoring, width).limit > 0;
}

static void add_letter(struct batch_query *prepared, const struct scoring *scoring, uint8_t code,
                       int32_t padding_score, int32_t shift)
{
    const size_t letter = prepared->letter_count++;
    uint8_t *row = prepared->by_query_letter[letter];
    for (int column = 0; column < scoring->letter_count; column++)
        row[column] = (uint8_t)(scoring->matrix[code][column] + shift);
    row[LETTER_PADDING] = (uint8_t)(padding_score + shift);
    for (size_t column = 0; column < MATRIX_STRIDE; column++)
        prepared->by_subject_letter[column][letter] = row[column];
}

void batch_query_prepare(struct batch_query *prepared, const struct scoring *scoring,
                         struct sequence query, uint8_t *letters, enum width width)
{
    /* 8-bit lanes wrap as the table's bytes do, and so need no bias. */
    const int32_t lowest = scoring_range(scoring).lowest, two_steps = 2 * scoring->gap_extend;
    const int32_t shift = width == WIDTH_8 ? two_steps : -lowest;
    *prepared = (struct batch_query){
        .costs = batch_costs(scoring, width),
        .tile_rows = tile_rows(scoring, width),
        .letters = letters,
        .length = query.length,
        .bias = (uint32_t)(two_steps - shift),
    };

    uint8_t renumbered[MATRIX_STRIDE];
    memset(renumbered, LETTER_PADDING, sizeof renumbered);
    for (size_t i = 0; i < query.length; i++) {
        const uint8_t code = query.residues[i];
        if (renumbered[code] == LETTER_PADDING) {
            renumbered[code] = (uint8_t)prepared->letter_count;
            add_letter(prepared, scoring, code, lowest, shift);
        }
        letters[i] = renumbered[code];
    }
    memset(letters + query.length, 0, LETTERS_AHEAD);
}

struct lane_costs pair_costs(const struct scoring *scoring, enum width width)
{
    const int64_t zero = -scoring_range(scoring).lowest + scoring->gap_open + scoring->gap_extend;
    return fit_costs(scoring, zero, 0, width);
}

enum width narrowest_width(const struct scoring *scoring)
{
    return batch_fits(scoring, WIDTH_8)          ? WIDTH_8
           : pair_costs(scoring, WIDTH_16).limit ? WIDTH_16
                                                 : WIDTH_32;
}

size_t pair_segment_rows(size_t query_length, size_t vector_bytes, enum width width)
{
    return DIVIDE_UP(query_length, vector_bytes / width);
}

struct pair_query pair_query_prepare(const struct scoring *scoring, struct sequence query,
                                     void *profile, size_t vector_bytes, enum width width)
{
    const size_t lanes = vector_bytes / width;
    const size_t rows = pair_segment_rows(query.length, vector_bytes, width);
    size_t entry = 0;
    for (int letter = 0; letter < scoring->letter_count; letter++)
        for (size_t r = 0; r < rows; r++)
            for (size_t i = r; i < lanes * rows; i += rows) {
                const int32_t score =
                    i < query.length ? scoring->matrix[query.residues[i]][letter] : 0;
                if (width == WIDTH_16)
                    ((uint16_t *)profile)[entry++] = (uint16_t)score;
                else
                    ((uint32_t *)profile)[entry++] = (uint32_t)score;
            }
    return (struct pair_query){pair_costs(scoring, width), rows, profile};
}
