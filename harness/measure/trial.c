#include "harness/measure/trial.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/interrupt.h"
#include "support/memory.h"

enum {
    FAILED_STARTS_MAX = 3,
    HANGS_FORGIVEN = 3,
};

/* Idle devices take some tens of milliseconds to raise their clocks. */
static const double COLD_WARM_UP_S = 0.1;
static const double STEADY_SHARE = 0.02;

void trial_end(struct trial *trial, enum status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trial->reason, sizeof trial->reason, format, arguments);
    va_end(arguments);
    trial->status = status;
}

void trial_free(struct trial *trial)
{
    free(trial->samples);
}

const struct settings *trial_settings(const struct trial *trial)
{
    return trial->starts ? &trial->latest.settings : &trial->request;
}

static bool start_runner(struct runner *runner, struct error *cause)
{
    if (runner->failed_starts < FAILED_STARTS_MAX) {
        if (worker_start(runner->worker, cause)) {
            runner->failed_starts = 0;
            return true;
        }
        runner->failed_starts++;
        runner->start_status = worker_facts(runner->worker).failure;
        SET_TEXT(runner->start_reason, "%s", cause->message);
    }
    return false;
}

double trial_timeout_s(const struct trial *trial)
{
    const double given_s = trial->runner->timeout_s;
    return given_s > 0 ? given_s : TIMEOUT_BASE_S + TIMEOUT_FACTOR * trial->expected_s;
}

static bool run(struct trial *trial, struct run_result *result)
{
    struct runner *runner = trial->runner;
    struct error cause;
    const double start_s = now_s();
    worker_set_timeout(runner->worker, trial_timeout_s(trial));
    if (!start_runner(runner, &cause))
        trial_end(trial, runner->start_status, "%s", runner->start_reason);
    else if (!worker_run(runner->worker, &trial->request, trial->task, result, &cause))
        trial_end(trial, worker_facts(runner->worker).failure, "%s", cause.message);

    if (trial->status == STATUS_OK)
        runner->hangs = 0;
    if (trial->status == STATUS_TIMEOUT && ++runner->hangs <= HANGS_FORGIVEN)
        runner->lost_s += now_s() - start_s;
    return trial->status == STATUS_OK;
}

bool trial_rehearse(struct trial *trial, struct error *error)
{
    struct runner *runner = trial->runner;
    struct run_result result = {0};
    if (trial->status != STATUS_OK || !run(trial, &result))
        return interrupt_check(error);

    char fault[REASON_SIZE];
    const double start_s = now_s();
    if (!verifier_check(runner->verifier, trial->task, worker_answer(runner->worker), result.hash,
                        fault, error))
        return false;
    const bool is_unverified = verifier_gave_up(runner->verifier, trial->task, result.hash);
    if (!is_unverified) /* or every further task would waste as much */
        runner->lost_s += now_s() - start_s;
    const struct workload *workload = runner->target->workload;
    if (workload->is_exact && trial->starts && strcmp(result.hash, trial->latest.hash) != 0)
        trial_end(trial, STATUS_WRONG, "%s%s%s",
                  workload_phrase(workload, "the {answers} changed between repeats").text,
                  fault[0] ? ": " : "", fault);
    else if (fault[0])
        trial_end(trial, is_unverified ? STATUS_SKIPPED : STATUS_WRONG, "%s", fault);

    if (!trial->starts)
        trial->compile_s = result.configure_s;
    trial->starts = worker_facts(runner->worker).starts;
    trial->latest = result;
    trial->expected_s = result.wall_s;
    return true;
}

bool trial_sample(struct trial *trial, struct error *error)
{
    unsigned starts_before;
    do {
        starts_before = trial->starts;
        if (!trial_rehearse(trial, error))
            return false;
        if (trial->status != STATUS_OK)
            return true;
    } while (trial->starts != starts_before);

    if (!reserve(&trial->samples, &trial->sample_capacity, trial->sample_count + 1,
                 sizeof *trial->samples, error))
        return false;
    const struct run_result *result = &trial->latest;
    trial->samples[trial->sample_count++] =
        (struct sample){result->wall_s,   result->report.kernel_s, result->report.transfer_s,
                        result->waited_s, result->probe_s,         result->sensors};
    return true;
}

/* A clock that is NAN, as on a device without sensors, does not rise. */
static bool is_rising(const struct run_result *before, const struct run_result *after)
{
    return after->wall_s < before->wall_s * (1 - STEADY_SHARE) ||
           after->sensors.clock_mhz > before->sensors.clock_mhz * (1 + STEADY_SHARE);
}

bool trial_warm_up(struct trial *trial, double limit_s, struct error *error)
{
    struct runner *runner = trial->runner;
    const double start_s = now_s();
    const double at_least_s = runner->warm_starts == trial->starts ? 0 : COLD_WARM_UP_S;
    runner->warm_starts = trial->starts;

    while (trial->status == STATUS_OK && now_s() - start_s + trial->expected_s < limit_s) {
        const struct run_result before = trial->latest;
        if (!trial_rehearse(trial, error))
            return false;
        if (!is_rising(&before, &trial->latest) && now_s() - start_s >= at_least_s)
            break;
    }
    return true;
}

/* Each pair of rounds starts one trial further on and runs forwards, then backwards: a steady
 * drift cancels, and no trial always follows the same other. */
bool trials_sample_round(struct trial *const *trials, size_t count, size_t round,
                         struct error *error)
{
    for (size_t i = 0; i < count; i++) {
        const size_t place = round % 2 ? count - 1 - i : i;
        if (!trial_sample(trials[(round / 2 + place) % count], error))
            return false;
    }
    return true;
}

struct interval trial_wall_s(const struct trial *trial)
{
    double seconds[SAMPLES_MAX];
    size_t count = 0;
    for (size_t i = 0; i < trial->sample_count && count < SAMPLES_MAX; i++)
        seconds[count++] = trial->samples[i].wall_s;
    return median_interval(seconds, count);
}

uint64_t trial_work(const struct trial *trial)
{
    return trial->task->work - trial->latest.report.work_left;
}

struct interval trial_rate(const struct trial *trial)
{
    return rate_interval(trial_wall_s(trial),
                         (double)trial_work(trial) / trial->task->input->workload->unit_work);
}

bool trial_is_settled(const struct trial *trial, double precision)
{
    const struct interval wall_s = trial_wall_s(trial);
    return trial->sample_count >= CONFIDENT_SAMPLES_MIN &&
           wall_s.low >= wall_s.median * (1 - precision) &&
           wall_s.high <= wall_s.median * (1 + precision);
}

void trial_review(struct trial *trial)
{
    if (trial->status != STATUS_OK || !trial->starts)
        return;
    if (verifier_retracts(trial->runner->verifier, trial->task, trial->latest.hash, trial->reason))
        trial->status = STATUS_WRONG;
}
