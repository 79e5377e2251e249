/* The host submits batches of dispatches, and learns between them how far the device has come. It
 * steps in only to take rows away, to give the lists more room, or to report a run that blew up. */
#include <stdlib.h>
#include <string.h>

#include "kernels/md/gpu/state.h"
#include "support/memory.h"

enum {
    USUAL_LIST_STEPS = 9, /* that lists are taken to last, until the run has shown how long */
    LIST_GROWTH = 4,      /* lists that overflow get one part in so many to spare */
    PROBE_FILLING = 8,    /* times the device's resident lanes */
    PROBE_ROUNDS = 4,
};

static const double SPLIT_PAIRS = 2e9; /* under a second on the slowest of GPUs */

static void record_dispatches(const struct simulator *simulator, struct recording *recording,
                              uint32_t count, uint32_t groups)
{
    const struct simulation *simulation = simulator->simulation;
    const double pairs = simulation->start.count *
                         (1 + mean_neighbours(&simulation->start, simulation->cutoff + GPU_SKIN));
    const uint32_t split_every = (uint32_t)ceil(SPLIT_PAIRS / pairs);
    struct view bindings[BOUND_BUFFERS];
    for (enum md_buffer buffer = 0; buffer < BOUND_BUFFERS; buffer++)
        bindings[buffer] = view_of(simulator, buffer, 0);
    struct md_parameters parameters = simulator->parameters;
    recording_clear(recording);
    for (uint32_t i = 0; i < count; i++) {
        parameters.parity = i % 2;
        recording_dispatch(recording, simulator->program, groups, bindings, &parameters);
        if ((i + 1) % split_every == 0)
            recording_split(recording);
    }
}

static void record_restart(struct simulator *simulator)
{
    const size_t bytes = simulator->parameters.count * quad_bytes(simulator->simulation);
    struct recording *restart = &simulator->runs->restart;
    recording_clear(restart);
    recording_copy(restart, view_of(simulator, BUFFER_SITES, 0),
                   view_of(simulator, BUFFER_FIRST_SITES, 0), bytes);
    recording_copy(restart, view_of(simulator, BUFFER_VELOCITIES, 0),
                   view_of(simulator, BUFFER_FIRST_VELOCITIES, 0), bytes);
    static const enum md_buffer cleared[] = {BUFFER_INDICES, BUFFER_PLACES, BUFFER_VECTORS};
    for (size_t i = 0; i < COUNT_OF(cleared); i++)
        recording_fill(restart, view_of(simulator, cleared[i], 0), 0,
                       simulator->buffers[cleared[i]].bytes);
}

/* About how many dispatches lead from a state through a step. */
static double dispatches_until(const struct simulator *simulator, const struct progress *state,
                               uint32_t step)
{
    const struct simulation *simulation = simulator->simulation;
    const double builds = (state->builds + 1.0) / (state->now + 2.0 * USUAL_LIST_STEPS);
    const double redraws = simulation->thermostat_every ? 1.0 / simulation->thermostat_every : 0;
    return (step + 1.0 - state->now) * (1 + (PHASE_STEP - PHASE_DRAW) * redraws +
                                        (has_cutoff(simulation) ? BUILD_DISPATCHES * builds : 0));
}

/* A dispatch that finds nothing left to do costs far less than a wait does. */
static int batch_for(double dispatches)
{
    int kind = 0;
    while (kind + 1 < BATCH_KINDS && SHORTEST_BATCH << (kind + 1) <= dispatches + SHORTEST_BATCH)
        kind++;
    return kind;
}

static struct runs *find_runs(struct simulator *simulator, struct error *error)
{
    struct runs *runs = simulator->kept_runs;
    while (runs &&
           memcmp(&runs->arrangement, &simulator->arrangement, sizeof runs->arrangement) != 0)
        runs = runs->next;
    if (runs || !(runs = allocate(1, sizeof *runs, error)))
        return runs;
    *runs = (struct runs){simulator->arrangement, .next = simulator->kept_runs};
    record_dispatches(simulator, &runs->first_build, BUILD_DISPATCHES, simulator->groups);
    for (int kind = 0; kind < BATCH_KINDS; kind++)
        record_dispatches(simulator, &runs->batches[kind], (uint32_t)SHORTEST_BATCH << kind,
                          simulator->groups);
    return simulator->kept_runs = runs;
}

bool prepare_runs(struct simulator *simulator, struct error *error)
{
    struct runs *runs = simulator->runs = find_runs(simulator, error);
    if (!runs)
        return false;
    record_restart(simulator);
    const double all =
        dispatches_until(simulator, &(struct progress){0}, simulator->parameters.steps);
    bool ok = compute_prepare(simulator->compute, &runs->first_build, error);
    for (int kind = 0; ok && kind <= batch_for(all); kind++)
        ok = compute_prepare(simulator->compute, &runs->batches[kind], error);
    return ok;
}

void free_runs(struct simulator *simulator)
{
    for (struct runs *runs = simulator->kept_runs, *next; runs; runs = next) {
        next = runs->next;
        recording_free(simulator->compute, &runs->restart);
        recording_free(simulator->compute, &runs->first_build);
        for (int kind = 0; kind < BATCH_KINDS; kind++)
            recording_free(simulator->compute, &runs->batches[kind]);
        free(runs);
    }
}

static bool write_state(struct simulator *simulator, struct progress state, struct error *error)
{
    state.capacity = simulator->capacity;
    const struct progress both[] = {state, state};
    return compute_write(simulator->compute, view_of(simulator, BUFFER_STATES, 0), both,
                         sizeof both, error);
}

/* Batches are of an even length, so the first state is the current one. Either may hold a signal.
 */
static bool read_state(struct simulator *simulator, struct progress *state, struct error *error)
{
    const struct progress *both = compute_read(
        simulator->compute, view_of(simulator, BUFFER_STATES, 0), 2 * sizeof *both, error);
    if (!both)
        return false;
    *state = both[0];
    state->stale_step = MAX(both[0].stale_step, both[1].stale_step);
    state->longest = MAX(both[0].longest, both[1].longest);
    state->culprit = MIN(both[0].culprit, both[1].culprit);
    return true;
}

static uint32_t rows_end(const struct simulator *simulator, uint32_t first_row)
{
    return MIN(first_row + simulator->parameters.slots, row_count(simulator->simulation));
}

static struct progress first_state(const struct simulator *simulator)
{
    return (struct progress){PHASE_DECIDE, .built_step = UINT32_MAX, .culprit = NO_PARTICLE,
                             .pause_step =
                                 step_of_row(simulator->simulation, rows_end(simulator, 0) - 1)};
}

bool restart_simulator(void *state, struct error *error)
{
    struct simulator *simulator = state;
    double device_s;
    return compute_run(simulator->compute, &simulator->runs->restart, &device_s, error) &&
           write_state(simulator, first_state(simulator), error);
}

static bool grow_lists(struct simulator *simulator, struct progress *state, struct error *error)
{
    if (state->longest == TOO_MANY_TURNS)
        return fail_unsupported(
            error,
            "step %u: a particle has more neighbours than the driver's limit of "
            "%u turns of a loop allows",
            state->now, simulator->compute->device.max_loop_turns);
    const uint32_t capacity = state->longest + state->longest / LIST_GROWTH;
    state->phase = PHASE_LIST;
    state->longest = 0;
    return reserve_lists(simulator, capacity, error) && write_state(simulator, *state, error);
}

/* Runs until the state's pause, and adds to the time on the device's clock. */
static bool run_leg(struct simulator *simulator, struct progress *state, double *device_s,
                    struct error *error)
{
    while (state->now <= state->pause_step) {
        const int kind = batch_for(dispatches_until(simulator, state, state->pause_step));
        const uint32_t before = state->now;
        double batch_s;
        if (!compute_run(simulator->compute, &simulator->runs->batches[kind], &batch_s, error) ||
            !read_state(simulator, state, error))
            return false;
        *device_s += batch_s;
        if (state->culprit < simulator->parameters.count)
            return fail_blown_up(simulator->simulation, state->now - 1, state->culprit, error);
        if (state->longest == 0 && state->now <= before)
            return fail(error, "the device makes no progress at step %u", before);
        if (state->longest > 0 && !grow_lists(simulator, state, error))
            return false;
    }
    return true;
}

/* Forces and integration are one dispatch. Lists are not timed apart from them either, but for the
 * first, which is taken to be typical. */
static void report_phases(struct run_report *report, double first_build_s, uint32_t builds)
{
    const double lists_s = MIN(report->kernel_s, first_build_s * builds);
    report->tallies[TALLY_LIST_BUILDS] = builds;
    report->tallies[TALLY_LISTS_S] = lists_s;
    report->tallies[TALLY_FORCES_S] = report->kernel_s - lists_s;
    report->tallies[TALLY_INTEGRATION_S] = NAN;
}

bool run_simulator(void *opaque, const struct task *task, void *answer, struct run_report *report,
                   struct error *error)
{
    struct simulator *simulator = opaque;
    struct compute *compute = simulator->compute;
    const struct simulation *simulation = simulation_of(task->input);
    const struct outcome outcome = outcome_of(simulation, answer);
    double first_build_s = compute->transfer_s = 0;
    if (has_cutoff(simulation) &&
        !compute_run(compute, &simulator->runs->first_build, &first_build_s, error))
        return false;
    report->kernel_s = first_build_s;

    struct progress state = first_state(simulator);
    for (uint32_t first = 0, end; first < row_count(simulation); first = end) {
        end = rows_end(simulator, first);
        state.phase = PHASE_DECIDE;
        state.pause_step = step_of_row(simulation, end - 1);
        if ((first > 0 && !write_state(simulator, state, error)) ||
            !run_leg(simulator, &state, &report->kernel_s, error) ||
            !download_rows(simulator, &outcome, first, end, error))
            return false;
    }
    report_phases(report, first_build_s, state.builds);
    report->transfer_s = compute->transfer_s;
    report->underfilled =
        2 * simulator->groups * simulator->arrangement.work_group < compute->device.resident_lanes;
    return true;
}

bool measure_pairs(void *state, double *rate, struct error *error)
{
    struct simulator *simulator = state;
    struct compute *compute = simulator->compute;
    const uint32_t work_group = simulator->arrangement.work_group;
    const uint32_t groups =
        MIN(DIVIDE_UP(PROBE_FILLING * compute->device.resident_lanes, work_group),
            compute->device.max_work_groups);
    struct recording recording = {0};
    record_dispatches(simulator, &recording, 2, groups);
    bool ok = restart_simulator(simulator, error) &&
              write_state(simulator, (struct progress){.phase = PHASE_PROBE}, error);
    double least_s = INFINITY;
    for (int round = 0; ok && round < PROBE_ROUNDS; round++) {
        const double start_s = now_s();
        double device_s = NAN;
        ok = compute_run(compute, &recording, &device_s, error);
        least_s = fmin(least_s, device_s > 0 ? device_s : now_s() - start_s);
    }
    recording_free(compute, &recording);
    const double pairs =
        2.0 * groups * work_group * MIN(simulator->parameters.count, PROBE_PARTNERS);
    *rate = rate_of_pairs(simulator->simulation, pairs / least_s);
    return ok;
}
