#include "library/team.h"

#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "library/sharing.h"
#include "support/memory.h"

/* A device's thread. */
struct member {
    struct team *team;
    size_t device;
    pthread_t thread;
    struct outcome *outcome;
    unsigned long ready_for; /* the number of a preparation */
    bool is_busy;
};

struct team {
    struct team_setup setup;
    struct input *parts;
    struct slice slices[SLICES_MAX]; /* the whole, and then its parts from the largest down */
    size_t slice_count, outcome_bytes;
    struct member members[TEAM_MAX];
    size_t thread_count;

    pthread_mutex_t lock; /* over the rest, and the last two fields of each member */
    pthread_cond_t changed;
    struct order preparation;
    unsigned long preparation_number;
    struct sharing sharing;
    uint32_t *answer; /* NULL between runs */
    struct run_report *report;
    bool is_closing;
};

static int largest_first(const void *left, const void *right)
{
    const struct slice *a = left, *b = right;
    return COMPARE(b->share, a->share);
}

static bool cut_slices(struct team *team, struct error *error)
{
    const struct input *whole = team->setup.input;
    team->slices[team->slice_count++] = (struct slice){whole, 0, 1};
    struct input **next = &team->parts;
    double cut = 0;
    for (size_t word = 0; team->setup.size > 1 && word < whole->answer_words;
         next = &(*next)->next) {
        const bool is_last = team->slice_count == SLICES_MAX - 1;
        if (!whole->workload->slice(whole, word,
                                    is_last ? 1 : sharing_next_share(team->setup.size, cut),
                                    &team->parts, error))
            return false;
        const double share = (double)(*next)->dataset_size / (double)MAX(whole->dataset_size, 1);
        team->slices[team->slice_count++] = (struct slice){*next, word, share};
        word += (*next)->answer_words;
        cut += share;
    }
    qsort(team->slices + 1, team->slice_count - 1, sizeof *team->slices, largest_first);
    return true;
}

/* Shared memory, for a teammate in a child process. */
static bool map_outcomes(struct team *team, struct error *error)
{
    const struct input *input = team->setup.input;
    team->outcome_bytes =
        sizeof(struct outcome) + (input->answer_words + input->spare_words) * sizeof(uint32_t);
    for (size_t i = 0; i < team->setup.size; i++) {
        void *memory = mmap(NULL, team->outcome_bytes, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED)
            return fail(error, "out of memory for a device's answers");
        team->members[i] = (struct member){team, i, .outcome = memory};
    }
    return true;
}

struct team *team_create(const struct team_setup *setup, struct error *error)
{
    struct team *team = allocate(1, sizeof *team, error);
    if (!team)
        return NULL;
    team->setup = *setup;
    team->sharing.device_count = setup->size;
    pthread_mutex_init(&team->lock, NULL);
    pthread_cond_init(&team->changed, NULL);
    if (cut_slices(team, error) && map_outcomes(team, error))
        return team;
    team_destroy(team);
    return NULL;
}

void team_destroy(struct team *team)
{
    if (!team)
        return;
    pthread_mutex_lock(&team->lock);
    team->is_closing = true;
    pthread_cond_broadcast(&team->changed);
    pthread_mutex_unlock(&team->lock);
    for (size_t i = 0; i < team->thread_count; i++)
        pthread_join(team->members[i].thread, NULL);
    for (size_t i = 0; i < team->setup.size && team->members[i].outcome; i++)
        munmap(team->members[i].outcome, team->outcome_bytes);
    pthread_cond_destroy(&team->changed);
    pthread_mutex_destroy(&team->lock);
    inputs_free(team->parts);
    free(team);
}

/* The members' side. All of it holds the lock, except while an order is being obeyed. */

static bool deliver(struct member *member, struct order order)
{
    struct team *team = member->team;
    order.outcome = member->outcome;
    member->is_busy = true;
    pthread_mutex_unlock(&team->lock);
    const bool ok = team->setup.send_order(team->setup.context, member->device, &order);
    pthread_mutex_lock(&team->lock);
    member->is_busy = false;
    if (!ok)
        sharing_drop(&team->sharing, member->device);
    pthread_cond_broadcast(&team->changed);
    return ok;
}

static void prepare(struct member *member)
{
    struct team *team = member->team;
    const unsigned long number = team->preparation_number;
    sharing_prepare(&team->sharing, member->device, now_s());
    deliver(member, team->preparation);
    sharing_ready(&team->sharing, member->device, now_s());
    member->ready_for = number;
}

static void run_slice(struct member *member, size_t index)
{
    struct team *team = member->team;
    const struct slice *slice = &team->slices[index];
    if (!deliver(member, (struct order){ORDER_RUN, .first = index}) ||
        !sharing_finish(&team->sharing, member->device, now_s()))
        return;
    memcpy(team->answer + slice->first_word, member->outcome->answer,
           slice->input->answer_words * sizeof *team->answer);
    for (int tally = 0; tally < TALLIES_MAX; tally++)
        team->report->tallies[tally] += member->outcome->report.tallies[tally];
}

static void await_change(struct team *team, double until_s)
{
    if (isinf(until_s)) {
        pthread_cond_wait(&team->changed, &team->lock);
        return;
    }
    const struct timespec until = {(time_t)until_s, (long)(1e9 * (until_s - floor(until_s)))};
    pthread_cond_clockwait(&team->changed, &team->lock, CLOCK_MONOTONIC, &until);
}

static void claim_or_wait(struct member *member)
{
    struct team *team = member->team;
    double retry_s = INFINITY;
    const int slice =
        team->answer ? sharing_claim(&team->sharing, member->device, now_s(), &retry_s) : NO_SLICE;
    if (slice == NO_SLICE)
        await_change(team, retry_s);
    else
        run_slice(member, team->preparation.first + (size_t)slice);
}

static void *serve_device(void *context)
{
    struct member *member = context;
    struct team *team = member->team;
    pthread_mutex_lock(&team->lock);
    while (!team->is_closing && !team->sharing.devices[member->device].is_gone)
        if (member->ready_for != team->preparation_number)
            prepare(member);
        else
            claim_or_wait(member);
    pthread_mutex_unlock(&team->lock);
    team->setup.send_order(team->setup.context, member->device,
                           &(struct order){.kind = ORDER_CLOSE});
    return NULL;
}

/* The caller's side. */

static bool is_any_left(const struct team *team, struct error *error)
{
    for (size_t i = 0; i < team->setup.size; i++)
        if (!team->sharing.devices[i].is_gone)
            return true;
    *error = team->members->outcome->error;
    return false;
}

static void await_rest(struct team *team)
{
    for (size_t i = 0; i < team->setup.size; i++) {
        const struct member *member = &team->members[i];
        while (!team->sharing.devices[i].is_gone &&
               (member->is_busy || member->ready_for != team->preparation_number))
            await_change(team, INFINITY);
    }
}

/* No task only loads. */
static bool order_preparation(struct team *team, const struct task *task, struct error *error)
{
    pthread_mutex_lock(&team->lock);
    const bool is_whole =
        team->slice_count == 1 || (task && (double)task->work <= team->sharing.alone_work);
    team->preparation = (struct order){
        task ? ORDER_CONFIGURE : ORDER_LOAD, team->slices, .first = is_whole ? 0 : 1,
        .end = is_whole ? 1 : team->slice_count, .task = task ? *task : (struct task){0}};
    team->preparation_number++;
    pthread_cond_broadcast(&team->changed);
    if (team->setup.waits_for_all)
        await_rest(team);
    const bool ok = is_any_left(team, error);
    pthread_mutex_unlock(&team->lock);
    return ok;
}

bool team_start(struct team *team, struct error *error)
{
    for (; team->thread_count < team->setup.size; team->thread_count++) {
        struct member *member = &team->members[team->thread_count];
        const int cause = pthread_create(&member->thread, NULL, serve_device, member);
        if (cause != 0)
            return fail(error, "cannot start a thread: %s", strerror(cause));
    }
    return order_preparation(team, NULL, error);
}

bool team_configure(struct team *team, const struct task *task, struct error *error)
{
    return order_preparation(team, task, error);
}

bool team_run(struct team *team, void *answer, struct run_report *report, struct error *error)
{
    const struct order *preparation = &team->preparation;
    struct sharing *sharing = &team->sharing;
    pthread_mutex_lock(&team->lock);
    sharing_begin(sharing, team->slices + preparation->first, preparation->end - preparation->first,
                  (double)preparation->task.work, now_s());
    team->answer = answer;
    team->report = report;
    pthread_cond_broadcast(&team->changed);
    while (sharing->done_count < sharing->slice_count && is_any_left(team, error))
        await_change(team, INFINITY);
    team->answer = NULL;
    for (size_t i = 0; i < team->setup.size; i++)
        report->shares[i] = sharing->devices[i].share;
    const bool ok = sharing->done_count == sharing->slice_count;
    pthread_mutex_unlock(&team->lock);
    return ok;
}

void team_rest(struct team *team)
{
    pthread_mutex_lock(&team->lock);
    await_rest(team);
    pthread_mutex_unlock(&team->lock);
}

const struct error *team_failure(struct team *team, size_t device)
{
    pthread_mutex_lock(&team->lock);
    const bool is_gone = team->sharing.devices[device].is_gone;
    pthread_mutex_unlock(&team->lock);
    return is_gone ? &team->members[device].outcome->error : NULL;
}
