/* Two subjects in 16 bits each, in PTX for NVIDIA GPUs from Hopper on. Exact below 2,048.
 *
 * Maxima are integer (DPX) instructions, which share one pipe. To keep that pipe for them alone,
 * additions are half-precision: from 0 to 2,047 a float's bits, read as an integer, count its
 * multiples of the smallest subnormal. A negative float reads as some negative integer, which is
 * all that a maximum needs; E and F are floored at 0, so no such integer is ever added to. */

#include "kernels/smith_waterman/gpu/arithmetic/ptx.h"

#define SUBJECTS 2
#define SCORES_PER_WORD 2
#define score_of(word, subject) CAST(int, (word) >> 16 * subject & 0xffffu)
#define both(value) (((value)&0xffffu) * 0x10001u)
#define open_cost(cuts) both((cuts) ? FP16_HUGE : GAP_OPEN)
#define extend_cost(cuts) both((cuts) ? -INT16_HUGE : -GAP_EXTEND)

PTX_BINARY(add_integers, "add.s16x2")
PTX_BINARY(max_integers, "max.s16x2")
PTX_BINARY(max_integers_or_zero, "max.s16x2.relu")
PTX_BINARY(subtract_floats, "sub.rn.f16x2")

FUNCTION uint add_score(uint diagonal, uint first, uint second, int part)
{
    return add_halves(diagonal, first, second, part);
}

FUNCTION uint largest(uint a, uint b, uint c)
{
    return max_integers(max_integers(a, b), c);
}

FUNCTION uint cell_score(uint match, uint e, uint f)
{
    return largest(match, e, f);
}

FUNCTION uint open_gap(uint h, uint cost)
{
    return subtract_floats(h, cost);
}

FUNCTION uint extend_gap(uint gap, uint cost, uint opened)
{
    return max_integers_or_zero(add_integers(gap, cost), opened);
}
