#include "library/local_team.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "library/team.h"
#include "support/memory.h"

struct local_team {
    struct team *team;
    size_t size, thread_count;
    int cpu_threads;      /* 0 is all that can be spared */
    pthread_mutex_t lock; /* over `is_closing`, and the last two fields of each member */
    pthread_cond_t changed;
    bool is_closing;
    struct local_member {
        struct local_team *local;
        struct teammate teammate;
        struct settings settings;
        int cores; /* 0 unless its kernel takes threads */
        pthread_t thread;
        struct order order;
        enum {
            MEMBER_IDLE,
            MEMBER_BUSY,
            MEMBER_DONE,
            MEMBER_FAILED
        } state;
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

static bool choose_kernel(struct local_member *member, const struct device_info *device,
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

static bool enlist(struct local_member *member, const struct workload *workload, const char *word,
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

static bool obey(struct local_member *member)
{
    const bool starts = member->order.kind == ORDER_LOAD;
    if (starts)
        pthread_mutex_lock(&starting);
    const bool ok = teammate_obey(&member->teammate, &member->order);
    if (starts)
        pthread_mutex_unlock(&starting);
    return ok;
}

static void *serve_orders(void *context)
{
    struct local_member *member = context;
    struct local_team *local = member->local;
    pthread_mutex_lock(&local->lock);
    while (!local->is_closing) {
        if (member->state != MEMBER_BUSY) {
            pthread_cond_wait(&local->changed, &local->lock);
            continue;
        }
        pthread_mutex_unlock(&local->lock);
        const bool ok = obey(member);
        pthread_mutex_lock(&local->lock);
        member->state = ok ? MEMBER_DONE : MEMBER_FAILED;
        pthread_cond_broadcast(&local->changed);
    }
    pthread_mutex_unlock(&local->lock);
    teammate_leave(&member->teammate);
    return NULL;
}

static void send_order(void *context, size_t device, struct order order)
{
    struct local_team *local = context;
    struct local_member *member = &local->members[device];
    order.settings = member->settings;
    if (member->cores)
        order.settings.tunables[TUNABLE_THREADS] =
            order_threads(&order, local->cpu_threads, member->cores, local->size);
    pthread_mutex_lock(&local->lock);
    member->order = order;
    member->state = MEMBER_BUSY;
    pthread_cond_broadcast(&local->changed);
    pthread_mutex_unlock(&local->lock);
}

static int take_reply(struct local_team *local, bool *ok)
{
    for (struct local_member *member = local->members; member < local->members + local->size;
         member++)
        if (member->state == MEMBER_DONE || member->state == MEMBER_FAILED) {
            *ok = member->state == MEMBER_DONE;
            member->state = MEMBER_IDLE;
            return (int)(member - local->members);
        }
    return NO_DEVICE;
}

static int await_reply(void *context, double until_s, bool *ok)
{
    struct local_team *local = context;
    const double end_s = fmin(until_s, now_s() + 60);
    const struct timespec end = {(time_t)end_s, (long)(1e9 * (end_s - floor(end_s)))};
    pthread_mutex_lock(&local->lock);
    const int device = take_reply(local, ok);
    if (device == NO_DEVICE)
        pthread_cond_clockwait(&local->changed, &local->lock, CLOCK_MONOTONIC, &end);
    pthread_mutex_unlock(&local->lock);
    return device;
}

static bool start_threads(struct local_team *local, struct error *error)
{
    for (; local->thread_count < local->size; local->thread_count++) {
        struct local_member *member = &local->members[local->thread_count];
        member->local = local;
        const int cause = pthread_create(&member->thread, NULL, serve_orders, member);
        if (cause != 0)
            return fail(error, "cannot start a thread: %s", strerror(cause));
    }
    return true;
}

/* Each device was asked for by name, so each must start. */
static bool start(struct local_team *local, const struct input *input, struct error *error)
{
    const struct team_setup setup = {input, local->size, false, send_order, await_reply, local};
    if (!(local->team = team_create(&setup, error)) || !start_threads(local, error) ||
        !team_start(local->team, error))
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
    pthread_mutex_init(&local->lock, NULL);
    pthread_cond_init(&local->changed, NULL);
    pthread_mutex_lock(&starting);
    const bool is_enlisted = enlist_all(local, input->workload, devices, error);
    pthread_mutex_unlock(&starting);
    local->cpu_threads = threads;
    if (is_enlisted && start(local, input, error))
        return local;
    local_team_close(local);
    return NULL;
}

void local_team_close(struct local_team *local)
{
    if (!local)
        return;
    pthread_mutex_lock(&local->lock);
    local->is_closing = true;
    pthread_cond_broadcast(&local->changed);
    pthread_mutex_unlock(&local->lock);
    for (size_t i = 0; i < local->thread_count; i++)
        pthread_join(local->members[i].thread, NULL);
    pthread_cond_destroy(&local->changed);
    pthread_mutex_destroy(&local->lock);
    team_destroy(local->team);
    free(local);
}

const void *local_team_solve(struct local_team *local, const struct task *task, struct error *error)
{
    struct team_result result;
    team_submit(local->team, task);
    const bool ok = team_collect(local->team, &result, error);
    team_rest(local->team);
    return ok ? result.answer : NULL;
}
