/* fp16.h in PTX, for NVIDIA GPUs from Ampere on, whose OpenCL has no half type. */

#include "kernels/smith_waterman/gpu/arithmetic/ptx.h"

#define SUBJECTS 2
#define SCORES_PER_WORD 2
#define open_cost(cuts) ((cuts) ? FP16_HUGE * 0x10001u : both(GAP_OPEN))
#define extend_cost(cuts) ((cuts) ? FP16_HUGE * 0x10001u : both(GAP_EXTEND))

PTX_BINARY(subtract, "sub.rn.f16x2")
PTX_BINARY(subtract_clamped, "sub.rn.sat.f16x2")
PTX_BINARY(maximum, "max.f16x2")

FUNCTION uint both(int value)
{
    uint result;
    __asm__("cvt.rn.f16x2.f32 %0, %1, %1;" : "=r"(result) : "f"(value / 2048.0f));
    return result;
}

FUNCTION int score_of(uint word, int subject)
{
    float score;
    __asm__("cvt.f32.f16 %0, %1;" : "=f"(score) : "h"((ushort)(word >> 16 * subject)));
    return (int)(min(score, 1.0f) * 2048.0f);
}

FUNCTION uint add_score(uint diagonal, uint first, uint second, int part)
{
    return add_halves(diagonal, first, second, part);
}

FUNCTION uint largest(uint a, uint b, uint c)
{
    return maximum(maximum(a, b), c);
}

FUNCTION uint cell_score(uint match, uint e, uint f)
{
    return largest(match, e, f);
}

FUNCTION uint open_gap(uint h, uint cost)
{
    return subtract_clamped(h, cost);
}

FUNCTION uint extend_gap(uint gap, uint cost, uint opened)
{
    return maximum(subtract(gap, cost), opened);
}
