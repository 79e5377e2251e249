#include "library/team.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "library/sharing.h"
#include "support/memory.h"

struct member {
    struct outcome *outcome;
    bool has_whole, has_parts;
    bool is_configured; /* for the task in hand, on all the slices that it may be given */
    bool is_busy;
    enum order_kind order; /* the last */
};

struct team {
    struct team_setup setup;
    struct input *parts;
    struct slice slices[SLICES_MAX];
    size_t slice_count, outcome_bytes;
    struct member members[TEAM_MAX];
    struct sharing sharing;

    const struct task *task;
    struct team_result result; /* so far */
    uint32_t *answer;          /* where the parts' answers are put together */
};

static int largest_first(const void *left, const void *right)
{
    const struct slice *a = left, *b = right;
    return COMPARE(b->share, a->share);
}

static bool cut_parts(struct team *team, struct error *error)
{
    const struct input *whole = team->setup.input;
    struct input **next = &team->parts;
    double cut = 0;
    for (size_t word = 0; word < whole->answer_words; next = &(*next)->next) {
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
    qsort(team->slices + LARGEST_PART, team->slice_count - LARGEST_PART, sizeof *team->slices,
          largest_first);
    return (team->answer = allocate(whole->answer_words, sizeof *team->answer, error));
}

/* Shared memory, for a teammate in a child process. */
static bool map_outcomes(struct team *team, struct error *error)
{
    team->outcome_bytes = sizeof(struct outcome) + answer_bytes(team->setup.input);
    for (size_t i = 0; i < team->setup.size; i++) {
        void *memory = mmap(NULL, team->outcome_bytes, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        if (memory == MAP_FAILED)
            return fail(error, "out of memory for a device's answers");
        team->members[i].outcome = memory;
    }
    return true;
}

struct team *team_create(const struct team_setup *setup, struct error *error)
{
    struct team *team = allocate(1, sizeof *team, error);
    if (!team)
        return NULL;
    team->setup = *setup;
    team->slices[team->slice_count++] = (struct slice){setup->input, 0, 1};
    if ((setup->size > 1 && !cut_parts(team, error)) || !map_outcomes(team, error)) {
        team_destroy(team);
        return NULL;
    }
    team->sharing = (struct sharing){setup->size, team->slices, team->slice_count,
                                     .has_favourite = setup->size == 1 || setup->has_favourite};
    for (size_t i = 0; i < setup->input->task_count; i++)
        team->sharing.starting_work += (double)setup->input->tasks[i].work;
    return team;
}

void team_destroy(struct team *team)
{
    if (!team)
        return;
    for (size_t i = 0; i < team->setup.size && team->members[i].outcome; i++)
        munmap(team->members[i].outcome, team->outcome_bytes);
    inputs_free(team->parts);
    free(team->answer);
    free(team);
}

static bool is_idle(const struct team *team, size_t device)
{
    return !team->members[device].is_busy && !team->sharing.devices[device].is_gone;
}

static void send_order(struct team *team, size_t device, enum order_kind kind, size_t first,
                       size_t end)
{
    struct member *member = &team->members[device];
    member->is_busy = true;
    member->order = kind;
    team->setup.send(
        team->setup.context, device,
        (struct order){kind, team->slices, first, end, team->task, .outcome = member->outcome});
}

/* For all the slices that the device may be given. */
static void send_preparation(struct team *team, size_t device, enum order_kind kind)
{
    const bool leads = sharing_leads(&team->sharing, device);
    sharing_prepare(&team->sharing, device, now_s());
    send_order(team, device, kind, leads ? WHOLE : LARGEST_PART,
               leads ? WHOLE + 1 : team->slice_count);
}

static void send_loads(struct team *team)
{
    for (size_t i = 0; i < team->setup.size; i++) {
        struct member *member = &team->members[i];
        bool *has = sharing_leads(&team->sharing, i) ? &member->has_whole : &member->has_parts;
        if (is_idle(team, i) && !*has) {
            send_preparation(team, i, ORDER_LOAD);
            *has = true;
        }
    }
}

/* Returns when the devices that got nothing should be offered work again. */
static double send_work(struct team *team)
{
    double earliest_s = INFINITY;
    send_loads(team);
    for (size_t i = 0; i < team->setup.size; i++) {
        double retry_s = INFINITY;
        const int slice =
            is_idle(team, i) ? sharing_claim(&team->sharing, i, now_s(), &retry_s) : NO_SLICE;
        if (slice == NO_SLICE)
            earliest_s = fmin(earliest_s, retry_s);
        else
            send_order(team, i, team->members[i].is_configured ? ORDER_RUN : ORDER_SOLVE,
                       (size_t)slice, (size_t)slice + 1);
    }
    return earliest_s;
}

static void take_answer(struct team *team, const struct outcome *outcome, int index)
{
    struct team_result *result = &team->result;
    const struct slice *slice = &team->slices[index];
    if (index == WHOLE) {
        *result = (struct team_result){outcome->answer, &outcome->settings, outcome->run_s,
                                       outcome->report};
        return;
    }
    memcpy(team->answer + slice->first_word, outcome->answer,
           slice->input->answer_words * sizeof *team->answer);
    for (int tally = 0; tally < TALLIES_MAX; tally++)
        result->report.tallies[tally] += outcome->report.tallies[tally];
    result->wall_s = now_s() - team->sharing.begun_at_s;
}

static void await_device(struct team *team, double until_s)
{
    bool ok;
    const int found = team->setup.await(team->setup.context, until_s, &ok);
    if (found == NO_DEVICE)
        return;
    const size_t device = (size_t)found;
    struct member *member = &team->members[device];
    struct sharing *sharing = &team->sharing;
    member->is_busy = false;
    if (!ok && member->order == ORDER_LOAD)
        error_prefix(&member->outcome->error, "setting up the device");
    if (!ok)
        sharing_drop(sharing, device);
    else if (member->order == ORDER_LOAD || member->order == ORDER_CONFIGURE)
        sharing_ready(sharing, device, now_s());
    else if (sharing_finish(sharing, device, now_s(), member->outcome->run_s))
        take_answer(team, member->outcome, sharing->devices[device].slice);
}

static bool is_any_left(const struct team *team, struct error *error)
{
    for (size_t i = 0; i < team->setup.size; i++)
        if (!team_failure(team, i))
            return true;
    *error = *team_failure(team, 0);
    return false;
}

void team_rest(struct team *team)
{
    for (size_t i = 0; i < team->setup.size; i++)
        while (team->members[i].is_busy)
            await_device(team, INFINITY);
}

bool team_start(struct team *team, struct error *error)
{
    team->sharing.starting_work = 0;
    send_loads(team);
    team_rest(team);
    return is_any_left(team, error);
}

bool team_configure(struct team *team, const struct task *task, struct error *error)
{
    team_rest(team);
    team->task = task;
    sharing_plan(&team->sharing, (double)task->work);
    if (!team_start(team, error))
        return false;
    for (size_t i = 0; i < team->setup.size; i++) {
        team->members[i].is_configured = is_idle(team, i) && !sharing_stands_by(&team->sharing, i);
        if (team->members[i].is_configured)
            send_preparation(team, i, ORDER_CONFIGURE);
    }
    team_rest(team);
    return is_any_left(team, error);
}

void team_submit(struct team *team, const struct task *task)
{
    if (!team->task)
        sharing_plan(&team->sharing, (double)task->work);
    team->task = task;
    team->result =
        (struct team_result){team->answer, .report = {.kernel_s = NAN, .transfer_s = NAN}};
    sharing_begin(&team->sharing, now_s());
    send_work(team);
}

bool team_collect(struct team *team, struct team_result *result, struct error *error)
{
    while (team->sharing.is_running) {
        if (!is_any_left(team, error))
            return false;
        await_device(team, send_work(team));
    }
    *result = team->result;
    for (size_t i = 0; i < team->setup.size; i++) {
        result->report.shares[i] = team->sharing.devices[i].share;
        team->members[i].is_configured = false;
    }
    team->task = NULL;
    return true;
}

const struct error *team_failure(const struct team *team, size_t device)
{
    return team->sharing.devices[device].is_gone ? &team->members[device].outcome->error : NULL;
}
