/* Trajectories diverge, so this checks what cannot: the first steps, the last forces given the last
 * places, and what is conserved. */
#include <stdlib.h>

#include "support/memory.h"
#include "workloads/md/boltzmann.h"
#include "workloads/md/workload.h"

enum {
    FORCE_PAIRS = 30000000, /* about what checking the sample's forces may look at */
    DRIFT_PARTICLES_MIN = 2000,
};

static const double DRIFT_TEMPERATURE_MAX = 5;

static void expect(struct audit *audit, const char *subject, long long number, double actual,
                   double expected, double tolerance)
{
    if (!audit->fault[0] && !(fabs(actual - expected) <= tolerance))
        SET_TEXT(audit->fault, "%s %lld is %.12g, and should be within %.2g of %.12g", subject,
                 number, actual, tolerance, expected);
}

static void check_rows(struct audit *audit, const struct outcome *outcome)
{
    const struct simulation *simulation = outcome->simulation;
    for (uint32_t row = 0; row < row_count(simulation) && !audit->fault[0]; row++) {
        const struct thermo thermo = outcome_thermo(outcome, row);
        if (!isfinite(thermo.total + thermo.pressure))
            SET_TEXT(audit->fault, "the sums of step %u are not numbers", thermo.step);
        if (redraws_at(simulation, thermo.step))
            expect(audit, "the thermostat's temperature at step", thermo.step, thermo.temperature,
                   simulation->temperature,
                   10 * relative_tolerance(simulation) * simulation->temperature);
    }
}

static void check_early_run(struct audit *audit, const struct outcome *outcome,
                            const struct early_run *early)
{
    const struct simulation *simulation = outcome->simulation;
    const struct system *start = &simulation->start;
    const struct sums *first = outcome->rows, *right = &early->first_row;
    const double tolerance = early->energy_tolerance + 1e-30;
    expect(audit, "the potential at step", 0, first->potential, right->potential, tolerance);
    expect(audit, "the virial at step", 0, first->virial, right->virial, tolerance);
    expect(audit, "the kinetic energy at step", 0, first->kinetic, right->kinetic,
           100 * relative_tolerance(simulation) * right->kinetic + 1e-30);

    const uint32_t stride = sample_stride(simulation);
    for (uint32_t i = 0; i < start->count; i += stride) {
        triple place;
        outcome_place(outcome, i / stride, place);
        for (int axis = 0; axis < 3; axis++) {
            const double apart = place[axis] - early->places[i / stride][axis];
            expect(audit, "after the first steps, the misplacement of particle",
                   system_id(start, i), NEAREST_IMAGE(apart) * start->box[axis], 0,
                   early->place_tolerance);
        }
    }
}

/* A list that has gone stale or has overflowed shows here. */
static bool check_forces(struct audit *audit, const struct outcome *outcome, struct error *error)
{
    const struct simulation *simulation = outcome->simulation;
    const uint32_t count = simulation->start.count, stride = sample_stride(simulation);
    triple *places = allocate(count, sizeof *places, error);
    if (!places)
        return false;
    for (uint32_t i = 0; i < count; i++)
        outcome_place(outcome, frame_start(simulation, frame_count(simulation) - 1) + i, places[i]);

    const uint32_t thinning = DIVIDE_UP(count, FORCE_PAIRS / SAMPLE_MAX);
    for (uint32_t i = 0; i < count && !audit_is_over(audit); i += stride * thinning) {
        const struct interaction right = reference_interaction(simulation, places, i);
        triple force;
        outcome_vector(outcome, i / stride, force);
        for (int axis = 0; axis < 3; axis++)
            expect(audit, "the last force on particle", system_id(&simulation->start, i),
                   force[axis], right.force[axis], right.force_tolerance + 1e-30);
    }
    free(places);
    return true;
}

static void check_velocities(struct audit *audit, const struct outcome *outcome)
{
    const struct simulation *simulation = outcome->simulation;
    const uint32_t count = simulation->start.count, steps = simulation->steps;
    const bool is_redrawn = simulation->thermostat_every && simulation->thermostat_every <= steps;
    struct moments first = {0}, last = {0};
    for (uint32_t i = 0; i < count; i++) {
        triple velocity;
        outcome_vector(outcome, frame_start(simulation, frame_count(simulation) - 1) + i, velocity);
        moments_add(&last, velocity);
        moments_add(&first, simulation->start.velocities[i]);
    }
    const double relative = relative_tolerance(simulation);
    expect(audit, "the kinetic energy at step", steps,
           outcome->rows[row_count(simulation) - 1].kinetic, last.squares / 2,
           100 * relative * last.squares + 1e-30);
    const double speed = 1 + sqrt((first.squares + last.squares) / count);
    for (int axis = 0; axis < 3; axis++)
        expect(audit, "the mean velocity at step", steps, last.momentum[axis] / count,
               is_redrawn ? 0 : first.momentum[axis] / count, relative * speed * sqrt(steps + 1));
}

/* The potential jumps at the cut-off, and a long step is inexact, so the energy of a right run is
 * known to hold only near the benchmark's own conditions. */
static void check_drift(struct audit *audit, const struct outcome *outcome)
{
    const struct simulation *simulation = outcome->simulation;
    const double temperature = simulation->temperature;
    if (simulation->start.frames > 0 || simulation->start.count < DRIFT_PARTICLES_MIN ||
        simulation->thermostat_every || simulation->timestep > USUAL_TIMESTEP ||
        temperature > DRIFT_TEMPERATURE_MAX ||
        (has_cutoff(simulation) && simulation->cutoff != USUAL_CUTOFF))
        return;
    const struct thermo last = outcome_thermo(outcome, row_count(simulation) - 1);
    expect(audit, "the energy at step", last.step, last.total, outcome_thermo(outcome, 0).total,
           0.05 + 0.01 * temperature + 1e-6 * last.step * (1 + temperature * temperature));
}

bool md_verify(struct audit *audit, struct error *error)
{
    struct experiment *experiment = audit->task->input->data;
    const struct outcome outcome = outcome_of(&experiment->simulation, audit->answer);
    check_rows(audit, &outcome);
    check_velocities(audit, &outcome);
    check_drift(audit, &outcome);
    if (!check_forces(audit, &outcome, error))
        return false;
    if (!experiment->has_early_run && !audit_is_over(audit)) {
        if (!reference_run(&experiment->simulation, audit, &experiment->early_run, error))
            return false;
        experiment->has_early_run = !audit_is_over(audit);
    }
    if (experiment->has_early_run)
        check_early_run(audit, &outcome, &experiment->early_run);
    return true;
}
