/* One subject in a 32-bit integer. Exact for every search that swbench accepts. */

#define SUBJECTS 1
#define SCORES_PER_WORD 1
#define cells int
#define from_bits(bits) CAST(int, bits)
#define to_bits(value) CAST(uint, value)
#define score_of(value, subject) (value)
#define open_cost(cuts) ((cuts) ? INT32_HUGE : GAP_OPEN)
#define extend_cost(cuts) ((cuts) ? INT32_HUGE : GAP_EXTEND)

FUNCTION cells add_score(cells diagonal, uint first, uint second, int part)
{
    return diagonal + from_bits(first);
}

FUNCTION cells largest(cells a, cells b, cells c)
{
    return max(max(a, b), c);
}

FUNCTION cells cell_score(cells match, cells e, cells f)
{
    return max(largest(match, e, f), 0);
}

FUNCTION cells open_gap(cells h, cells cost)
{
    return h - cost;
}

FUNCTION cells extend_gap(cells gap, cells cost, cells opened)
{
    return max(gap - cost, opened);
}
