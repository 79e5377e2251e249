/* Who an invocation is, and where things lie in the buffers. */

#define MEMBERS CAST(uint, WORK_GROUP / LANES) /* particles of a work-group */
#define ZERO CAST(real, 0)
#define HALF CAST(real, 0.5f)
#define NOTHING make_real4(ZERO, ZERO, ZERO, ZERO)

#define group_count() ((parameters.count + MEMBERS - 1u) / MEMBERS)
#define invocation_count() (group_count() * CAST(uint, WORK_GROUP))
#define global_id() (work_group_id() * CAST(uint, WORK_GROUP) + invocation_id())

/* Neighbouring invocations have neighbouring particles, and read neighbouring sites. */
#define own_particle() (work_group_id() * MEMBERS + invocation_id() % MEMBERS)
#define own_lane() (invocation_id() / MEMBERS)

/* Sites change sides with each step and each build. After both sides come the anchors. */
#define sites_at(state) ((((state).now + (state).builds) & 1u) * parameters.count)
#define next_sites_at(state) (parameters.count - sites_at(state))
#define anchors_at() (2u * parameters.count)
#define velocities_at(state) (((state).builds & 1u) * parameters.count)

/* The parts of `indices`. The cells are followed by an empty one, which starts at the count. */
#define cell_count() (parameters.cells_x * parameters.cells_y * parameters.cells_z + 1u)
#define starts_at() 0u
#define populations_at() cell_count()
#define ranks_at() (2u * cell_count())
#define order_at() (ranks_at() + parameters.count)
#define lengths_at() (order_at() + parameters.count)
#define group_totals_at() (lengths_at() + invocation_count())

/* The three lengths from one site to another, and the square of the distance. */
FUNCTION real4 apart(site to, site from, real4 box)
{
    const real x = separation(to.x, from.x) * box.x, y = separation(to.y, from.y) * box.y,
               z = separation(to.z, from.z) * box.z;
    return make_real4(x, y, z, x * x + y * y + z * z);
}

FUNCTION real4 add_quads(real4 a, real4 b)
{
    return make_real4(a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w);
}

/* a + factor b, and the square of its length. */
FUNCTION real4 add_scaled(real4 a, real factor, real4 b)
{
    const real x = a.x + factor * b.x, y = a.y + factor * b.y, z = a.z + factor * b.z;
    return make_real4(x, y, z, x * x + y * y + z * z);
}
