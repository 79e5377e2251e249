/* The operations of common.h as `#pragma omp simd` loops over plain arrays. Each loop is one
 * register long, so that the compiler makes one instruction of it.
 *
 * The including file defines VECTOR_BYTES and BLOCK_COLUMNS. */
#pragma once

#include "kernels/cpu/vector/common.h"
#include "support/basics.h"

/* Storage only: compilers keep this in a register between loops, which they will not do for an
 * array. No arithmetic is done on it. */
typedef uint8_t vector __attribute__((vector_size(VECTOR_BYTES)));

union lanes {
    vector whole;
    uint8_t u8[VECTOR_BYTES];
    uint16_t u16[VECTOR_BYTES / 2];
    uint32_t u32[VECTOR_BYTES / 4];
    uint64_t u64[VECTOR_BYTES / 8];
};

#define FOR_EACH_K(array) _Pragma("omp simd") for (size_t k = 0; k < COUNT_OF(array); k++)

/* Defines `name` to apply the macro OPERATION to each pair of lanes. */
#define DEFINE_LANEWISE(name, OPERATION)                                                           \
    INLINE vector name(vector left, vector right, enum width width)                                \
    {                                                                                              \
        union lanes a = {left}, b = {right}, result;                                               \
        if (width == WIDTH_8) {                                                                    \
            FOR_EACH_K(a.u8) result.u8[k] = (uint8_t)OPERATION(a.u8[k], b.u8[k]);                  \
        }                                                                                          \
        if (width == WIDTH_16) {                                                                   \
            FOR_EACH_K(a.u16) result.u16[k] = (uint16_t)OPERATION(a.u16[k], b.u16[k]);             \
        }                                                                                          \
        if (width == WIDTH_32) {                                                                   \
            FOR_EACH_K(a.u32) result.u32[k] = OPERATION(a.u32[k], b.u32[k]);                       \
        }                                                                                          \
        return result.whole;                                                                       \
    }

#define SUM(a, b) ((a) + (b))
#define DIFFERENCE(a, b) ((a) - (b))

DEFINE_LANEWISE(vector_add, SUM)
DEFINE_LANEWISE(vector_subtract, DIFFERENCE)
DEFINE_LANEWISE(vector_max, MAX)
DEFINE_LANEWISE(vector_max_aside, MAX)

INLINE vector vector_splat(uint32_t value, enum width width)
{
    union lanes result;
    if (width == WIDTH_8) {
        FOR_EACH_K(result.u8) result.u8[k] = (uint8_t)value;
    }
    if (width == WIDTH_16) {
        FOR_EACH_K(result.u16) result.u16[k] = (uint16_t)value;
    }
    if (width == WIDTH_32) {
        FOR_EACH_K(result.u32) result.u32[k] = value;
    }
    return result.whole;
}

INLINE bool vector_any_greater(vector a, vector b, enum width width)
{
    const union lanes excess = {vector_subtract(vector_max(a, b, width), b, width)};
    uint64_t any = 0;
    for (size_t k = 0; k < COUNT_OF(excess.u64); k++)
        any |= excess.u64[k];
    return any != 0;
}

INLINE vector vector_shift_up(vector a, vector fill, enum width width)
{
    const vector both[2] = {fill, a};
    vector result;
    memcpy(&result, (const uint8_t *)both + VECTOR_BYTES - width, sizeof result);
    return result;
}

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
                           vector profile[][PROFILE_VECTORS])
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
