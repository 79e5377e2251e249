/* Builds the lists. A particle's lanes share the rows of cells around it, and each keeps a list of
 * its own. Lists are packs of four neighbours, stored by column; the particle itself fills the last
 * pack. Of each row only the chord that the reach cuts is searched. */

/* A place along one axis of the grid. */
struct foothold {
    uint cell, cells;
    uint choices; /* rows to search. If they are all that there are, none is known to be far */
    float inside; /* the division, from 0 to 1 */
    float width;
};
TYPE_NAME(foothold)

FUNCTION foothold foothold_at(coordinate at, uint divisions, uint cells, uint rows, real width)
{
    const uint fine = coarse_place(at) * divisions;
    foothold hold;
    hold.cell = (fine >> 20) % cells;
    hold.cells = cells;
    hold.choices = min(2u * rows + 1u, cells);
    hold.inside = CAST(float, fine & 0xfffffu) / 1048576.0f;
    hold.width = CAST(float, width);
    return hold;
}

FUNCTION uint row_chosen(foothold hold, uint choice)
{
    const uint ahead = hold.cell + choice, back = hold.choices / 2u;
    return ahead < back ? ahead + hold.cells - back
                        : (ahead - back < hold.cells ? ahead - back : ahead - back - hold.cells);
}

FUNCTION float squared_gap(foothold hold, uint choice)
{
    const float ahead = CAST(float, choice) - CAST(float, hold.choices / 2u) - hold.inside;
    const float gap = max(max(ahead, -1.0f - ahead), 0.0f) * hold.width;
    return hold.choices < hold.cells ? gap * gap : 0.0f;
}

/* Particles of a row: so many from `first` on, and on from the row's start once they pass its end.
 */
struct chord {
    uint first, count, row_end, row_length;
};
TYPE_NAME(chord)

FUNCTION chord chord_of(GLOBAL_ARRAY(uint, indices), uint row, foothold along, float half_length)
{
    const float span = half_length / along.width;
    const uint behind = CAST(uint, -floor(min(along.inside - span, 0.0f)));
    const uint cells = behind + CAST(uint, along.inside + span) + 1u;
    const uint starts = starts_at() + row * along.cells, row_start = indices[starts];
    chord cut;
    cut.row_end = indices[starts + along.cells];
    cut.row_length = cut.row_end - row_start;
    cut.first = row_start;
    cut.count = cut.row_length;
    if (cells < along.cells) {
        const uint first =
            along.cell >= behind ? along.cell - behind : along.cell + along.cells - behind;
        const bool wraps = first + cells > along.cells;
        cut.first = indices[starts + first];
        cut.count = indices[starts + first + cells - (wraps ? along.cells : 0u)] +
                    (wraps ? cut.row_length : 0u) - cut.first;
    }
    return cut;
}

FUNCTION uint chord_member(chord cut, uint index)
{
    const uint ahead = cut.first + index;
    return ahead < cut.row_end ? ahead : ahead - cut.row_length;
}

/* A bit for each of up to 32 members that is within reach. Nothing is stored meanwhile, so several
 * sites can be on their way at once. */
FUNCTION uint reached_bits(chord cut, uint first, uint side, site at, real4 box, real reach_squared,
                           GLOBAL_ARRAY(site, sites))
{
    const uint count = min(cut.count - first, 32u);
    uint bits = 0u;
    for (uint done = 0u; done < count; done += CAST(uint, TESTED)) {
        UNROLL for (uint i = 0u; i < CAST(uint, TESTED); i++)
        {
            const uint index = min(done + i, count - 1u);
            const site other = sites[side + chord_member(cut, first + index)];
            bits |= apart(other, at, box).w < reach_squared ? 1u << index : 0u;
        }
    }
    return bits;
}

/* Returns the list's length in packs, though no more than the capacity are written. */
FUNCTION uint build_list(PARAMETERS parameters, progress state, GLOBAL_ARRAY(site, sites),
                         GLOBAL_ARRAY(uint, indices), GLOBAL_ARRAY(uint4, lists),
                         GLOBAL_ARRAY(real4, quads))
{
    const uint self = own_particle(), side = sites_at(state), rows = parameters.rows;
    const site at = sites[side + self];
    const real4 box = quads[QUAD_BOX], widths = quads[QUAD_CELL];
    const real reach_squared = quads[QUAD_MOTION].w * quads[QUAD_MOTION].w;
    const foothold x =
        foothold_at(at.x, parameters.divisions_x, parameters.cells_x, rows, widths.x);
    const foothold y =
        foothold_at(at.y, parameters.divisions_y, parameters.cells_y, rows, widths.y);
    const foothold z =
        foothold_at(at.z, parameters.divisions_z, parameters.cells_z, rows, widths.z);

    uint4 pack = make_uint4(self, self, self, self);
    uint found = 0u, turns = 0u;
    for (uint choice = own_lane(); choice < y.choices * z.choices; choice += CAST(uint, LANES)) {
        const uint across = choice % y.choices, up = choice / y.choices;
        const float left = CAST(float, reach_squared) - squared_gap(y, across) - squared_gap(z, up);
        if (left < 0.0f)
            continue;
        const chord cut = chord_of(
            PASS(indices), row_chosen(z, up) * y.cells + row_chosen(y, across), x, sqrt(left));
        turns += cut.count;
        if (TURNS_MAX > 0 && turns > CAST(uint, TURNS_MAX))
            return TOO_MANY_TURNS;
        for (uint first = 0u; first < cut.count; first += 32u)
            for (uint near_bits =
                     reached_bits(cut, first, side, at, box, reach_squared, PASS(sites));
                 near_bits != 0u; near_bits &= near_bits - 1u) {
                const uint other =
                    chord_member(cut, first + count_bits(~near_bits & (near_bits - 1u)));
                if (other == self)
                    continue;
                pack = make_uint4(pack.y, pack.z, pack.w, other);
                if (found % 4u == 3u && found / 4u < state.capacity)
                    lists[found / 4u * invocation_count() + global_id()] = pack;
                found++;
            }
    }
    if (found % 4u > 0u && found / 4u < state.capacity)
        lists[found / 4u * invocation_count() + global_id()] = make_uint4(
            self, found % 4u > 2u ? pack.y : self, found % 4u > 1u ? pack.z : self, pack.w);
    return (found + 3u) / 4u;
}
