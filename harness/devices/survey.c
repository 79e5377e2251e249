#include "harness/devices/survey.h"

#include <stdlib.h>

#include "harness/probes/sensors.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/process.h"

/* `body` sends one reply of `size` bytes. */
static bool ask_child(void (*body)(int socket, void *context), const void *context, void *reply,
                      size_t size, struct error *error)
{
    struct process process;
    if (!process_start(&process, body, (void *)context, error) ||
        !process_receive(&process, reply, size, DISCOVERY_TIMEOUT_S, error))
        return false;
    process_stop(&process, 0);
    return true;
}

static void try_energy(int socket, void *context)
{
    struct energy_support support = {0};
    struct error error;
    struct sensors *sensors = sensors_open(context, "/sys", &error);
    const char *missing = sensors ? sensors_energy_missing(sensors) : error.message;
    SET_TEXT(support.missing, "%s", or_empty(missing));
    if (sensors)
        sensors_close(sensors);
    socket_send(socket, &support, sizeof support);
}

static bool do_nothing(void *context, struct error *error)
{
    (void)context;
    (void)error;
    return true;
}

static struct counter_values no_counters(const struct error *cause)
{
    struct counter_values values = {.count = 1, .values[0].name = "PAPI"};
    SET_TEXT(values.values[0].reason, "%s", cause->message);
    return values;
}

/* Events are really counted, because PAPI lists some that the kernel then refuses. */
static void try_counters(int socket, void *context)
{
    const struct text_list *events = context;
    struct counter_values values;
    struct error error;
    struct counters *counters = counters_open(events->values, events->count, "/sys", &error);
    if (!counters || !counters_measure(counters, do_nothing, NULL, &values, &error))
        values = no_counters(&error);
    counters_close(counters);
    socket_send(socket, &values, sizeof values);
}

bool survey_take(struct survey *survey, const struct text_list *backend_names,
                 const struct text_list *events, struct error *error)
{
    *survey = (struct survey){0};
    const struct inventory *inventory = &survey->inventory;
    if (!counters_check_names(events->values, events->count, error) ||
        !inventory_discover(&survey->inventory, backend_names, DISCOVER_TO_LIST,
                            DISCOVERY_TIMEOUT_S, error))
        return false;
    survey->energy = allocate(inventory->device_count, sizeof *survey->energy, error);
    if (!survey->energy)
        return false;

    struct error cause;
    for (size_t i = 0; i < inventory->device_count; i++) {
        struct energy_support *energy = &survey->energy[i];
        if (!ask_child(try_energy, &inventory->devices[i].info, energy, sizeof *energy, &cause))
            SET_TEXT(energy->missing, "%s", cause.message);
    }
    if (!ask_child(try_counters, events, &survey->counters, sizeof survey->counters, &cause))
        survey->counters = no_counters(&cause);
    return true;
}

void survey_free(struct survey *survey)
{
    inventory_free(&survey->inventory);
    free(survey->energy);
}

bool survey_covers(const struct survey *survey, const struct backend *backend)
{
    const struct inventory *inventory = &survey->inventory;
    bool found = false;
    for (size_t i = 0; i < inventory->device_count; i++)
        found |= inventory->devices[i].backend == backend;
    for (size_t i = 0; i < inventory->absence_count; i++)
        found |= inventory->absences[i].backend == backend;
    return found;
}
