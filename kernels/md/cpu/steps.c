/* Velocity-Verlet. Where nothing looks at a step's velocities, its two half kicks are one. */
#include "kernels/md/cpu/ensemble.h"

enum {
    NOBODY = INT32_MAX
};

static struct moments total_moments(const struct ensemble *ensemble)
{
    struct moments total = {0};
    for (size_t i = 0; i < ensemble->block_count; i++) {
        total.squares += ensemble->blocks[i].moments.squares;
        for (int axis = 0; axis < 3; axis++)
            total.momentum[axis] += ensemble->blocks[i].moments.momentum[axis];
    }
    return total;
}

static void kick(struct ensemble *ensemble, double duration)
{
    FOR_EACH_BLOCK (ensemble)
        for (int axis = 0; axis < 3; axis++)
            for (size_t i = block->first; i < block->end; i++)
                ensemble->velocities[axis][i] += duration * ensemble->scene.forces[axis][i];
}

static void redraw(struct ensemble *ensemble, uint32_t step)
{
    const struct simulation *simulation = ensemble->scene.simulation;
    FOR_EACH_BLOCK (ensemble) {
        block->moments = (struct moments){0};
        for (uint32_t i = block->first; i < block->end; i++) {
            triple deviates;
            boltzmann_deviates(simulation->seed, step, ensemble->numbers[i], deviates);
            moments_add(&block->moments, deviates);
            for (int axis = 0; axis < 3; axis++)
                ensemble->velocities[axis][i] = deviates[axis];
        }
    }
    const struct moments total = total_moments(ensemble);
    const struct rescaling rescaling =
        boltzmann_rescaling(&total, simulation->start.count, simulation->temperature);
    FOR_EACH_BLOCK (ensemble)
        for (int axis = 0; axis < 3; axis++)
            for (size_t i = block->first; i < block->end; i++)
                ensemble->velocities[axis][i] =
                    (ensemble->velocities[axis][i] - rescaling.mean[axis]) * rescaling.factor;
}

#define TRIPLE_AT(arrays, index)                                                                   \
    ((triple){(arrays)[0][index], (arrays)[1][index], (arrays)[2][index]})

static void report_sample(const struct ensemble *ensemble, const struct outcome *outcome,
                          uint32_t step)
{
    const struct simulation *simulation = outcome->simulation;
    const uint32_t stride = sample_stride(simulation);
    FOR_EACH_BLOCK (ensemble)
        for (uint32_t i = block->first; i < block->end; i++) {
            const uint32_t number = ensemble->numbers[i];
            if (number % stride == 0 && step == simulation->early_step)
                outcome_set_place(outcome, number / stride, TRIPLE_AT(ensemble->scene.places, i));
            if (number % stride == 0 && step == simulation->steps)
                outcome_set_vector(outcome, number / stride, TRIPLE_AT(ensemble->scene.forces, i));
        }
}

static void report_row(struct ensemble *ensemble, const struct outcome *outcome, uint32_t step)
{
    const struct simulation *simulation = outcome->simulation;
    const uint32_t row = row_at(simulation, step);
    const bool has_frame = simulation->keeps_frames || step == simulation->steps;
    const size_t frame = frame_start(simulation, simulation->keeps_frames ? row : 0);
    FOR_EACH_BLOCK (ensemble) {
        block->moments = (struct moments){0};
        for (uint32_t i = block->first; i < block->end; i++) {
            const double *velocity = TRIPLE_AT(ensemble->velocities, i);
            moments_add(&block->moments, velocity);
            if (!has_frame)
                continue;
            const size_t index = frame + ensemble->numbers[i];
            outcome_set_place(outcome, index, TRIPLE_AT(ensemble->scene.places, i));
            outcome_set_vector(outcome, index, velocity);
        }
    }
    struct sums sums = {.kinetic = total_moments(ensemble).squares / 2};
    for (size_t i = 0; i < ensemble->block_count; i++) {
        sums.potential += ensemble->blocks[i].potential;
        sums.virial += ensemble->blocks[i].virial;
    }
    outcome->rows[row] = sums;
}

/* Squares, for each particle of a block. */
struct distances {
    double moved[BLOCK_PARTICLES];   /* in this step */
    double drifted[BLOCK_PARTICLES]; /* since the lists were built */
};

static void advance_axis(const struct ensemble *ensemble, const struct block *block, int axis,
                         double kick_duration, struct distances *restrict distances)
{
    const struct simulation *simulation = ensemble->scene.simulation;
    const double edge = simulation->start.box[axis], per_edge = 1 / edge;
    const double timestep = simulation->timestep;
    const double *forces = ensemble->scene.forces[axis] + block->first;
    const double *anchors = ensemble->anchors[axis] + block->first;
    double *places = ensemble->scene.places[axis] + block->first;
    double *velocities = ensemble->velocities[axis] + block->first;
    const size_t count = block->end - block->first;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        velocities[i] += kick_duration * forces[i];
        const double move = timestep * velocities[i], place = places[i] + move * per_edge;
        const double drift = NEAREST_IMAGE(place - anchors[i]) * edge;
        places[i] = NEAREST_IMAGE(place);
        distances->moved[i] += move * move;
        distances->drifted[i] += drift * drift;
    }
}

/* Kicks and moves every particle. Returns the lowest number of one that went too far, or NOBODY. */
static uint32_t advance(struct ensemble *ensemble, double kick_duration, bool *is_stale)
{
    const double longest = longest_move(ensemble->scene.simulation);
    uint32_t culprit = NOBODY;
    bool has_drifted = false;
    FOR_EACH_BLOCK (ensemble, reduction(min : culprit) reduction(|| : has_drifted)) {
        struct distances distances = {0};
        for (int axis = 0; axis < 3; axis++)
            advance_axis(ensemble, block, axis, kick_duration, &distances);
        for (uint32_t i = 0; i < block->end - block->first; i++) {
            has_drifted |= distances.drifted[i] > CPU_SKIN * CPU_SKIN / 4;
            if (!(distances.moved[i] <= longest * longest))
                culprit = MIN(culprit, ensemble->numbers[block->first + i]);
        }
        ensemble->engine->pack(&ensemble->scene, block);
    }
    *is_stale = has_drifted && has_cutoff(ensemble->scene.simulation);
    return culprit;
}

/* All of a step that follows its forces, and the start of the next. */
static bool integrate(struct ensemble *ensemble, const struct outcome *outcome, uint32_t step,
                      bool *is_stale, struct error *error)
{
    const struct simulation *simulation = outcome->simulation;
    const bool is_seen = has_row_at(simulation, step) || redraws_at(simulation, step);
    if (redraws_at(simulation, step))
        redraw(ensemble, step);
    else if (is_seen && step > 0)
        kick(ensemble, simulation->timestep / 2);
    if (has_row_at(simulation, step))
        report_row(ensemble, outcome, step);
    if (step == simulation->early_step || step == simulation->steps)
        report_sample(ensemble, outcome, step);
    if (simulation->steps == 0)
        return true;
    const uint32_t culprit = advance(ensemble, simulation->timestep / (is_seen ? 2 : 1), is_stale);
    return culprit == NOBODY || fail_blown_up(simulation, step, culprit, error);
}

static void end_phase(double *tally, double *since_s)
{
    const double end_s = now_s();
    *tally += end_s - *since_s;
    *since_s = end_s;
}

bool ensemble_run(struct ensemble *ensemble, const struct outcome *outcome,
                  struct run_report *report, struct error *error)
{
    const struct simulation *simulation = outcome->simulation;
    bool is_stale = has_cutoff(simulation);
    double since_s = now_s();
    for (uint32_t step = 0; step <= simulation->steps; step++) {
        if (is_stale) {
            if (!ensemble_rebuild(ensemble, error))
                return false;
            report->tallies[TALLY_LIST_BUILDS]++;
            end_phase(&report->tallies[TALLY_LISTS_S], &since_s);
        }
        ensemble_pull(ensemble, has_row_at(simulation, step));
        end_phase(&report->tallies[TALLY_FORCES_S], &since_s);
        if (!integrate(ensemble, outcome, step, &is_stale, error))
            return false;
        end_phase(&report->tallies[TALLY_INTEGRATION_S], &since_s);
    }
    return true;
}
