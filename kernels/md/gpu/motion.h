/* Velocity-Verlet and the thermostat, for a particle whose force is known. Between steps a velocity
 * is half a step ahead of the force that it has felt. */

FUNCTION bool redraws_at(PARAMETERS parameters, uint now)
{
    return parameters.thermostat_every > 0u && now > 0u &&
           now % max(parameters.thermostat_every, 1u) == 0u;
}

FUNCTION bool has_row_at(PARAMETERS parameters, uint now)
{
    return now % parameters.row_every == 0u || now == parameters.steps;
}

FUNCTION uint slot_at(PARAMETERS parameters, uint now)
{
    return (now + parameters.row_every - 1u) / parameters.row_every % parameters.slots;
}

/* A particle's deviates, and the sum of their squares. */
FUNCTION real4 draw_deviates(uint seed, uint now, uint number)
{
    real4 deviates = NOTHING;
    for (uint axis = 0u; axis < 3u; axis++) {
        const real deviate = normal_deviate(seed, now, number, axis);
        deviates = make_real4(deviates.y, deviates.z, deviate, deviates.w + deviate * deviate);
    }
    return deviates;
}

FUNCTION real4 rescaling_of(real4 moments, uint count, real wanted_squares)
{
    const real4 mean = add_scaled(NOTHING, CAST(real, 1) / CAST(real, count), moments);
    return make_real4(mean.x, mean.y, mean.z,
                      sqrt(wanted_squares / (moments.w - CAST(real, count) * mean.w)));
}

#define STORE_TRIPLE(array, index, quad)                                                           \
    array[3u * (index)] = quad.x, array[3u * (index) + 1u] = quad.y,                               \
               array[3u * (index) + 2u] = quad.z

/* As workloads/md/outcome.h lays them out, with a slot for each frame. */
FUNCTION void report_particle(PARAMETERS parameters, uint now, site at, real4 velocity, real4 force,
                              GLOBAL_ARRAY(coordinate, places), GLOBAL_ARRAY(real, vectors))
{
    const uint number = CAST(uint, at.w),
               stride = (parameters.count + SAMPLE_ROOM - 1u) / SAMPLE_ROOM;
    const bool keeps_frames = parameters.keeps_frames != 0u;
    if (now == parameters.early_step && number % stride == 0u)
        STORE_TRIPLE(places, number / stride, at);
    if (now == parameters.steps && number % stride == 0u)
        STORE_TRIPLE(vectors, number / stride, force);
    if (now == parameters.steps || (keeps_frames && has_row_at(parameters, now))) {
        const uint frame = keeps_frames ? slot_at(parameters, now) : 0u;
        STORE_TRIPLE(places, SAMPLE_ROOM + frame * parameters.count + number, at);
        STORE_TRIPLE(vectors, SAMPLE_ROOM + frame * parameters.count + number, velocity);
    }
}

/* At the step's end, with the square of its length. The thermostat has left deviates in its place.
 */
FUNCTION real4 velocity_at(PARAMETERS parameters, uint now, real4 stored, real4 force,
                           GLOBAL_ARRAY(real4, quads))
{
    if (!redraws_at(parameters, now))
        return add_scaled(stored, now > 0u ? HALF * quads[QUAD_MOTION].x : ZERO, force);
    const real4 rescaling = quads[QUAD_RESCALING];
    return add_scaled(NOTHING, rescaling.w, add_scaled(stored, CAST(real, -1), rescaling));
}

/* Starts the next step, and signals a particle that goes too far for the run or for the lists.
 * Returns its velocity. */
FUNCTION real4 move_particle(PARAMETERS parameters, progress state, real4 velocity, real4 force,
                             GLOBAL_ARRAY(progress, states), GLOBAL_ARRAY(site, sites),
                             GLOBAL_ARRAY(real4, quads))
{
    const uint self = own_particle(), written = 1u - parameters.parity;
    const real4 box = quads[QUAD_BOX], motion = quads[QUAD_MOTION];
    const real4 ahead = add_scaled(velocity, HALF * motion.x, force);
    const real4 move = add_scaled(NOTHING, motion.x, ahead);
    const site at = sites[sites_at(state) + self];
    if (move.w <= motion.y) {
        const site next = make_site(shifted(at.x, move.x / box.x), shifted(at.y, move.y / box.y),
                                    shifted(at.z, move.z / box.z), at.w);
        sites[next_sites_at(state) + self] = next;
        if (HAS_LISTS != 0 && apart(next, sites[anchors_at() + self], box).w > motion.z)
            states[written].stale_step = state.now + 1u;
    } else if (parameters.steps > 0u) {
        atomic_minimum(states[written].culprit, CAST(uint, at.w));
    }
    return ahead;
}
