/* Two subjects in half-precision floats. Exact below 2,048, which is stored as 1.0, because GPUs
 * clamp a sum to [0, 1] for nothing. */

#define SUBJECTS 2
#define SCORES_PER_WORD 2
#define cells half2
#define from_bits as_half2
#define to_bits half2_bits
#define both(value) make_half2(value, value)
#define cost_of(cuts, cost)                                                                        \
    ((cuts) ? from_bits(FP16_HUGE * 0x10001u) : both(CAST(float, cost) / 2048.0f))
#define open_cost(cuts) cost_of(cuts, GAP_OPEN)
#define extend_cost(cuts) cost_of(cuts, GAP_EXTEND)

FUNCTION int score_of(cells value, int subject)
{
    return CAST(int, min(CAST(float, subject == 0 ? value.x : value.y), 1.0f) * 2048.0f);
}

/* Multiplications by (1, 0) and (0, 1) join the two subjects' scores. If NVIDIA's Vulkan compiler
 * saw those factors, it would use permutes instead, on the pipe that the maxima need. */
#define add_score(diagonal, first, second, part)                                                   \
    add_halves(diagonal, from_bits(first), from_bits(second), part,                                \
               from_bits(hidden_constant(first_half, FIRST_HALF)),                                 \
               from_bits(hidden_constant(second_half, SECOND_HALF)))
FUNCTION cells add_halves(cells sum, cells a, cells b, int part, cells first_half,
                          cells second_half)
{
    sum = both(part == 0 ? a.x : a.y) * first_half + sum;
    return both(part == 0 ? b.x : b.y) * second_half + sum;
}

/* `b` is never negative, so fabs() changes nothing. It keeps NVIDIA's Vulkan compiler from joining
 * two maxima into a three-way one, which it does for each half apart. */
FUNCTION cells largest(cells a, cells b, cells c)
{
    return max(fabs(max(a, b)), c);
}

FUNCTION cells cell_score(cells match, cells e, cells f)
{
    return largest(match, e, f);
}

FUNCTION cells open_gap(cells h, cells cost)
{
    return clamp(h - cost, both(0), both(1));
}

FUNCTION cells extend_gap(cells gap, cells cost, cells opened)
{
    return max(gap - cost, opened);
}
