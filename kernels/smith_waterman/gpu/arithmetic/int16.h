/* Two subjects in wrapping 16-bit integers. Exact below 32,767 less the matrix's highest entry:
 * the first cell to get there has not wrapped yet, and the best score remembers it. */

#define SUBJECTS 2
#define SCORES_PER_WORD 2
#define cells short2
#define from_bits as_short2
#define to_bits short2_bits
#define score_of(value, subject) CAST(int, subject == 0 ? (value).x : (value).y)
#define both(value) make_short2(value, value)
#define open_cost(cuts) both((cuts) ? INT16_HUGE : GAP_OPEN)
#define extend_cost(cuts) both((cuts) ? INT16_HUGE : GAP_EXTEND)

FUNCTION cells add_score(cells diagonal, uint first, uint second, int part)
{
    const cells a = from_bits(first), b = from_bits(second);
    return diagonal + (part == 0 ? make_short2(a.x, b.x) : make_short2(a.y, b.y));
}

FUNCTION cells largest(cells a, cells b, cells c)
{
    return max(max(a, b), c);
}

FUNCTION cells cell_score(cells match, cells e, cells f)
{
    return largest(match, e, f);
}

FUNCTION cells open_gap(cells h, cells cost)
{
    return max(h - cost, both(0));
}

FUNCTION cells extend_gap(cells gap, cells cost, cells opened)
{
    return max(gap - cost, opened);
}
