/* Finding peaks. A kernel includes this after DECLARE_INTERFACE, with `ballot` among its locals as
 * two uints. */

FUNCTION candidate no_candidate()
{
    candidate none;
    none.magnitude = 0u;
    none.place = 0xffffffffu;
    return none;
}

FUNCTION candidate candidate_at(uint x, uint y, float value)
{
    candidate made;
    made.magnitude = float_bits(fabs(value));
    made.place = y << 16 | x << 1 | (value < 0.0f ? 1u : 0u);
    return made;
}

FUNCTION candidate better(candidate a, candidate b)
{
    if (b.magnitude > a.magnitude || (b.magnitude == a.magnitude && b.place < a.place))
        return b;
    return a;
}

/* The best of the whole work-group, for every invocation. Two rounds of atomics need three
 * barriers, where a tree needs one at every level. */
FUNCTION candidate group_best(LOCAL_ARRAY(uint, ballot), candidate own)
{
    if (invocation_id() == 0u)
        ballot[0] = 0u;
    local_barrier();
    atomic_maximum(ballot[0], own.magnitude);
    if (invocation_id() == 0u)
        ballot[1] = 0xffffffffu;
    local_barrier();
    candidate best;
    best.magnitude = ballot[0];
    if (own.magnitude == best.magnitude)
        atomic_minimum(ballot[1], own.place);
    local_barrier();
    best.place = ballot[1];
    return best;
}
