#pragma once

#include "kernels/smith_waterman/simd/look_up/common.h"
#include "kernels/vector/avx512bw.h"

enum {
#ifdef SLOW_MAXIMA
    BLOCK_COLUMNS = 8
#else
    BLOCK_COLUMNS = 10
#endif
};

INLINE void vector_look_up(const struct batch_query *query, const uint8_t *columns,
                           vector profile[][BLOCK_COLUMNS])
{
    vector letters[BLOCK_COLUMNS];
#pragma GCC unroll 10
    for (size_t c = 0; c < BLOCK_COLUMNS; c++)
        letters[c] = _mm512_load_si512(columns + c * VECTOR_BYTES_MAX);

    for (size_t letter = 0, count = query->letter_count; letter < count; letter++) {
        const __m128i *halves = (const __m128i *)query->by_query_letter[letter];
        const vector low = _mm512_broadcast_i32x4(_mm_loadu_si128(halves));
        const vector high = _mm512_broadcast_i32x4(_mm_loadu_si128(halves + 1));
#pragma GCC unroll 10
        for (size_t c = 0; c < BLOCK_COLUMNS; c++) {
            const __mmask64 is_high = _mm512_test_epi8_mask(letters[c], _mm512_set1_epi8(16));
            profile[letter][c] = _mm512_mask_shuffle_epi8(_mm512_shuffle_epi8(low, letters[c]),
                                                          is_high, high, letters[c]);
        }
    }
}
