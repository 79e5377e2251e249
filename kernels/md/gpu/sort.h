/* A counting sort by cell. Within a cell the particles keep their order, so that a run gives the
 * same bits each time. workloads/md/cells.h describes the grid. */

FUNCTION uint cell_along(coordinate at, uint divisions, uint cells)
{
    return (coarse_place(at) * divisions >> 20) % cells;
}

FUNCTION uint cell_of(PARAMETERS parameters, site at)
{
    const uint x = cell_along(at.x, parameters.divisions_x, parameters.cells_x);
    const uint y = cell_along(at.y, parameters.divisions_y, parameters.cells_y);
    const uint z = cell_along(at.z, parameters.divisions_z, parameters.cells_z);
    return (z * parameters.cells_y + y) * parameters.cells_x + x;
}

/* The phases that give each particle an invocation. */
FUNCTION bool sorts_particles(uint phase)
{
    return phase == PHASE_COUNT || phase == PHASE_SCATTER || phase == PHASE_GATHER;
}

FUNCTION void sort_particle(PARAMETERS parameters, progress state, GLOBAL_ARRAY(site, sites),
                            GLOBAL_ARRAY(real4, velocities), GLOBAL_ARRAY(uint, indices))
{
    const uint particle = global_id();
    const site at = sites[sites_at(state) + particle];
    const uint cell = cell_of(parameters, at);
    if (state.phase == PHASE_COUNT) {
        indices[ranks_at() + particle] = atomic_addition(indices[populations_at() + cell], 1u);
    } else if (state.phase == PHASE_SCATTER) {
        indices[order_at() + indices[starts_at() + cell] + indices[ranks_at() + particle]] =
            particle;
    } else {
        const uint first = indices[starts_at() + cell], end = indices[starts_at() + cell + 1u];
        uint to = first;
        for (uint i = first; i < end; i++)
            to += indices[order_at() + i] < particle ? 1u : 0u;
        sites[next_sites_at(state) + to] = at;
        sites[anchors_at() + to] = at;
        velocities[parameters.count - velocities_at(state) + to] =
            velocities[velocities_at(state) + particle];
    }
}

/* Leaves in `running` each invocation's value plus those of the ones before it. */
FUNCTION void scan_group(LOCAL_ARRAY(uint, running), uint value)
{
    const uint self = invocation_id();
    running[self] = value;
    local_barrier();
    for (uint gap = 1u; gap < CAST(uint, WORK_GROUP); gap *= 2u) {
        const uint earlier = self >= gap ? running[self - gap] : 0u;
        local_barrier();
        running[self] += earlier;
        local_barrier();
    }
}

/* PHASE_SCAN turns populations into starts within a work-group's cells, and clears them.
 * PHASE_OFFSET adds the totals of the work-groups before. */
FUNCTION void scan_cells(PARAMETERS parameters, uint phase, GLOBAL_ARRAY(uint, indices),
                         LOCAL_ARRAY(uint, running))
{
    const uint each =
        max((cell_count() + invocation_count() - 1u) / invocation_count(), CAST(uint, CELLS_EACH));
    const uint first = global_id() * each, end = min(first + each, cell_count());
    uint sum = 0u;
    if (phase == PHASE_SCAN) {
        for (uint cell = first; cell < end; cell++)
            sum += indices[populations_at() + cell];
    } else if (work_group_id() * CAST(uint, WORK_GROUP) * each < cell_count()) {
        for (uint group = invocation_id(); group < work_group_id(); group += CAST(uint, WORK_GROUP))
            sum += indices[group_totals_at() + group];
    }
    scan_group(PASS(running), sum);

    const uint total = running[WORK_GROUP - 1];
    uint start = running[invocation_id()] - sum;
    if (phase == PHASE_SCAN && invocation_id() == 0u)
        indices[group_totals_at() + work_group_id()] = total;
    for (uint cell = first; cell < end; cell++) {
        indices[starts_at() + cell] =
            phase == PHASE_SCAN ? start : indices[starts_at() + cell] + total;
        start += indices[populations_at() + cell];
        indices[populations_at() + cell] = 0u;
    }
}
