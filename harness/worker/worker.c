#include "harness/worker/worker.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "harness/worker/process_team.h"
#include "harness/worker/protocol.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/process.h"

struct worker {
    struct worker_setup setup;
    struct process process;
    struct process_team *team; /* in its place, for several devices together */
    const void *answer;
    struct exchange *exchange;
    size_t exchange_size;
    struct worker_facts facts;
};

struct worker *worker_create(const struct worker_setup *setup, struct error *error)
{
    struct worker *worker = allocate(1, sizeof *worker, error);
    if (!worker)
        return NULL;
    worker->setup = *setup;
    worker->exchange_size = sizeof(struct exchange) + answer_bytes(setup->input);
    worker->exchange = mmap(NULL, worker->exchange_size, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (worker->exchange != MAP_FAILED)
        return worker;
    error_set(error, ERROR_FAILED, "cannot share memory with a worker: %s", strerror(errno));
    free(worker);
    return NULL;
}

void worker_destroy(struct worker *worker)
{
    if (!worker)
        return;
    process_team_close(worker->team);
    process_stop(&worker->process, CLOSING_S);
    munmap(worker->exchange, worker->exchange_size);
    free(worker);
}

static bool await_reply(struct worker *worker, struct error *error)
{
    struct reply reply;
    if (!process_receive(&worker->process, &reply, sizeof reply, worker->setup.timeout_s, error)) {
        worker->facts.failure = worker->process.timed_out ? STATUS_TIMEOUT : STATUS_CRASHED;
        return false;
    }
    worker->facts.peak_memory_bytes = reply.peak_memory_bytes;
    if (reply.succeeded)
        return true;

    *error = worker->exchange->error;
    worker->facts.failure = error->kind == ERROR_UNSUPPORTED ? STATUS_UNSUPPORTED : STATUS_ERROR;
    if (reply.is_spent)
        process_stop(&worker->process, 0);
    return false;
}

static bool start_process(struct worker *worker, struct error *error)
{
    struct serve_context context = {&worker->setup, worker->exchange};
    worker->answer = worker->exchange->answer;
    if (process_start(&worker->process, serve, &context, error) && await_reply(worker, error))
        return true;
    process_stop(&worker->process, 0);
    error_prefix(error, "setting up the device");
    return false;
}

static bool end_team(struct worker *worker)
{
    worker->facts.failure =
        process_team_has_timed_out(worker->team) ? STATUS_TIMEOUT : STATUS_ERROR;
    process_team_close(worker->team);
    worker->team = NULL;
    return false;
}

static bool start_team(struct worker *worker, struct error *error)
{
    const struct worker_setup *setup = &worker->setup;
    worker->team = process_team_open(
        &(struct process_team_setup){setup->target, setup->input, setup->caps, .is_timed = true},
        error);
    return (worker->team && process_team_start(worker->team, setup->timeout_s, error)) ||
           end_team(worker);
}

bool worker_start(struct worker *worker, struct error *error)
{
    if (worker->process.pid || worker->team)
        return true;

    const double start_s = now_s();
    worker->facts.failure = STATUS_ERROR;
    if (!(worker->setup.target->members ? start_team : start_process)(worker, error))
        return false;
    worker->facts.starts++;
    worker->facts.load_s = now_s() - start_s;
    return true;
}

static bool ask_team(struct worker *worker, const struct request *request, struct error *error)
{
    worker->facts.failure = STATUS_UNSUPPORTED;
    if (request->kind != REQUEST_RUN)
        return fail_unsupported(error, "each device works in a process of its own");

    struct team_result found;
    const double start_s = now_s();
    if (!process_team_submit(worker->team, request->task, &request->settings,
                             worker->setup.timeout_s, error))
        return end_team(worker);
    const double configure_s = now_s() - start_s;
    if (!process_team_collect(worker->team, &found, error))
        return end_team(worker);

    struct run_result *result = &worker->exchange->run;
    *result = (struct run_result){*found.settings,
                                  configure_s,
                                  found.wall_s,
                                  NAN,
                                  NAN,
                                  found.report,
                                  .sensors = {.clock_mhz = NAN, .temperature_c = NAN}};
    worker->answer = found.answer;
    answer_hash(worker->setup.input, found.answer, result->hash);
    return true;
}

static bool ask(struct worker *worker, enum request_kind kind, const struct settings *settings,
                const struct task *task, struct error *error)
{
    if (!worker_start(worker, error))
        return false;
    const struct request request = {kind, *settings, task};
    if (worker->team)
        return ask_team(worker, &request, error);
    /* If the worker is gone, waiting for its reply finds out why. */
    socket_send(worker->process.socket, &request, sizeof request);
    return await_reply(worker, error);
}

bool worker_configure(struct worker *worker, const struct settings *settings,
                      const struct task *task, struct error *error)
{
    return ask(worker, REQUEST_CONFIGURE, settings, task, error);
}

bool worker_run(struct worker *worker, const struct settings *settings, const struct task *task,
                struct run_result *result, struct error *error)
{
    if (!ask(worker, REQUEST_RUN, settings, task, error))
        return false;
    *result = worker->exchange->run;
    return true;
}

const void *worker_answer(const struct worker *worker)
{
    return worker->answer;
}

bool worker_count_events(struct worker *worker, const struct settings *settings,
                         const struct task *task, struct counter_values *values,
                         struct error *error)
{
    if (!ask(worker, REQUEST_COUNTERS, settings, task, error))
        return false;
    *values = worker->exchange->counters;
    return true;
}

bool worker_measure_power(struct worker *worker, const struct settings *settings,
                          const struct task *task, double *watts, struct error *error)
{
    if (!ask(worker, REQUEST_POWER, settings, task, error))
        return false;
    *watts = worker->exchange->watts;
    return true;
}

bool worker_measure_ceiling(struct worker *worker, const struct settings *settings,
                            const struct task *task, double *rate, struct error *error)
{
    if (!ask(worker, REQUEST_CEILING, settings, task, error))
        return false;
    *rate = worker->exchange->ceiling_rate;
    return true;
}

void worker_set_timeout(struct worker *worker, double timeout_s)
{
    worker->setup.timeout_s = timeout_s;
}

struct worker_facts worker_facts(const struct worker *worker)
{
    return worker->facts;
}
