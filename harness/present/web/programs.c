/* Learns which programs the page will ask for, by configuring each task on each kind of browser. */
#include "harness/present/web/web.h"
#include "kernels/solver.h"
#include "support/interrupt.h"
#include "workloads/words.h"

const struct backend *web_backend(void)
{
    const struct backend *const *backend = backends;
    while (!(*backend)->stand_in || !(*backend)->stand_in->export_programs)
        backend++;
    return (*backend)->stand_in;
}

static bool configure_tasks(void *device, const struct input *input, struct error *error)
{
    const struct solver *solver = solver_find(input->workload, web_backend()->family);
    if (!solver)
        return fail_input(error, "%s does not run on a GPU", input->workload->name);
    void *state = solver->load(device, input, error);
    const struct task *task = input->tasks, *end = task + input->task_count;
    while (state && task < end && interrupt_check(error) &&
           solver->configure(state, task, &(struct settings){.kernel = "portable"}, error))
        task++;
    if (state)
        solver->close(state);
    if (task < end)
        error_prefix(error, "%s cannot run in a browser", task_phrase(task).text);
    return task == end;
}

static bool add_for_device(cJSON *programs, const struct agenda *agenda, int number,
                           struct error *error)
{
    const struct backend *backend = web_backend();
    void *device = backend->open(0, number, &(struct device_caps){0}, error);
    bool ok = device;
    for (size_t i = 0; i < agenda->count; i++)
        for (const struct input *input = agenda->items[i].inputs; ok && input; input = input->next)
            ok = configure_tasks(device, input, error);
    ok = ok && backend->export_programs(device, programs, error);
    if (device)
        backend->close(device);
    return ok;
}

bool web_add_programs(cJSON *data, const struct agenda *agenda, struct error *error)
{
    cJSON *programs = cJSON_AddObjectToObject(data, "programs");
    struct device_list list = {0};
    int drivers = 1;
    bool ok = web_backend()->list_devices(0, &drivers, &list, error);
    for (int i = 0; ok && i < list.count; i++)
        ok = add_for_device(programs, agenda, i, error);
    return ok;
}
