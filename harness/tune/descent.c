#include "harness/tune/descent.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/tune/moves.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    PASSES_MAX = 3
};

/* A kernel whose first settings are slower than this many times the best is not tuned. */
static const double PROMISING_FACTOR = 1.5;

struct descent {
    struct runner *runner;
    const struct task *task;
    const struct sweep_options *options;
    struct space space;
    double deadline_s;
    bool is_cut_short;
    struct candidate candidates[CANDIDATES_MAX];
    size_t count;
};

static struct candidate *find(struct descent *descent, const struct settings *settings)
{
    for (size_t i = 0; i < descent->count; i++) {
        const struct trial *trial = &descent->candidates[i].trial;
        if (settings_order(&trial->request, settings) == 0 ||
            (trial->starts && strcmp(trial->request.kernel, settings->kernel) == 0 &&
             memcmp(trial->latest.settings.tunables, settings->tunables,
                    sizeof settings->tunables) == 0))
            return &descent->candidates[i];
    }
    return NULL;
}

/* Gives the candidate that runs with these settings, compiled and verified if it is new; or NULL
 * if there is no time for a new one. */
static bool enter(struct descent *descent, const struct settings *settings,
                  struct candidate **entered, struct error *error)
{
    if ((*entered = find(descent, settings)))
        return true;
    if (descent->count == CANDIDATES_MAX || (descent->count > 1 && now_s() > descent->deadline_s)) {
        descent->is_cut_short = true;
        return true;
    }
    struct candidate *candidate = *entered = &descent->candidates[descent->count++];
    candidate->trial = (struct trial){descent->runner, descent->task, .request = *settings};
    candidate->trial.expected_s = descent->candidates[0].trial.expected_s;
    if (!trial_rehearse(&candidate->trial, error))
        return false;
    /* The solver's own choice may be one that we have already. */
    if (candidate->trial.status == STATUS_OK)
        *entered = find(descent, &candidate->trial.latest.settings);
    return true;
}

static struct settings first_settings(const struct descent *descent,
                                      const struct kernel_info *kernel)
{
    struct settings settings = selection_settings(&descent->options->selection, kernel);
    for (enum tunable tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
        struct number_list values;
        space_values(&descent->space, tunable, kernel->name, &values);
        if (!space_is_open(&descent->space, tunable))
            settings.tunables[tunable] = (int)values.values[values.count / 2];
    }
    return settings;
}

/* Races new settings against the best, and gives their candidates, which are NULL if there was no
 * time. One that has raced before does not run again. */
static bool challenge(struct descent *descent, const struct settings *settings, size_t count,
                      struct candidate **best, struct candidate **challengers, struct error *error)
{
    struct race race = {0};
    race_add(&race, *best);
    for (size_t i = 0; i < count; i++) {
        if (!enter(descent, &settings[i], &challengers[i], error))
            return false;
        if (challengers[i] && challengers[i]->trial.sample_count == 0)
            race_add(&race, challengers[i]);
    }
    if (!race_run(&race, error))
        return false;
    if (race.count > 0)
        *best = race.entrants[0];
    return true;
}

/* A step that the solver refuses may only clash with the values of other tunables. */
static bool take_step(struct descent *descent, struct settings settings, enum tunable tunable,
                      struct candidate **best, struct candidate **challenger, struct error *error)
{
    if (!challenge(descent, &settings, 1, best, challenger, error))
        return false;
    if (!*challenger || (*challenger)->trial.status != STATUS_UNSUPPORTED)
        return true;
    settings = space_loosen(&descent->space, settings, tunable);
    return challenge(descent, &settings, 1, best, challenger, error);
}

/* A listed value that cannot run says nothing of its neighbours. An unlisted one is the end. */
static bool leads_on(const struct candidate *challenger, const struct candidate *best,
                     bool is_listed)
{
    if (!challenger)
        return false;
    if (challenger->trial.status != STATUS_OK)
        return is_listed;
    return challenger == best || challenger->has_survived;
}

/* Speed rises and falls once along an axis, so we walk each way until a value clearly loses. */
static bool walk_axis(struct descent *descent, enum tunable tunable, struct candidate **best,
                      struct error *error)
{
    const struct trial *from = &(*best)->trial;
    const int origin = trial_settings(from)->tunables[tunable];
    struct ladder ladder;
    space_ladder(&descent->space, tunable, from->request.kernel, &ladder);
    const struct number_list *rungs = &ladder.rungs;

    for (int direction = 1; direction >= -1; direction -= 2)
        for (size_t i = 0; i < rungs->count; i++) {
            const long value = rungs->values[direction > 0 ? i : rungs->count - 1 - i];
            const bool is_listed = value >= ladder.lowest_listed && value <= ladder.highest_listed;
            struct candidate *challenger;
            /* A setting that never ran has no origin, and then the walk starts in the list. */
            if ((value - origin) * direction <= 0 || (origin == 0 && value < ladder.lowest_listed))
                continue;
            if (!take_step(descent, space_step(&descent->space, from, tunable, value), tunable,
                           best, &challenger, error))
                return false;
            if (!leads_on(challenger, *best, is_listed))
                break;
        }
    return true;
}

/* Along a jagged axis, all listed values are tried once. */
static bool scan_axis(struct descent *descent, enum tunable tunable, struct candidate **best,
                      struct error *error)
{
    struct number_list values;
    struct settings settings[LIST_MAX];
    struct candidate *challengers[LIST_MAX];
    space_values(&descent->space, tunable, (*best)->trial.request.kernel, &values);
    for (size_t i = 0; i < values.count; i++)
        settings[i] = space_step(&descent->space, &(*best)->trial, tunable, values.values[i]);
    return challenge(descent, settings, values.count, best, challengers, error);
}

static bool descend(struct descent *descent, struct candidate **best, struct error *error)
{
    int unchanged = 0;
    for (int i = 0; i < PASSES_MAX * TUNABLE_COUNT && unchanged < TUNABLE_COUNT; i++) {
        const enum tunable tunable = (enum tunable)(i % TUNABLE_COUNT);
        const struct candidate *before = *best;
        const bool scans = i < TUNABLE_COUNT && tunable_infos[tunable].is_jagged;
        if ((scans && !scan_axis(descent, tunable, best, error)) ||
            !walk_axis(descent, tunable, best, error))
            return false;
        unchanged = *best == before ? unchanged + 1 : 0;
    }
    return true;
}

/* One starting point for each kernel; the hint may take its own kernel's place. */
static bool start_kernels(struct descent *descent, const struct settings *hint, struct race *starts,
                          struct error *error)
{
    static const struct text_list all = {{"all"}, 1};
    const struct text_list *names = &descent->options->selection.kernels;
    const struct kernel_info *kernels[KERNELS_MAX];
    const size_t count =
        selection_kernels(names->count ? names : &all, descent->runner->target, kernels);

    for (size_t k = 0; k < count; k++) {
        if (kernels[k]->unavailable[0])
            continue;
        const struct settings settings = first_settings(descent, kernels[k]);
        struct candidate *first, *hinted = NULL;
        struct race race = {0};
        if (!enter(descent, &settings, &first, error) ||
            (hint && strcmp(hint->kernel, settings.kernel) == 0 &&
             !enter(descent, hint, &hinted, error)))
            return false;
        race_add(&race, first);
        race_add(&race, hinted);
        if (!race_run(&race, error))
            return false;
        if (first) /* even one that failed has neighbours that may run */
            starts->entrants[starts->count++] = race.count ? race.entrants[0] : first;
    }
    return true;
}

static bool tune_kernels(struct descent *descent, const struct settings *hint, struct race *bests,
                         struct error *error)
{
    struct race starts = {0};
    if (!start_kernels(descent, hint, &starts, error))
        return false;

    double times_s[KERNELS_MAX] = {0}, fastest_s = INFINITY;
    for (size_t k = 0; k < starts.count; k++) {
        struct trial *trial = &starts.entrants[k]->trial;
        if (!trial_warm_up(trial, k == 0 ? 1 : 0, error) || !trial_sample(trial, error) ||
            !trial_sample(trial, error))
            return false;
        times_s[k] = trial->status == STATUS_OK ? trial_wall_s(trial).low : NAN;
        fastest_s = fmin(fastest_s, times_s[k]);
    }
    for (size_t k = 0; k < starts.count; k++) {
        const enum status status = starts.entrants[k]->trial.status;
        const bool is_promising = status == STATUS_OK
                                      ? times_s[k] <= PROMISING_FACTOR * fastest_s
                                      : status == STATUS_UNSUPPORTED || isinf(fastest_s);
        if (is_promising && !descend(descent, &starts.entrants[k], error))
            return false;
        if (is_promising)
            race_add(bests, starts.entrants[k]);
    }
    return true;
}

static struct finalist finalist_of(const struct candidate *candidate)
{
    const struct trial *trial = &candidate->trial;
    return (struct finalist){trial->request, *trial_settings(trial),
                             trial->status == STATUS_OK ? trial_rate(trial)
                                                        : (struct interval){NAN, NAN, NAN}};
}

/* The default may lie outside what the options allow. */
static bool is_allowed(const struct descent *descent, const struct candidate *candidate)
{
    const struct text_list *names = &descent->options->selection.kernels;
    const struct trial *trial = &candidate->trial;
    const struct kernel_info *kernels[KERNELS_MAX];
    bool allowed = names->count == 0;
    for (size_t k = selection_kernels(names, descent->runner->target, kernels); k-- > 0;)
        allowed |= strcmp(kernels[k]->name, trial->request.kernel) == 0;

    for (enum tunable tunable = 0; allowed && tunable < TUNABLE_COUNT; tunable++) {
        struct number_list values;
        space_values(&descent->space, tunable, trial->request.kernel, &values);
        allowed = space_is_open(&descent->space, tunable);
        for (size_t i = 0; i < values.count; i++)
            allowed |= values.values[i] == trial->request.tunables[tunable] ||
                       values.values[i] == trial->latest.settings.tunables[tunable];
    }
    return allowed;
}

/* The fastest that is allowed; but the default, unless that is beaten by more than the noise. */
static const struct candidate *choose_winner(const struct descent *descent,
                                             const struct race *final)
{
    const struct candidate *standard = &descent->candidates[0], *winner = NULL;
    for (size_t i = 0; i < final->count; i++) {
        const struct candidate *entrant = final->entrants[i];
        if (is_allowed(descent, entrant) &&
            (!winner || (entrant == standard && candidates_tie(winner, standard))))
            winner = entrant;
    }
    return winner;
}

static bool hold_final(struct descent *descent, struct race *race, double limit_s,
                       struct finding *finding, struct error *error)
{
    struct candidate *standard = &descent->candidates[0];
    for (size_t i = 0; i < descent->count; i++)
        if (descent->candidates[i].has_survived && is_allowed(descent, &descent->candidates[i]))
            race_add(race, &descent->candidates[i]);
    if (!race_run(race, error))
        return false;

    struct race final = {0};
    race_add(&final, standard);
    for (size_t i = 0; i < race->count && final.count <= TIES_MAX; i++)
        race_add(&final, race->entrants[i]);
    if (!race_measure(&final, limit_s, error))
        return false;

    const struct candidate *winner = choose_winner(descent, &final);
    for (size_t i = 0; winner && i < final.count; i++)
        if (final.entrants[i] != winner && candidates_tie(winner, final.entrants[i]))
            finding->ties[finding->tie_count++] = finalist_of(final.entrants[i]);
    finding->standard = finalist_of(standard);
    finding->has_winner = winner;
    if (winner) {
        finding->winner = finalist_of(winner);
        SET_TEXT(finding->hash, "%s", winner->trial.latest.hash);
    }
    return true;
}

static void count_failures(struct descent *descent, struct finding *finding)
{
    for (size_t i = 0; i < descent->count; i++) {
        struct trial *trial = &descent->candidates[i].trial;
        trial_review(trial);
        if (trial->status == STATUS_OK ||
            (trial->status == STATUS_UNSUPPORTED && finding->has_winner))
            continue;

        if (finding->failed++ == 0)
            SET_TEXT(finding->first_failure, "%s: %s: %s", settings_describe(&trial->request).text,
                     status_name(trial->status), trial->reason);
    }
}

bool descent_find(struct runner *runner, const struct task *task,
                  const struct sweep_options *options, const struct settings *hint, double limit_s,
                  struct finding *finding, struct error *error)
{
    struct descent *descent = allocate(1, sizeof *descent, error);
    if (!descent)
        return false;
    const double start_s = now_s();
    descent->runner = runner;
    descent->task = task;
    descent->options = options;
    descent->space = (struct space){runner->target, &options->axes};
    descent->deadline_s = start_s + 0.8 * limit_s; /* the rest is for the final */
    *finding = (struct finding){.task = task};

    const struct settings standard =
        selection_settings(&options->selection, target_kernel(runner->target, "auto"));
    struct candidate *entered;
    struct race bests = {0};
    const bool ok = enter(descent, &standard, &entered, error) &&
                    tune_kernels(descent, hint, &bests, error) &&
                    hold_final(descent, &bests, (now_s() - start_s) / 8, finding, error);
    count_failures(descent, finding);
    finding->tried = descent->count;
    finding->is_complete = !descent->is_cut_short;

    for (size_t i = 0; i < descent->count; i++)
        trial_free(&descent->candidates[i].trial);
    free(descent);
    return ok;
}
