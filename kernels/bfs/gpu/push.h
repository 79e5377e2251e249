/* Pushing. A work-group lays the arcs of up to WIDTH vertices or pieces end to end, as ranges, and
 * deals them out evenly among its invocations. An atomic minimum on a vertex's level claims it.
 *
 * With a small frontier, each work-group runs ahead: what it finds becomes its own next ranges, and
 * only the last level goes to the queue. One that is ahead of another may give a vertex too high a
 * level, but the other then lowers that and follows the vertex's arcs again, so all is exact when
 * the step ends. If a level does not fit, the work-group stops and reports the shortfall. Levels up
 * to there are still exact, and the next step sweeps the later ones away. */

/* One atomic gives a range both its slot and its place among the arcs, so that the two rise
 * together: the counter has the slots above these bits, and the arcs in them. */
#define ONE_RANGE 0x100000u

/* Turns alternate between two sets of ranges in the lower half of `list`. */
#define RANGE_ENDS(turn) ((turn) % 2u * 2u * WIDTH)
#define RANGE_SHIFTS(turn) (RANGE_ENDS(turn) + WIDTH) /* from a place to an arc of the graph */

#define CALM_LEVELS 8u

/* As many as should fit if the frontier grows as fast as the degrees allow. But one that has stayed
 * small for long, as on roads, will likely stay so for half as long again. */
FUNCTION uint levels_to_push(step_parameters parameters, frontier now)
{
    const uint share = divide_up(now.count, parameters.work_groups), room = WIDTH / 4u;
    uint span = 1u;
    for (uint size = share * parameters.growth; share <= room && size <= room;
         size *= parameters.growth)
        span++;
    const uint calm = now.level - now.swept_level;
    if (share <= room && calm > CALM_LEVELS)
        span = max(span, (calm - CALM_LEVELS) / 2u);
    return min(span, parameters.levels_max);
}

/* Says whether all of the turn's ranges so far fit a level that is run ahead to. */
FUNCTION bool add_range(CONTEXT, uint turn, uint first_arc, uint count)
{
    const uint before = atomic_addition(counters[RANGES + turn % 3u], ONE_RANGE + count);
    const uint slot = before / ONE_RANGE, place = before % ONE_RANGE;
    if (slot < WIDTH) {
        list[RANGE_ENDS(turn) + slot] = place + count;
        list[RANGE_SHIFTS(turn) + slot] = first_arc - place;
    }
    return slot < WIDTH && place + count <= AHEAD_ARCS * WIDTH;
}

/* Waits until the turn's ranges are all there, and gives their counter. With three counters, that
 * takes only one barrier a turn. */
FUNCTION uint take_ranges(CONTEXT, uint turn)
{
    local_barrier();
    if (invocation_id() == 0u)
        counters[RANGES + (turn + 2u) % 3u] = 0u;
    return uniform_value(counters[RANGES + turn % 3u]);
}

FUNCTION uint target_at(CONTEXT, uint turn, uint ranges, uint place)
{
    uint slot = 0u;
    for (uint left = ranges / ONE_RANGE; left > 1u; left -= left / 2u)
        slot += list[RANGE_ENDS(turn) + slot + left / 2u - 1u] <= place ? left / 2u : 0u;
    return targets[place + list[RANGE_SHIFTS(turn) + slot]];
}

/* A hub is left to its pieces. */
FUNCTION void add_queued_vertex(CONTEXT, uint turn, uint position)
{
    const uint vertex = scratch[plan.queue + position];
    const uint first = out_index[vertex], degree = out_index[vertex + 1u] - first;
    if (degree <= PIECE_ARCS)
        add_range(PASS_CONTEXT, turn, first, degree);
}

/* The level is read by an atomic, because other work-groups may be applying theirs to it. */
FUNCTION void add_piece(CONTEXT, uint turn, uint piece)
{
    const uint at = parameters.vertex_count + 1u + PIECE_WORDS * piece;
    if (atomic_minimum(levels[out_index[at]], NO_LEVEL) == plan.level)
        add_range(PASS_CONTEXT, turn, out_index[at + 1u], out_index[at + 2u] - out_index[at + 1u]);
}

/* Makes the next turn's ranges of what this one's lead to. */
FUNCTION void run_ahead(CONTEXT, uint turn, uint ranges)
{
    const uint level = plan.level + turn + 1u;
    for (uint place = invocation_id(); place < ranges % ONE_RANGE; place += WIDTH) {
        const uint vertex = target_at(PASS_CONTEXT, turn, ranges, place);
        /* Before they are known to be needed, so that they arrive with the atomic's answer. */
        const uint first = out_index[vertex], end = out_index[vertex + 1u];
        if (atomic_minimum(levels[vertex], level) > level &&
            !add_range(PASS_CONTEXT, turn + 1u, first, min(end - first, AHEAD_ARCS * WIDTH + 1u)))
            atomic_maximum(counters[CROWDED + (turn + 1u) % 2u], 1u);
    }
}

/* In three loops, so that an invocation waits for several loads, and then atomics, at once. */
FUNCTION void push_last_level(CONTEXT, uint turn, uint ranges)
{
    const uint level = plan.level + plan.span, arcs = ranges % ONE_RANGE;
    for (uint done = 0u; done < arcs; done += ROUND_ARCS * WIDTH) {
        const uint first = done + invocation_id();
        uint vertices[ROUND_ARCS], earlier[ROUND_ARCS];
        UNROLL
        for (uint i = 0u; i < ROUND_ARCS; i++) {
            vertices[i] = 0u;
            if (first + i * WIDTH < arcs)
                vertices[i] = target_at(PASS_CONTEXT, turn, ranges, first + i * WIDTH);
        }
        UNROLL
        for (uint i = 0u; i < ROUND_ARCS; i++) {
            earlier[i] = 0u;
            if (first + i * WIDTH < arcs)
                earlier[i] = atomic_minimum(levels[vertices[i]], level);
        }
        UNROLL
        for (uint i = 0u; i < ROUND_ARCS; i++)
            if (earlier[i] > level)
                gather(PASS_CONTEXT, vertices[i]);
        enqueue_gathered(PASS_CONTEXT);
    }
}

/* A work-group takes its share of the queue in chunks, and then every so many-th piece. A step that
 * runs ahead has only one chunk. */
FUNCTION void push(CONTEXT)
{
    const uint self = invocation_id(), groups = parameters.work_groups;
    const uint share = divide_up(plan.count, groups);
    const uint first = min(work_group_id() * share, plan.count),
               end = min(first + share, plan.count);
    const uint queue_chunks = divide_up(end - first, WIDTH);
    const uint pieces = plan.may_have_hubs != 0u ? parameters.out_pieces : 0u;
    const uint chunks = uniform_value(queue_chunks + divide_up(pieces, groups * WIDTH));
    const uint span = uniform_value(plan.span);

    for (uint chunk = 0u; chunk < chunks; chunk++) {
        const uint position = first + chunk * WIDTH + self;
        const uint piece = ((chunk - queue_chunks) * WIDTH + self) * groups + work_group_id();
        if (position < end)
            add_queued_vertex(PASS_CONTEXT, chunk, position);
        else if (chunk >= queue_chunks && piece < pieces)
            add_piece(PASS_CONTEXT, chunk, piece);

        uint turn = chunk, ranges = take_ranges(PASS_CONTEXT, turn);
        while (turn + 1u < span && ranges != 0u) {
            run_ahead(PASS_CONTEXT, turn, ranges);
            turn++;
            ranges = take_ranges(PASS_CONTEXT, turn);
            if (uniform_value(counters[CROWDED + turn % 2u]) != 0u) {
                ranges = 0u;
                if (self == 0u)
                    atomic_maximum(frontiers[plan.next].shortfall, plan.span - turn);
            }
        }
        push_last_level(PASS_CONTEXT, turn, ranges);
    }
}
