/* A work-group gathers what it finds in the upper half of `list`, and then takes room in the next
 * queue with one global atomic. */

#define FOUND_LIST (4u * WIDTH)

FUNCTION void gather(CONTEXT, uint vertex)
{
    list[FOUND_LIST + atomic_addition(counters[FOUND], 1u)] = vertex;
}

/* Takes room for as many as FOUND counts, and gives that count. QUEUE_PLACE is then where the room
 * starts in `scratch`. A barrier must follow before anything more is found. */
FUNCTION uint take_room(CONTEXT)
{
    local_barrier();
    const uint count = counters[FOUND];
    if (invocation_id() == 0u && count > 0u)
        counters[QUEUE_PLACE] =
            plan.next_queue + atomic_addition(frontiers[plan.next].count, count);
    local_barrier();
    if (invocation_id() == 0u)
        counters[FOUND] = 0u;
    return count;
}

FUNCTION void enqueue_gathered(CONTEXT)
{
    const uint count = take_room(PASS_CONTEXT);
    for (uint i = invocation_id(); i < count; i += WIDTH) {
        const uint vertex = list[FOUND_LIST + i];
        scratch[counters[QUEUE_PLACE] + i] = vertex;
        if (parameters.out_pieces > 0u) {
            const uint degree = out_index[vertex + 1u] - out_index[vertex];
            if (degree > PIECE_ARCS)
                atomic_addition(counters[HUB_ARCS], degree);
        }
    }
    local_barrier();
}
