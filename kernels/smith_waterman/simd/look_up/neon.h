#pragma once

#include "kernels/smith_waterman/simd/look_up/common.h"
#include "kernels/vector/neon.h"

enum {
    BLOCK_COLUMNS = 8
};

INLINE void vector_look_up(const struct batch_query *query, const uint8_t *columns,
                           vector profile[][BLOCK_COLUMNS])
{
    vector letters[BLOCK_COLUMNS];
#pragma GCC unroll 8
    for (size_t c = 0; c < BLOCK_COLUMNS; c++)
        letters[c] = vld1q_u8(columns + c * VECTOR_BYTES_MAX);

    for (size_t letter = 0, count = query->letter_count; letter < count; letter++) {
        const uint8x16x2_t table = vld1q_u8_x2(query->by_query_letter[letter]);
#pragma GCC unroll 8
        for (size_t c = 0; c < BLOCK_COLUMNS; c++)
            profile[letter][c] = vqtbl2q_u8(table, letters[c]);
    }
}
