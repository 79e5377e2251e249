/* A lane's part of the force on a particle. With s = r^-6, a pair's virial is 48 s (s - 1/2), its
 * force is that over r, and its potential is 4 s (s - 1). */

struct pull {
    real x, y, z;         /* the force over 48 */
    real sixths, virials; /* sums of s, and of s (s - 1/2) */
};
TYPE_NAME(pull)

FUNCTION pull no_pull()
{
    pull sum;
    sum.x = sum.y = sum.z = sum.sixths = sum.virials = ZERO;
    return sum;
}

FUNCTION pull add_pair(pull sum, site at, site other, bool is_other, real4 box)
{
    const real4 line = apart(at, other, box);
    const real inverse = is_other && (HAS_LISTS == 0 || line.w < box.w) ? reciprocal(line.w) : ZERO;
    const real sixth = inverse * inverse * inverse, virial = sixth * (sixth - HALF);
    const real strength = virial * inverse;
    sum.x += strength * line.x;
    sum.y += strength * line.y;
    sum.z += strength * line.z;
    sum.sixths += sixth;
    sum.virials += virial;
    return sum;
}

/* The four sites are read before any is used, and the next pack with them. */
FUNCTION pull pull_of_list(PARAMETERS parameters, uint side, real4 box, GLOBAL_ARRAY(site, sites),
                           GLOBAL_ARRAY(uint, indices), GLOBAL_ARRAY(uint4, lists))
{
    const uint self = own_particle(), packs = indices[lengths_at() + global_id()];
    const site at = sites[side + self];
    pull sum = no_pull();
    uint4 next = lists[global_id()];
    for (uint i = 1u; i <= packs; i++) {
        const uint4 pack = next;
        if (i < packs)
            next = lists[i * invocation_count() + global_id()];
        const site a = sites[side + pack.x], b = sites[side + pack.y];
        const site c = sites[side + pack.z], d = sites[side + pack.w];
        sum = add_pair(sum, at, a, pack.x != self, box);
        sum = add_pair(sum, at, b, pack.y != self, box);
        sum = add_pair(sum, at, c, pack.z != self, box);
        sum = add_pair(sum, at, d, true, box);
    }
    return sum;
}

/* Of every `stride`-th particle from `first` to before `end`. They are summed in batches, whose
 * energies are summed apart: one by one, the far ones would be lost in rounding. */
FUNCTION pull pull_of_all(uint side, uint self, uint first, uint stride, uint end, real4 box,
                          GLOBAL_ARRAY(site, sites))
{
    const site at = sites[side + self];
    pull sum = no_pull();
    uint other = first;
    for (; other + CAST(uint, BATCH - 1) * stride < end; other += CAST(uint, BATCH) * stride) {
        const real sixths = sum.sixths, virials = sum.virials;
        sum.sixths = sum.virials = ZERO;
        UNROLL for (uint i = 0u; i < CAST(uint, BATCH); i++)
        {
            sum = add_pair(sum, at, sites[side + other + i * stride], other + i * stride != self,
                           box);
        }
        sum.sixths += sixths;
        sum.virials += virials;
    }
    for (; other < end; other += stride)
        sum = add_pair(sum, at, sites[side + other], other != self, box);
    return sum;
}
