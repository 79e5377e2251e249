#include "library/local_team.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "library/team.h"
#include "support/memory.h"

struct local_team {
    struct team *team;
    size_t size;
    struct member {
        struct teammate teammate;
        struct settings settings;
        int cores; /* 0 unless its kernel takes threads */
    } members[TEAM_MAX];
};

/* Drivers are not all safe to start from two threads at once. */
static pthread_mutex_t starting = PTHREAD_MUTEX_INITIALIZER;

static const struct backend *backend_named(const char *name, struct error *error)
{
    for (const struct backend *const *backend = backends; *backend; backend++)
        if (strcasecmp(name, (*backend)->name) == 0)
            return *backend;
    error_set(error, ERROR_INPUT, "there is no such backend");
    return NULL;
}

static bool describe(const struct backend *backend, long number, struct device_info *device,
                     struct error *error)
{
    if (backend->missing)
        return fail_unsupported(error, "%s", backend->missing);
    struct device_list *list = allocate(1, sizeof *list, error);
    int driver_count;
    bool ok = list && backend->list_devices(ALL_DRIVERS, &driver_count, list, error);
    if (ok && number >= list->count)
        ok = fail_input(error, "the backend has %d device%s", list->count,
                        list->count == 1 ? "" : "s");
    if (ok)
        *device = list->devices[number];
    free(list);
    return ok;
}

static bool choose_kernel(struct member *member, const struct device_info *device,
                          struct error *error)
{
    struct kernel_list kernels = {0};
    member->teammate.solver->list_kernels(device, &kernels);
    const struct kernel_info *kernel = kernels.items;
    while (kernel->unavailable[0] && kernel + 1 < kernels.items + kernels.count)
        kernel++;
    SET_TEXT(member->settings.kernel, "%s", kernel->name);
    member->cores = kernel->choices[TUNABLE_THREADS][0] ? device->compute_units : 0;
    return !kernel->unavailable[0] || fail_unsupported(error, "%s", kernel->unavailable);
}

static bool enlist(struct member *member, const struct workload *workload, const char *word,
                   struct error *error)
{
    char name[NAME_SIZE], *end = NULL;
    SET_TEXT(name, "%.*s", (int)strcspn(word, ":"), word);
    const char *colon = strchr(word, ':');
    const long number = colon ? strtol(colon + 1, &end, 10) : 0;
    if (colon && (number < 0 || end == colon + 1 || *end))
        return fail_input(error, "a device's number must follow the colon");

    struct device_info device;
    const struct backend *backend = backend_named(name, error);
    if (!backend || !describe(backend, number, &device, error))
        return false;
    member->teammate = (struct teammate){backend, ALL_DRIVERS, (int)number,
                                         .solver = solver_find(workload, backend->family)};
    if (!member->teammate.solver)
        return fail_unsupported(error, "the backend does not run %s", workload->name);
    return choose_kernel(member, &device, error);
}

static bool enlist_all(struct local_team *local, const struct workload *workload,
                       const char *devices, struct error *error)
{
    char *words = allocate_text(error, "%s", devices), *rest;
    bool ok = words;
    for (char *word = ok ? strtok_r(words, ", ", &rest) : NULL; ok && word;
         word = strtok_r(NULL, ", ", &rest)) {
        ok = local->size < TEAM_MAX ? enlist(&local->members[local->size++], workload, word, error)
                                    : fail_input(error, "more than %d devices", TEAM_MAX);
        if (!ok)
            error_prefix(error, "device '%.100s'", word);
    }
    free(words);
    return ok && (local->size > 0 || fail_input(error, "no device is named"));
}

static bool send_order(void *context, size_t device, const struct order *order)
{
    struct member *member = &((struct local_team *)context)->members[device];
    const bool starts = order->kind == ORDER_LOAD;
    if (starts)
        pthread_mutex_lock(&starting);
    const bool ok = teammate_obey(&member->teammate, order, &member->settings);
    if (starts)
        pthread_mutex_unlock(&starting);
    return ok;
}

/* Each device was asked for by name, so each must start. */
static bool start(struct local_team *local, const struct input *input, struct error *error)
{
    const struct team_setup setup = {input, local->size, true, send_order, local};
    if (!(local->team = team_create(&setup, error)) || !team_start(local->team, error))
        return false;
    for (size_t i = 0; i < local->size; i++)
        if (team_failure(local->team, i))
            return fail(error, "%s: %s", local->members[i].teammate.backend->name,
                        team_failure(local->team, i)->message);
    return true;
}

struct local_team *local_team_open(const struct input *input, const char *devices, int threads,
                                   struct error *error)
{
    struct local_team *local = allocate(1, sizeof *local, error);
    if (!local)
        return NULL;
    pthread_mutex_lock(&starting);
    const bool is_enlisted = enlist_all(local, input->workload, devices, error);
    pthread_mutex_unlock(&starting);
    for (struct member *member = local->members; member < local->members + local->size; member++)
        if (member->cores)
            member->settings.tunables[TUNABLE_THREADS] =
                threads ? threads : team_spare_cores(member->cores, local->size);
    if (is_enlisted && start(local, input, error))
        return local;
    local_team_close(local);
    return NULL;
}

void local_team_close(struct local_team *local)
{
    if (local)
        team_destroy(local->team);
    free(local);
}

bool local_team_solve(struct local_team *local, const struct task *task, void *answer,
                      struct error *error)
{
    struct run_report report = {0};
    const bool ok =
        team_configure(local->team, task, error) && team_run(local->team, answer, &report, error);
    team_rest(local->team);
    return ok;
}
