#include "kernels/smith_waterman/gpu/profile.h"

#include <string.h>

enum {
    ENTRY_WORDS = 4
};

static size_t letter_words(const struct shape *shape)
{
    return (size_t)shape_entries(shape) * shape->lanes * ENTRY_WORDS;
}

size_t profile_bytes(const struct shape *shape, const struct alphabet *alphabet,
                     size_t query_length)
{
    return letter_words(shape) * alphabet->count * shape_passes(shape, query_length) *
           sizeof(uint32_t);
}

void profile_build(uint32_t *profile, const struct shape *shape, const struct alphabet *alphabet,
                   const struct scoring *scoring, struct sequence query, uint32_t passes)
{
    uint32_t encoded[MATRIX_STRIDE][MATRIX_STRIDE] = {{0}};
    for (int code = 0; code < scoring->letter_count; code++)
        for (uint32_t letter = FIRST_LETTER; letter < alphabet->count; letter++)
            encoded[code][letter] =
                shape->kernel->encode(scoring->matrix[code][alphabet->codes[letter]]);

    const size_t stride = letter_words(shape), per_word = (size_t)shape->kernel->scores_per_word;
    memset(profile, 0, stride * alphabet->count * passes * sizeof *profile);
    const uint32_t padding = shape->kernel->padding * (per_word == 2 ? 0x10001 : 1);
    for (size_t pass = 0; pass < passes; pass++)
        for (size_t word = 0; word < stride; word++)
            profile[(pass * alphabet->count + PADDING_LETTER) * stride + word] = padding;

    for (size_t i = 0; i < query.length; i++) {
        const size_t row = i % shape->rows, lane = i / shape->rows % shape->lanes;
        const size_t pass = i / shape->rows / shape->lanes;
        const size_t word = row / per_word, entry = word / ENTRY_WORDS * shape->lanes + lane;
        uint32_t *scores =
            profile + pass * alphabet->count * stride + entry * ENTRY_WORDS + word % ENTRY_WORDS;
        for (uint32_t letter = FIRST_LETTER; letter < alphabet->count; letter++)
            scores[letter * stride] |= encoded[query.residues[i]][letter] << (row % per_word * 16);
    }
}
