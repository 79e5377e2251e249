/* What the harness adds to a search, measured on a solver that does nothing: `make
 * bench-overhead`. Every sample takes the whole path of a sweep: request, worker, checksum,
 * verifier and reply. */
#include <stdlib.h>

#include "harness/measure/trial.h"
#include "support/basics.h"

static void *load_null(void *device, const struct input *input, struct error *error)
{
    (void)device, (void)input, (void)error;
    return malloc(1);
}

static bool configure_null(void *state, const struct task *task, struct settings *settings,
                           struct error *error)
{
    (void)state, (void)settings, (void)task, (void)error;
    return true;
}

static bool run_null(void *state, const struct task *task, void *answer, struct run_report *report,
                     struct error *error)
{
    (void)state, (void)task, (void)report, (void)error;
    *(uint32_t *)answer = 0;
    return true;
}

static bool verify_null(struct audit *audit, struct error *error)
{
    (void)audit, (void)error;
    return true;
}

static const struct solver solver = {
    .load = load_null, .configure = configure_null, .run = run_null, .close = free};
static const struct workload workload = {.is_exact = true, .verify = verify_null};

static bool measure(struct trial *trial, struct error *error)
{
    static double round_trips_s[SAMPLES_MAX];
    if (!trial_rehearse(trial, error))
        return false;
    for (size_t i = 0; i < SAMPLES_MAX; i++) {
        const double start_s = now_s();
        if (!trial_sample(trial, error))
            return false;
        round_trips_s[i] = now_s() - start_s;
    }
    if (trial->status != STATUS_OK)
        return fail(error, "%s", trial->reason);
    printf("Medians of %d samples of a run that does nothing\n", SAMPLES_MAX);
    printf("  inside the timed region  %6.2f us\n", 1e6 * trial_wall_s(trial).median);
    printf("  from sample to sample    %6.2f us\n", 1e6 * median_of(round_trips_s, SAMPLES_MAX));
    return true;
}

int main(void)
{
    static const struct backend backend = {.name = "null"};
    static const struct device device = {.backend = &backend, .info.type = "cpu"};
    static const struct target target = {&device, &workload, .solver = &solver};
    struct task task;
    const struct input input = {&workload, .answer_words = 1, .tasks = &task, .task_count = 1};
    task = (struct task){.input = &input};

    struct error error;
    struct verifier verifier = {0};
    const struct worker_setup setup = {&target, &input, .read_sensors = true};
    struct runner runner = {&target, &input, worker_create(&setup, &error), .verifier = &verifier};
    struct trial trial = {&runner, .task = &task};
    const bool ok = runner.worker && measure(&trial, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    trial_free(&trial);
    verifier_free(&verifier);
    worker_destroy(runner.worker);
    return !ok;
}
