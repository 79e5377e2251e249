/* The including file defines VECTOR_BYTES and BLOCK_COLUMNS. */
#pragma once

#include "kernels/smith_waterman/simd/look_up/common.h"
#include "kernels/vector/portable.h"

/* No loop compiles to a byte shuffle. So vector_look_up copies each lane's row of the table and
 * transposes the rows: first as words of four letters, then the bytes inside the words. */
enum {
    ROW_WORDS = MATRIX_STRIDE / 4,
    QUARTER = VECTOR_BYTES / 4,
};

/* Lane 4k + q goes to row k of quarter q, because transpose_bytes interleaves the quarters. */
INLINE void copy_rows(const struct batch_query *query, const uint8_t *column, uint32_t *rows)
{
    for (size_t k = 0; k < QUARTER; k++)
#pragma GCC unroll 4
        for (size_t q = 0; q < 4; q++)
            memcpy(rows + (q * QUARTER + k) * ROW_WORDS,
                   query->by_subject_letter[column[4 * k + q]], MATRIX_STRIDE);
}

INLINE void transpose_words(const uint32_t *rows, uint32_t words[ROW_WORDS][VECTOR_BYTES])
{
#pragma omp simd
    for (size_t k = 0; k < VECTOR_BYTES; k++) {
        words[0][k] = rows[k * ROW_WORDS];
        words[1][k] = rows[k * ROW_WORDS + 1];
        words[2][k] = rows[k * ROW_WORDS + 2];
        words[3][k] = rows[k * ROW_WORDS + 3];
        words[4][k] = rows[k * ROW_WORDS + 4];
        words[5][k] = rows[k * ROW_WORDS + 5];
        words[6][k] = rows[k * ROW_WORDS + 6];
        words[7][k] = rows[k * ROW_WORDS + 7];
    }
}

/* Byte q of word k of letters[n] becomes byte n of word k of quarter q. */
INLINE void transpose_bytes(const uint32_t *words, union lanes letters[4])
{
    const uint32_t low_half = 0x0000ffff, even_bytes = 0x00ff00ff;
#pragma omp simd
    for (size_t k = 0; k < QUARTER; k++) {
        const uint32_t a = words[k], b = words[k + QUARTER];
        const uint32_t c = words[k + 2 * (size_t)QUARTER], d = words[k + 3 * (size_t)QUARTER];
        const uint32_t ac_low = (a & low_half) | c << 16, ac_high = a >> 16 | (c & ~low_half);
        const uint32_t bd_low = (b & low_half) | d << 16, bd_high = b >> 16 | (d & ~low_half);
        letters[0].u32[k] = (ac_low & even_bytes) | (bd_low << 8 & ~even_bytes);
        letters[1].u32[k] = (ac_low >> 8 & even_bytes) | (bd_low & ~even_bytes);
        letters[2].u32[k] = (ac_high & even_bytes) | (bd_high << 8 & ~even_bytes);
        letters[3].u32[k] = (ac_high >> 8 & even_bytes) | (bd_high & ~even_bytes);
    }
}

INLINE void vector_look_up(const struct batch_query *query, const uint8_t *columns,
                           vector profile[][BLOCK_COLUMNS])
{
    _Alignas(VECTOR_BYTES) uint32_t rows[BLOCK_COLUMNS][VECTOR_BYTES * ROW_WORDS];
    _Alignas(VECTOR_BYTES) uint32_t words[ROW_WORDS][VECTOR_BYTES];
    /* All copies come first: a wide load of rows that were only just stored would stall. */
    for (size_t c = 0; c < BLOCK_COLUMNS; c++)
        copy_rows(query, columns + c * VECTOR_BYTES_MAX, rows[c]);

    for (size_t c = 0; c < BLOCK_COLUMNS; c++) {
        transpose_words(rows[c], words);
        for (size_t word = 0; 4 * word < query->letter_count; word++) {
            union lanes letters[4];
            transpose_bytes(words[word], letters);
#pragma GCC unroll 4
            for (size_t n = 0; n < 4; n++)
                profile[4 * word + n][c] = letters[n].whole;
        }
    }
}
