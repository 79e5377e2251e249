/* The one source of every engine. A file in engines/ defines ENGINE, LANES and IS_DOUBLE.
 *
 * With s = r^-6, a pair's virial is 48 s (s - 1/2), its force is that over r, and its potential is
 * 4 s (s - 1). */
#include "kernels/md/cpu/engine.h"
#include "kernels/md/cpu/lanes.h"
#include "support/memory.h"

struct cluster {
    coordinates at[3];
    reals cutoffs_squared; /* 0 where the last cluster has no particle */
};
_Static_assert(sizeof(struct cluster) <= (size_t)LANES * PACKED_BYTES_MAX, "the scene has room");
_Static_assert(CANDIDATE_RUNS_MAX / RUNS_MAX >= LANES, "each lane may be in a row of its own");

/* A particle, from which distances are measured. */
struct centre {
    coordinate at[3];
    real scales[3];
};

INLINE struct centre centre_at(const struct scene *scene, uint32_t particle)
{
    const coordinates *at = ((const struct cluster *)scene->clusters)[particle / LANES].at;
    const double *box = scene->simulation->start.box;
    return (struct centre){{LANE(at[0], particle % LANES), LANE(at[1], particle % LANES),
                            LANE(at[2], particle % LANES)},
                           {(real)(box[0] * COORDINATE_UNIT), (real)(box[1] * COORDINATE_UNIT),
                            (real)(box[2] * COORDINATE_UNIT)}};
}

INLINE reals apart(const struct centre *centre, const struct cluster *cluster, int axis)
{
    return separations(centre->at[axis], cluster->at[axis]) * centre->scales[axis];
}

static void pack(const struct scene *scene, const struct block *block)
{
    const real cutoff = (real)scene->simulation->cutoff;
    for (size_t first = block->first; first < block->end; first += LANES) {
        struct cluster *cluster = (struct cluster *)scene->clusters + first / LANES;
        coordinate at[3][LANES];
        real cutoffs_squared[LANES];
        for (int axis = 0; axis < 3; axis++)
            for (size_t lane = 0; lane < LANES; lane++)
                at[axis][lane] = coordinate_of(scene->places[axis][first + lane]);
        for (int lane = 0; lane < LANES; lane++)
            cutoffs_squared[lane] = lane < (int)(block->end - first) ? cutoff * cutoff : 0;
        memcpy(cluster->at, at, sizeof at);
        memcpy(&cluster->cutoffs_squared, cutoffs_squared, sizeof cutoffs_squared);
    }
}

/* Negative in each lane of `own` that some particle of the other cluster is within reach of. */
INLINE flags reached_lanes(const struct scene *scene, const struct cluster *own, uint32_t other,
                           real reach_squared)
{
    struct centre centre = centre_at(scene, other * LANES);
    const coordinates *at = ((const struct cluster *)scene->clusters)[other].at;
    flags signs = {0};
#pragma GCC unroll 16
    for (int lane = 0; lane < LANES; lane++) {
        for (int axis = 0; axis < 3; axis++)
            centre.at[axis] = LANE(at[axis], lane);
        const reals x = apart(&centre, own, 0), y = apart(&centre, own, 1),
                    z = apart(&centre, own, 2);
        signs |= SIGNS(x * x - reach_squared + y * y + z * z);
    }
    return signs;
}

/* Each lane's list first gets room for all candidates, and then they are moved together. */
static void list_cluster(const struct scene *scene, struct block *block, uint32_t own,
                         const struct candidates *candidates)
{
    const struct cluster cluster = ((const struct cluster *)scene->clusters)[own];
    const real reach_squared = (real)(scene->cells.grid.reach * scene->cells.grid.reach);
    size_t *bounds = &block->bounds[own * LANES - block->first];
    uint32_t *const room = block->entries + bounds[0];
    const size_t pitch = candidates->cluster_count;
    flags lengths = {0};
    for (size_t run = 0; run < candidates->run_count; run++)
        for (uint32_t other = candidates->runs[run].first, end = candidates->runs[run].end;
             other < end; other++) {
            if (other >= block->domain.first && other <= own)
                continue;
#pragma GCC unroll 16
            for (size_t lane = 0; lane < LANES; lane++)
                room[lane * pitch + (size_t)LANE(lengths, lane)] = other;
            lengths -=
                reached_lanes(scene, &cluster, other, reach_squared) >> (8 * sizeof(flag) - 1);
        }
    for (size_t lane = 0; lane < LANES; lane++) {
        const size_t length = (size_t)LANE(lengths, lane);
        memmove(block->entries + bounds[lane], room + lane * pitch, length * sizeof *room);
        bounds[lane + 1] = bounds[lane] + length;
    }
}

static bool list(const struct scene *scene, struct block *block, struct error *error)
{
    struct candidates candidates;
    for (uint32_t first = block->first; first < block->end; first += LANES) {
        find_candidates(&scene->cells, first / LANES, LANES, &candidates);
        if (!reserve(&block->entries, &block->capacity,
                     block->bounds[first - block->first] + LANES * candidates.cluster_count,
                     sizeof *block->entries, error))
            return false;
        list_cluster(scene, block, first / LANES, &candidates);
    }
    return true;
}

/* Of a force over -48. */
struct force_sums {
    reals x, y, z;
};

/* Of s and of s (s - 1/2). */
struct energy_sums {
    doubles sixths, virials;
};

/* A particle and a cluster. */
struct pairs {
    reals x, y, z;
    reals inverse; /* of the distance squared; 0 beyond the cut-off */
};

INLINE struct pairs pairs_with(const struct centre *centre, const struct cluster *cluster,
                               bool is_own)
{
    const reals x = apart(centre, cluster, 0), y = apart(centre, cluster, 1),
                z = apart(centre, cluster, 2);
    const reals squared = x * x + y * y + z * z;
    const reals inverse = KEEP_IF(squared < cluster->cutoffs_squared, 1 / squared);
    return (struct pairs){x, y, z, is_own ? KEEP_IF(squared > 0, inverse) : inverse};
}

/* Adds to the particle's forces and to the cluster's. `energies` may be NULL. */
INLINE void add_pairs(struct force_sums *forces, struct force_sums *reactions,
                      struct energy_sums *energies, struct pairs pairs, bool is_mutual)
{
    const reals fourth = pairs.inverse * pairs.inverse, sixth = fourth * pairs.inverse;
    const reals strength = fourth * fourth * (sixth - (real)0.5);
    forces->x += strength * pairs.x;
    forces->y += strength * pairs.y;
    forces->z += strength * pairs.z;
    if (is_mutual) {
        reactions->x -= strength * pairs.x;
        reactions->y -= strength * pairs.y;
        reactions->z -= strength * pairs.z;
    }
    if (energies) {
        const real ends = is_mutual ? 2 : 1;
        energies->sixths += CONVERT(ends * sixth, doubles);
        energies->virials += CONVERT(ends * sixth * (sixth - (real)0.5), doubles);
    }
}

/* A cluster's forces are added a turn after its division has begun, so that few instructions wait.
 * Without lists, the entries are the clusters themselves. */
INLINE struct force_sums pull_particle(const struct scene *scene, const struct block *block,
                                       uint32_t particle, struct energy_sums *energies,
                                       bool has_lists)
{
    const struct cluster *clusters = scene->clusters;
    struct force_sums *reactions = scene->reactions, forces = {0};
    const struct centre centre = centre_at(scene, particle);
    const struct span domain = block->domain;
    const uint32_t own = particle / LANES, *entries = block->entries;
    const size_t *bounds = &block->bounds[particle - block->first];
    const size_t end = has_lists ? bounds[1] : DIVIDE_UP(scene->simulation->start.count, LANES);

    struct pairs pending = pairs_with(&centre, &clusters[own], true);
    uint32_t last = own;
    for (size_t at = has_lists ? bounds[0] : 0; at < end; at++) {
        const uint32_t other = has_lists ? entries[at] : (uint32_t)at;
        if (!has_lists && other == domain.first) {
            at = own;
            continue;
        }
        const struct pairs next = pairs_with(&centre, &clusters[other], false);
        add_pairs(&forces, &reactions[last], energies, pending, last > own && last < domain.end);
        pending = next;
        last = other;
    }
    add_pairs(&forces, &reactions[last], energies, pending, last > own && last < domain.end);
    return forces;
}

/* Reactions go only to later clusters, so a particle has all of its own when its turn comes. */
INLINE void pull_block(const struct scene *scene, const struct block *block,
                       struct energy_sums *energies, bool has_lists)
{
    for (uint32_t first = block->first; first < block->end; first += LANES) {
        struct force_sums *felt = (struct force_sums *)scene->reactions + first / LANES;
        for (uint32_t i = first; i < MIN(first + LANES, block->end); i++) {
            const struct force_sums forces = pull_particle(scene, block, i, energies, has_lists);
            scene->forces[0][i] = -48 * (sum_of_lanes(forces.x) + LANE(felt->x, i - first));
            scene->forces[1][i] = -48 * (sum_of_lanes(forces.y) + LANE(felt->y, i - first));
            scene->forces[2][i] = -48 * (sum_of_lanes(forces.z) + LANE(felt->z, i - first));
        }
        *felt = (struct force_sums){0};
    }
}

static void pull(const struct scene *scene, struct block *block, bool measures)
{
    struct energy_sums energies = {0};
    if (measures)
        pull_block(scene, block, &energies, has_cutoff(scene->simulation));
    else if (has_cutoff(scene->simulation))
        pull_block(scene, block, NULL, true);
    else
        pull_block(scene, block, NULL, false);
    block->potential = block->virial = 0;
    for (int lane = 0; lane < LANES; lane++) { /* each pair counts at both ends */
        block->potential += 2 * LANE(energies.virials, lane) - LANE(energies.sixths, lane);
        block->virial += 24 * LANE(energies.virials, lane);
    }
}

const struct engine ENGINE = {LANES, pack, list, pull};
