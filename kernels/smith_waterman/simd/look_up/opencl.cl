/* For kernels/vector/opencl.cl. */

enum {
    BLOCK_COLUMNS = VECTOR_BYTES == 64 ? 10 : 4
};

#if VECTOR_BYTES > 16
/* The language's shuffle takes 16 elements at most, so this is the CPU's own. It looks up each 16
 * bytes in a table of their own, and gives 0 for an index whose top bit is set. */
typedef char shuffled __attribute__((vector_size(VECTOR_BYTES)));
#if VECTOR_BYTES == 64
#define SHUFFLE_BYTES __builtin_ia32_pshufb512
#define REPEAT(table) (vector)(table, table, table, table)
#else
#define SHUFFLE_BYTES __builtin_ia32_pshufb256
#define REPEAT(table) (vector)(table, table)
#endif

INLINE vector look_up_half(uint4 table, lanes_8 indexes)
{
    return as_vector(SHUFFLE_BYTES(__builtin_astype(REPEAT(table), shuffled),
                                   __builtin_astype(indexes, shuffled)));
}

INLINE vector look_up(uchar16 low, uchar16 high, lanes_8 letters)
{
    return look_up_half(as_uint4(low), letters + (uchar)(128 - 16)) |
           look_up_half(as_uint4(high), letters - (uchar)16);
}
#else
INLINE vector look_up(uchar16 low, uchar16 high, lanes_8 letters)
{
    return as_vector(shuffle2(low, high, letters));
}
#endif

INLINE void vector_look_up(const struct batch_query *query, GLOBAL const uint8_t *columns,
                           vector profile[][BLOCK_COLUMNS])
{
    lanes_8 letters[BLOCK_COLUMNS];
#pragma unroll
    for (size_t c = 0; c < BLOCK_COLUMNS; c++)
        letters[c] = *(GLOBAL const lanes_8 *)(columns + c * VECTOR_BYTES_MAX);

    for (size_t letter = 0; letter < query->letter_count; letter++) {
        const uchar16 low = vload16(0, query->by_query_letter[letter]);
        const uchar16 high = vload16(1, query->by_query_letter[letter]);
#pragma unroll
        for (size_t c = 0; c < BLOCK_COLUMNS; c++)
            profile[letter][c] = look_up(low, high, letters[c]);
    }
}
