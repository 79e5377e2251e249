/* The 14 operations of two cells in batch.h, on registers alone and with no long chain of results:
 * the rate that the CPU would reach if nothing else held it back.
 *
 * Include a header from vector/ first. */
#pragma once

enum {
    TWO_CELL_OPERATIONS = 14,
    RING_SIZE = BLOCK_COLUMNS > 4 ? 21 : 14, /* of 32 registers, or of 16 */
    TURN_CELLS = 6,                          /* a whole number of times round the ring */
};

INLINE vector cell_operation(size_t step, vector a, vector b, enum width width)
{
    switch (step % TWO_CELL_OPERATIONS) {
    case 0:
    case 7:
        return vector_add(a, b, width);
    case 3:
    case 10:
        return vector_subtract(a, b, width);
    case 6:
        return vector_max_aside(a, b, width);
    default:
        return vector_max(a, b, width);
    }
}

INLINE uint64_t spin_cells(size_t turns, GLOBAL vector *sink, enum width width)
{
    vector ring[RING_SIZE];
#pragma GCC unroll 21
    for (size_t i = 0; i < RING_SIZE; i++)
        ring[i] = vector_add(*sink, vector_splat((uint32_t)(turns * i), width), width);

    for (size_t turn = 0; turn < turns; turn++)
#pragma GCC unroll 42
        for (size_t step = 0; step < (size_t)TURN_CELLS / 2 * TWO_CELL_OPERATIONS; step++) {
            const size_t i = step % RING_SIZE;
            ring[i] = cell_operation(step, ring[i], ring[(i + 1) % RING_SIZE], width);
        }
    *sink = ring[0];
    return (uint64_t)turns * TURN_CELLS * (VECTOR_BYTES / width);
}
