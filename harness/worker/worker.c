#include "harness/worker/worker.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "harness/worker/protocol.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/process.h"

/* For a healthy worker to close its device. */
static const double CLOSING_S = 3;

struct worker {
    struct worker_setup setup;
    struct process process;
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

bool worker_start(struct worker *worker, struct error *error)
{
    if (worker->process.pid)
        return true;

    const double start_s = now_s();
    struct serve_context context = {&worker->setup, worker->exchange};
    worker->facts.failure = STATUS_ERROR;
    if (!process_start(&worker->process, serve, &context, error) || !await_reply(worker, error)) {
        process_stop(&worker->process, 0);
        error_prefix(error, "setting up the device");
        return false;
    }
    worker->facts.starts++;
    worker->facts.load_s = now_s() - start_s;
    return true;
}

static bool send_request(struct worker *worker, enum request_kind kind,
                         const struct settings *settings, const struct task *task,
                         struct error *error)
{
    if (!worker_start(worker, error))
        return false;
    const struct request request = {kind, *settings, task};
    /* If the worker is gone, waiting for its reply finds out why. */
    socket_send(worker->process.socket, &request, sizeof request);
    return true;
}

static bool ask(struct worker *worker, enum request_kind kind, const struct settings *settings,
                const struct task *task, struct error *error)
{
    return send_request(worker, kind, settings, task, error) && await_reply(worker, error);
}

bool worker_foresee(struct worker *worker, const struct settings *settings, struct error *error)
{
    return !worker->setup.target->solver->foresee ||
           ask(worker, REQUEST_FORESEE, settings, NULL, error);
}

bool worker_configure(struct worker *worker, const struct settings *settings,
                      const struct task *task, struct error *error)
{
    return ask(worker, REQUEST_CONFIGURE, settings, task, error);
}

bool worker_run(struct worker *worker, const struct settings *settings, const struct task *task,
                struct run_result *result, struct error *error)
{
    return worker_submit(worker, settings, task, error) && worker_collect(worker, result, error);
}

bool worker_submit(struct worker *worker, const struct settings *settings, const struct task *task,
                   struct error *error)
{
    return send_request(worker, REQUEST_RUN, settings, task, error);
}

bool worker_collect(struct worker *worker, struct run_result *result, struct error *error)
{
    if (!await_reply(worker, error))
        return false;
    *result = worker->exchange->run;
    return true;
}

const void *worker_answer(const struct worker *worker)
{
    return worker->exchange->answer;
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
