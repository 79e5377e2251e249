/* Pulling and sweeping, a tile of vertices at a time. Each invocation has eight that are next to
 * each other, and so a byte of the bitmap.
 *
 * A visited neighbour of an unvisited vertex is in the frontier, so no bitmap holds that alone. A
 * pull reads one bitmap and adds to the other, which is a step behind.
 *
 * Scattered reads of the bitmap take most of the time. A frontier of a few hubs is sparse, and then
 * the summary, which is small enough for the nearest cache, answers most of them. */

#define TILE (TILE_VERTICES * WIDTH)
#define SCAN_ARCS 4u /* looked up at once */

/* 1 for a vertex of the frontier, and 0 for an unvisited one. It has no branch on what it reads, so
 * that several of these are under way at once. */
FUNCTION uint frontier_bit(CONTEXT, uint vertex)
{
    const uint word = vertex / 32u;
    uint may_be = 1u;
    if (plan.uses_summary != 0u)
        may_be = scratch[SUMMARY_START(parameters.bitmap_words) + word / 32u] >> word % 32u & 1u;
    return scratch[plan.bitmap + may_be * word] >> vertex % 32u & may_be;
}

/* Of an unvisited vertex. In place of the lead that has failed, it looks at itself, which is near.
 */
FUNCTION bool has_source_in_frontier(CONTEXT, uint vertex, uint lead, uint first, uint end)
{
    uint hits = 0u;
    for (uint arc = first; arc < end && hits == 0u; arc += SCAN_ARCS) {
        UNROLL
        for (uint i = 0u; i < SCAN_ARCS; i++) {
            const uint source = sources[min(arc + i, end - 1u)];
            hits |= frontier_bit(PASS_CONTEXT, source == lead ? vertex : source);
        }
    }
    return hits != 0u;
}

/* Gives the byte of those whose lead is visited, and lists those that must look further. */
FUNCTION uint try_leads(CONTEXT, uint first)
{
    const uint unvisited = ~scratch[plan.bitmap + first / 32u] >> first % 32u & 0xffu;
    if (unvisited == 0u)
        return 0u;
    const uint4 low = leads[first / 4u], high = leads[first / 4u + 1u];
    uint own[TILE_VERTICES], found = 0u, exhausted = 0u;
    own[0] = low.x, own[1] = low.y, own[2] = low.z, own[3] = low.w;
    own[4] = high.x, own[5] = high.y, own[6] = high.z, own[7] = high.w;
    UNROLL
    for (uint i = 0u; i < TILE_VERTICES; i++) {
        const uint wanted = unvisited >> i & 1u;
        found |= (frontier_bit(PASS_CONTEXT, wanted * (own[i] & ~LEAD_IS_LAST)) & wanted) << i;
        exhausted |= own[i] / LEAD_IS_LAST << i;
    }

    const uint pending = unvisited & ~found & ~exhausted;
    uint slot = 0u;
    if (pending != 0u)
        slot = atomic_addition(counters[PENDING], count_bits(pending));
    UNROLL
    for (uint i = 0u; i < TILE_VERTICES; i++)
        if ((pending >> i & 1u) != 0u)
            list[slot++] = first + i;
    return found;
}

/* Gives the byte of those in the frontier, and leaves the byte of the visited in `list`. */
FUNCTION uint sweep_levels(CONTEXT, uint first)
{
    uint own[TILE_VERTICES], found = 0u, visited = 0u;
    UNROLL
    for (uint i = 0u; i < TILE_VERTICES; i++)
        own[i] = levels[first + i];
    UNROLL
    for (uint i = 0u; i < TILE_VERTICES; i++) {
        found |= (own[i] == plan.level ? 1u : 0u) << i;
        visited |= (own[i] <= plan.level ? 1u : 0u) << i;
        if (own[i] > plan.level && own[i] != NO_LEVEL)
            levels[first + i] = NO_LEVEL;
    }
    list[invocation_id()] = visited;
    return found;
}

FUNCTION void scan_pending(CONTEXT, uint tile)
{
    const uint count = counters[PENDING];
    for (uint i = invocation_id(); i < count; i += WIDTH) {
        const uint vertex = list[i];
        const uint4 four = leads[vertex / 4u];
        const uint even = vertex % 4u < 2u ? four.x : four.z,
                   odd = vertex % 4u < 2u ? four.y : four.w;
        if (has_source_in_frontier(PASS_CONTEXT, vertex, vertex % 2u == 0u ? even : odd,
                                   in_index[vertex], in_index[vertex + 1u]))
            atomic_bitwise_or(found_bits[(vertex - tile) / 32u], 1u << vertex % 32u);
    }
}

/* For one of the tile's words: writes the bitmap, and places its finds among the tile's. */
FUNCTION void finish_word(CONTEXT, uint tile, uint word)
{
    const uint at = tile / 32u + word, found = found_bits[word];
    if (plan.kind == PULL) {
        atomic_bitwise_or(scratch[plan.next_bitmap + at], scratch[plan.bitmap + at] | found);
    } else {
        const uint visited = list[4u * word] | list[4u * word + 1u] << 8u |
                             list[4u * word + 2u] << 16u | list[4u * word + 3u] << 24u;
        scratch[plan.bitmap + at] = visited;
        scratch[plan.next_bitmap + at] = visited;
        if (found != 0u)
            atomic_bitwise_or(scratch[SUMMARY_START(parameters.bitmap_words) + at / 32u],
                              1u << at % 32u);
    }
    found_places[word] = atomic_addition(counters[FOUND], count_bits(found));
}

FUNCTION void enqueue_tile(CONTEXT, uint tile)
{
    const uint count = take_room(PASS_CONTEXT);
    for (uint i = invocation_id(); count > 0u && i < TILE; i += WIDTH) {
        const uint found = found_bits[i / 32u], bit = 1u << i % 32u;
        if ((found & bit) != 0u) {
            const uint place = found_places[i / 32u] + count_bits(found & (bit - 1u));
            scratch[counters[QUEUE_PLACE] + place] = tile + i;
            if (plan.kind == PULL)
                levels[tile + i] = plan.level + 1u;
        }
    }
    local_barrier();
}

FUNCTION void visit_tiles(CONTEXT)
{
    const uint self = invocation_id();
    const uint end = 32u * parameters.bitmap_words;
    for (uint tile = work_group_id() * TILE; tile < end; tile += parameters.work_groups * TILE) {
        if (self < TILE / 32u)
            found_bits[self] = 0u;
        if (self == 0u)
            counters[PENDING] = 0u;
        local_barrier();

        const uint first = tile + TILE_VERTICES * self;
        uint found = 0u;
        if (first < end && plan.kind == PULL)
            found = try_leads(PASS_CONTEXT, first);
        else if (first < end)
            found = sweep_levels(PASS_CONTEXT, first);
        if (found != 0u)
            atomic_bitwise_or(found_bits[self / 4u], found << first % 32u);
        local_barrier();

        scan_pending(PASS_CONTEXT, tile);
        local_barrier();

        if (self < TILE / 32u && tile + 32u * self < end)
            finish_word(PASS_CONTEXT, tile, self);
        enqueue_tile(PASS_CONTEXT, tile);
    }
}

/* Tiles pass over the hubs. Each piece of one looks on its own, and the first to succeed claims it.
 */
FUNCTION void pull_hubs(CONTEXT)
{
    const uint pieces = uniform_value(plan.kind == PULL ? parameters.in_pieces : 0u);
    const uint level = plan.level + 1u;
    for (uint first = work_group_id() * WIDTH; first < pieces;
         first += parameters.work_groups * WIDTH) {
        const uint piece = first + invocation_id();
        const uint at = parameters.vertex_count + 1u + PIECE_WORDS * min(piece, pieces - 1u);
        const uint hub = in_index[at];
        if (piece < pieces && (scratch[plan.bitmap + hub / 32u] >> hub % 32u & 1u) == 0u &&
            has_source_in_frontier(PASS_CONTEXT, hub, hub, in_index[at + 1u], in_index[at + 2u]) &&
            atomic_minimum(levels[hub], level) > level) {
            atomic_bitwise_or(scratch[plan.next_bitmap + hub / 32u], 1u << hub % 32u);
            gather(PASS_CONTEXT, hub);
        }
        enqueue_gathered(PASS_CONTEXT);
    }
}
