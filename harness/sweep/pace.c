#include "harness/sweep/pace.h"

#include <math.h>

#include "support/basics.h"
#include "support/interrupt.h"
#include "support/random.h"

/* In the workload's unit, the rates that we assume until we know better: about the slowest of each
 * kind. A probe is a second's work at the first. */
static const double ASSUMED_CPU_RATE = 0.1, ASSUMED_ACCELERATOR_RATE = 10;

enum {
    OUTLOOK_SAMPLES = 512
};

void tally_add(struct tally *tally, double sum, size_t count)
{
    tally->sum += sum;
    tally->count += count;
}

double tally_mean(const struct tally *tally)
{
    return tally->count ? tally->sum / (double)tally->count : 0;
}

bool pace_knows(const struct pace *pace, const struct configuration *configuration)
{
    return pace->variant_rates[configuration->variant % RATES_KEPT] > 0;
}

void pace_learn_compiling(struct pace *pace, const struct configuration *configuration,
                          double seconds)
{
    tally_add(&pace->compiling[pace_knows(pace, configuration)], seconds, 1);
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
    if (trial->sample_count)
        tally_add(&pace->samples, (double)trial->sample_count, 1);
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
    return tally_mean(&pace->compiling[pace_knows(pace, configuration)]);
}

static double assumed_rate(const struct target *target)
{
    return target->workload->unit_work *
           (device_is_accelerator(target->device) ? ASSUMED_ACCELERATOR_RATE : ASSUMED_CPU_RATE);
}

bool pace_may_time_out(const struct configuration *configuration)
{
    return (double)configuration->task->work / assumed_rate(configuration->target) > TIMEOUT_BASE_S;
}

double pace_run_s(const struct pace *pace, const struct configuration *configuration)
{
    double rate = pace->variant_rates[configuration->variant % RATES_KEPT];
    if (rate == 0)
        rate = pace->latest_rate;
    if (rate == 0)
        rate = assumed_rate(configuration->target);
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
    struct random random = {0};
    int batch = 0;
    /* One of each group of neighbours speaks for it: by lot, since settings recur in a cycle. */
    const size_t group_size = DIVIDE_UP(count, OUTLOOK_SAMPLES);
    for (size_t first = 0; first < count; first += group_size) {
        const struct configuration *group = &configurations[first];
        const size_t size = MIN(group_size, count - first);
        const struct configuration *sample = &group[random_next(&random) % size];
        const double cost_s = pace_cost_s(pace, sample);
        const double room_s = sample->limit_s - pace->spent_s - outlook.cost_s;
        if (cost_s > room_s)
            continue;
        const size_t fitting =
            (double)size * cost_s <= room_s ? size : MAX((size_t)(room_s / cost_s), 1);
        const int last_batch = group[fitting - 1].batch;
        outlook.cost_s += (double)fitting * cost_s;
        outlook.count += fitting;
        /* A shard's batches have gaps between their numbers. */
        outlook.batches +=
            MIN((size_t)(last_batch - group->batch) + (group->batch != batch), fitting);
        batch = last_batch;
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
    const double samples = pace->samples.count ? tally_mean(&pace->samples) : ROUNDS_MAX;
    const double least_runs = 1 + pace_further_runs(pace);
    const double likely_s = least_s * (least_runs + samples - SAMPLES_MIN) / least_runs;
    return MAX(least_s, MIN(budget_left_s, likely_s));
}
