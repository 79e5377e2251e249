#include "harness/sweep/pace.h"

#include <math.h>

#include "support/basics.h"
#include "support/interrupt.h"

/* In the workload's unit, the rates that we assume until we know better: about the slowest of each
 * kind. A probe is a second's work at the first. */
static const double ASSUMED_CPU_RATE = 0.1, ASSUMED_ACCELERATOR_RATE = 10;

bool pace_knows(const struct pace *pace, const struct configuration *configuration)
{
    return pace->variant_rates[configuration->variant % RATES_KEPT] > 0;
}

void pace_learn_compiling(struct pace *pace, const struct configuration *configuration,
                          double seconds)
{
    struct tally *tally = &pace->compiling[pace_knows(pace, configuration)];
    tally->seconds += seconds;
    tally->count++;
}

static void learn_rate(struct pace *pace, const struct configuration *configuration, double rate)
{
    pace->latest_rate = pace->variant_rates[configuration->variant % RATES_KEPT] = rate;
}

void pace_learn_speed(struct pace *pace, const struct configuration *configuration,
                      const struct trial *trial)
{
    if (trial->status != STATUS_OK)
        return;
    const double wall_s = trial->sample_count ? trial_wall_s(trial).median : trial->expected_s;
    learn_rate(pace, configuration, (double)configuration->task->work / wall_s);
}

static bool time_probe(struct pace *pace, const struct configuration *configuration,
                       const struct task *small, const struct plan_inputs *inputs,
                       struct error *error)
{
    const struct worker_setup setup =
        plan_worker_setup(inputs, configuration->target, small->input);
    struct worker *worker = worker_create(&setup, error);
    if (!worker)
        return false;
    /* Twice, because some drivers finish compiling during the first run. */
    struct run_result result;
    struct error ignored;
    for (int i = 0; i < 2 && worker_run(worker, &configuration->request, small, &result, &ignored);
         i++)
        learn_rate(pace, configuration, (double)small->work / result.wall_s);
    worker_destroy(worker);
    return interrupt_check(error);
}

bool pace_probe(struct pace *pace, const struct configuration *configuration,
                const struct plan_inputs *inputs, struct error *error)
{
    const struct workload *workload = configuration->target->workload;
    struct input *small = NULL;
    const bool ok = !workload->shrink ||
                    (workload->shrink(configuration->task, ASSUMED_CPU_RATE * workload->unit_work,
                                      &small, error) &&
                     (!small || time_probe(pace, configuration, small->tasks, inputs, error)));
    inputs_free(small);
    return ok;
}

double pace_compile_s(const struct pace *pace, const struct configuration *configuration)
{
    const struct tally *tally = &pace->compiling[pace_knows(pace, configuration)];
    return tally->count ? tally->seconds / (double)tally->count : 0;
}

double pace_run_s(const struct pace *pace, const struct configuration *configuration)
{
    double rate = pace->variant_rates[configuration->variant % RATES_KEPT];
    if (rate == 0)
        rate = pace->latest_rate;
    const struct target *target = configuration->target;
    if (rate == 0)
        rate =
            target->workload->unit_work *
            (device_is_accelerator(target->device) ? ASSUMED_ACCELERATOR_RATE : ASSUMED_CPU_RATE);
    return (double)configuration->task->work / rate;
}

double pace_further_runs(const struct pace *pace)
{
    const struct method *method = pace->method;
    return (double)(method->repeats ? method->repeats : SAMPLES_MIN) + (method->counters ? 1 : 0);
}

double pace_cost_s(const struct pace *pace, const struct configuration *configuration)
{
    return pace_compile_s(pace, configuration) +
           (1 + pace_further_runs(pace)) * pace_run_s(pace, configuration);
}

struct outlook pace_outlook(const struct pace *pace, const struct configuration *configurations,
                            size_t count)
{
    struct outlook outlook = {0};
    int batch = 0;
    for (size_t i = 0; i < count; i++) {
        const double cost_s = pace_cost_s(pace, &configurations[i]);
        if (pace->spent_s + outlook.cost_s + cost_s > configurations[i].limit_s)
            continue;
        outlook.cost_s += cost_s;
        outlook.batches += configurations[i].batch != batch;
        batch = configurations[i].batch;
    }
    return outlook;
}

double pace_time_left_s(const struct pace *pace, double least_s)
{
    const struct method *method = pace->method;
    const double budget_left_s = MAX(method->budget_s - pace->spent_s, 0);
    if (pace->latest_rate == 0) /* the assumed speeds are far too low to forecast with */
        return method->repeats ? MIN(least_s, budget_left_s) : budget_left_s;
    if (method->repeats)
        return least_s;
    return MAX(least_s, MIN(budget_left_s, least_s * ROUNDS_MAX / SAMPLES_MIN));
}
