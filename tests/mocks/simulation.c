#include "tests/mocks/simulation.h"

#include <math.h>
#include <stdlib.h>

#include "support/memory.h"

struct simulation simulation;

static const double UNIT_WORK = 1000;

static bool verify(struct audit *audit, struct error *error)
{
    (void)error;
    const double end_s = simulation.now_s + simulation.verifying_s;
    while (simulation.now_s < end_s && !audit_is_over(audit))
        simulation.now_s += 1;
    if (*(const uint32_t *)audit->answer >= 100)
        SET_TEXT(audit->fault, "too large");
    return true;
}

static bool shrink(const struct task *task, double work, struct input **inputs, struct error *error)
{
    struct input *input = input_add(inputs, task->input->workload, NULL, 1, error);
    if (input)
        input->tasks->work = (uint64_t)work;
    return input;
}

void simulation_start(const uint64_t *sizes)
{
    static const struct backend backend = {"simulated", .family = "simulated"};
    struct simulation *s = &simulation;
    *s = (struct simulation){
        .workload = {"simulated", .unit = "units/s", .unit_work = UNIT_WORK, .is_exact = true,
                     .free = free, .verify = verify, .shrink = shrink},
        .setup = {.agenda = {.items = {{&s->workload, .inputs = &s->input}}, .count = 1},
                  .targets = {.items = &s->target, .count = 1},
                  .method = {.precision = 0.01, .budget_s = 3600, .limit_s = 3600}},
        .now_s = 1,
        .device = {&backend, .info = {"Simulated", .type = "cpu"}},
        .target = {&s->device, &s->workload,
                   .kernels = {{{"portable",
                                 .choices = {{32, 64, 128, 256, 512, 1024}, {2, 4, 8, 16}}}},
                               1}},
        .input = {&s->workload, .dataset_id = "dataset", .answer_words = 1, .tasks = s->tasks},
    };
    for (size_t i = 0; sizes[i]; s->input.task_count = ++i) {
        s->tasks[i] =
            (struct task){&s->input, i, .size = sizes[i], .work = sizes[i] * (uint64_t)UNIT_WORK};
        SET_TEXT(s->tasks[i].id, "task %d", (int)i);
    }
}

double now_s(void)
{
    return simulation.now_s;
}

struct worker {
    uint32_t answer;
    struct settings compiled[512];
    size_t compiled_count;
};

struct worker *worker_create(const struct worker_setup *setup, struct error *error)
{
    (void)setup;
    return allocate(1, sizeof(struct worker), error);
}

void worker_destroy(struct worker *worker)
{
    free(worker);
}

static double compile(struct worker *worker, const struct settings *settings)
{
    for (size_t i = 0; i < worker->compiled_count; i++)
        if (settings_order(&worker->compiled[i], settings) == 0)
            return 0;
    worker->compiled[worker->compiled_count++] = *settings;
    return simulation.compile_s;
}

bool worker_run(struct worker *worker, const struct settings *settings, const struct task *task,
                struct run_result *result, struct error *error)
{
    *result = (struct run_result){*settings, .sensors = {NAN, NAN, false}};
    int *tunables = result->settings.tunables;
    tunables[TUNABLE_WORK_GROUP] = tunables[TUNABLE_WORK_GROUP] ? tunables[TUNABLE_WORK_GROUP] : 32;
    tunables[TUNABLE_LANES] = tunables[TUNABLE_LANES] ? tunables[TUNABLE_LANES] : 2;
    if (simulation.supports && !simulation.supports(&result->settings))
        return fail_unsupported(error, "the simulated device refuses it");

    result->configure_s = compile(worker, &result->settings);
    result->wall_s = (double)task->work / UNIT_WORK *
                     (simulation.slowness ? simulation.slowness(&result->settings) : 1);
    worker->answer = simulation.answer ? simulation.answer(&result->settings) : 0;
    answer_hash(&simulation.input, &worker->answer, result->hash);

    simulation.runs++;
    simulation.now_s += result->configure_s + result->wall_s + simulation.overhead_s;
    simulation.longest_run_s = fmax(simulation.longest_run_s, result->wall_s);
    return true;
}

const void *worker_answer(const struct worker *worker)
{
    return &worker->answer;
}

bool worker_start(struct worker *worker, struct error *error)
{
    (void)worker, (void)error;
    return true;
}

void worker_set_timeout(struct worker *worker, double timeout_s)
{
    (void)worker, (void)timeout_s;
}

struct worker_facts worker_facts(const struct worker *worker)
{
    (void)worker;
    return (struct worker_facts){.starts = 1, .failure = STATUS_UNSUPPORTED};
}

#define UNMEASURED(name, type, out)                                                                \
    bool name(struct worker *worker, const struct settings *settings, const struct task *task,     \
              type out, struct error *error)                                                       \
    {                                                                                              \
        (void)worker, (void)settings, (void)task, (void)(out);                                     \
        return fail_unsupported(error, "it is not simulated");                                     \
    }

UNMEASURED(worker_count_events, struct counter_values *, values)
UNMEASURED(worker_measure_power, double *, watts)
UNMEASURED(worker_measure_ceiling, double *, rate)
