/* The inside of a worker: where a device's runs are timed. */
#include <math.h>
#include <string.h>
#include <sys/resource.h>

#include "harness/devices/allocation.h"
#include "harness/probes/contention.h"
#include "harness/worker/protocol.h"
#include "support/basics.h"
#include "support/process.h"

/* Reading sensors can take longer than a small task. */
static const double SENSOR_PERIOD_S = 0.025;

/* So can looking for contention, which is left out after a run shorter than this. */
static const double CONTENTION_WORTH_S = 50e-6;

struct server {
    const struct backend *backend;
    const struct solver *solver;
    struct exchange *exchange;
    void *device, *state;
    const struct task *task;
    bool run_failed;

    struct counters *counters;
    struct sensors *sensors;
    struct sensor_state sensor_state;
    double sensors_read_at_s;
    bool is_on_cpu;
};

static bool open_server(struct server *server, const struct worker_setup *setup,
                        struct error *error)
{
    const struct device *device = setup->target->device;

    allocation_limit_drivers();
    if (setup->counters && !(server->counters = counters_open(
                                 setup->counters->values, setup->counters->count, "/sys", error)))
        return false;
    if (setup->read_sensors && !(server->sensors = sensors_open(&device->info, "/sys", error)))
        return false;
    if (server->backend->open && !(server->device = server->backend->open(
                                       device->driver, device->index, &setup->caps, error)))
        return false;
    if (setup->dump_folder)
        server->backend->dump_programs(server->device, setup->dump_folder);
    return !server->solver->load ||
           (server->state = server->solver->load(server->device, setup->input, error));
}

static void close_server(struct server *server)
{
    if (server->state)
        server->solver->close(server->state);
    if (server->device && server->backend->close)
        server->backend->close(server->device);
    if (server->sensors)
        sensors_close(server->sensors);
    if (server->counters)
        counters_close(server->counters);
}

static bool reset(struct server *server, struct error *error)
{
    server->exchange->run.report = (struct run_report){.kernel_s = NAN, .transfer_s = NAN};
    server->run_failed = server->solver->reset && !server->solver->reset(server->state, error);
    return !server->run_failed;
}

static bool run(struct server *server, struct error *error)
{
    struct exchange *exchange = server->exchange;
    server->run_failed = !server->solver->run(server->state, server->task, exchange->answer,
                                              &exchange->run.report, error);
    return !server->run_failed;
}

/* For the passes that are not timed. */
static bool reset_and_run(void *server, struct error *error)
{
    return reset(server, error) && run(server, error);
}

static struct sensor_state read_sensors(struct server *server)
{
    if (server->sensors && now_s() - server->sensors_read_at_s >= SENSOR_PERIOD_S) {
        server->sensor_state = sensors_read(server->sensors);
        server->sensors_read_at_s = now_s();
    }
    return server->sensor_state;
}

static bool time_run(struct server *server, struct error *error)
{
    struct run_result *result = &server->exchange->run;
    const struct input *input = server->task->input;
    /* So that a solver cannot pass by leaving the last answer in place. */
    memset(server->exchange->answer, 0xff, answer_bytes(input));
    if (!reset(server, error))
        return false;

    const bool watches = server->is_on_cpu && result->wall_s > CONTENTION_WORTH_S;
    const double waited_s = watches ? contention_waited_s() : NAN;
    const double start_s = now_s();
    if (!run(server, error))
        return false;
    result->wall_s = now_s() - start_s;
    result->waited_s = watches ? contention_waited_s() - waited_s : NAN;
    if (result->waited_s < 0) /* a thread has ended, and its total with it */
        result->waited_s = NAN;
    result->probe_s = watches ? contention_probe_s() : NAN;

    result->sensors = read_sensors(server);
    answer_hash(input, server->exchange->answer, result->hash);
    return true;
}

static bool measure_power(struct server *server, struct error *error)
{
    const char *missing =
        server->sensors ? sensors_energy_missing(server->sensors) : "sensors were not asked for";
    if (missing)
        return fail_unsupported(error, "%s", missing);
    if (!sensors_measure_power(server->sensors, reset_and_run, server, &server->exchange->watts,
                               error))
        return false;
    return server->exchange->watts > 0 || fail_unsupported(error, "the sensor gave no reading");
}

static bool configure(struct server *server, const struct request *request, struct error *error)
{
    struct run_result *result = &server->exchange->run;
    server->task = request->task;
    result->settings = request->settings;

    const double start_s = now_s();
    const bool configured =
        server->solver->configure(server->state, server->task, &result->settings, error);
    result->configure_s = now_s() - start_s;
    return configured;
}

static bool answer(struct server *server, const struct request *request, struct error *error)
{
    struct exchange *exchange = server->exchange;
    if (!configure(server, request, error))
        return false;

    switch (request->kind) {
    case REQUEST_CONFIGURE:
        return true;
    case REQUEST_RUN:
        return time_run(server, error);
    case REQUEST_COUNTERS:
        if (!server->counters)
            return fail_unsupported(error, "counters were not asked for");
        return counters_measure(server->counters, reset_and_run, server, &exchange->counters,
                                error);
    case REQUEST_POWER:
        return measure_power(server, error);
    case REQUEST_CEILING:
        break;
    }
    if (!server->solver->measure_ceiling)
        return fail_unsupported(error, "this backend has no ceiling probe");
    return server->solver->measure_ceiling(server->state, &exchange->ceiling_rate, error);
}

static bool send_reply(int socket, const struct server *server, bool succeeded)
{
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    const bool was_refused =
        server->exchange->error.kind == ERROR_UNSUPPORTED && !server->run_failed;
    const struct reply reply = {succeeded, !succeeded && !was_refused,
                                (uint64_t)usage.ru_maxrss * 1024};
    return socket_send(socket, &reply, sizeof reply);
}

void serve(int socket, void *context)
{
    const struct serve_context *given = context;
    struct error *error = &given->exchange->error;
    struct server server = {
        .backend = given->setup->target->device->backend,
        .solver = given->setup->target->solver,
        .exchange = given->exchange,
        .is_on_cpu = !device_is_accelerator(given->setup->target->device),
        .sensor_state = {.clock_mhz = NAN, .temperature_c = NAN},
    };

    struct request request;
    double last_wait_s = 0;
    bool succeeded = open_server(&server, given->setup, error);
    while (send_reply(socket, &server, succeeded) &&
           socket_next(socket, &request, sizeof request, &last_wait_s))
        succeeded = answer(&server, &request, error);
    close_server(&server);
}
