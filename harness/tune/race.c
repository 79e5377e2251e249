#include "harness/tune/race.h"

#include <math.h>

#include "support/basics.h"

enum {
    MEASURE_ROUNDS_MAX = 40
};

static const double NOTICEABLE_SHARE = 0.01;

/* After each round, an entrant leaves if even its best time is this far behind the leader's
 * median. Noise only ever adds time, so an unlucky sample does not put a good setting out. */
static const double MARGINS[] = {0.30, 0.12, 0.06, 0.04, 0.03, 0.02, 0.02};

void race_add(struct race *race, struct candidate *candidate)
{
    if (!candidate || candidate->trial.status != STATUS_OK)
        return;
    for (size_t i = 0; i < race->count; i++)
        if (race->entrants[i] == candidate)
            return;
    race->entrants[race->count++] = candidate;
}

static double candidate_median_s(const struct candidate *candidate)
{
    return trial_wall_s(&candidate->trial).median;
}

static double best_s(const struct candidate *candidate)
{
    double seconds = INFINITY;
    for (size_t i = 0; i < candidate->trial.sample_count; i++)
        seconds = MIN(seconds, candidate->trial.samples[i].wall_s);
    return seconds;
}

bool candidates_tie(const struct candidate *a, const struct candidate *b)
{
    const struct interval left = trial_wall_s(&a->trial), right = trial_wall_s(&b->trial);
    return (left.low <= right.high && right.low <= left.high) ||
           fabs(left.median / right.median - 1) <= NOTICEABLE_SHARE;
}

static void drop_losers(struct race *race, double margin)
{
    double leader_s = INFINITY;
    for (size_t i = 0; i < race->count; i++) {
        trial_review(&race->entrants[i]->trial);
        if (race->entrants[i]->trial.status == STATUS_OK)
            leader_s = MIN(leader_s, candidate_median_s(race->entrants[i]));
    }
    size_t kept = 0;
    for (size_t i = 0; i < race->count; i++) {
        struct candidate *entrant = race->entrants[i];
        entrant->has_survived =
            entrant->trial.status == STATUS_OK && best_s(entrant) <= leader_s * (1 + margin);
        if (entrant->has_survived)
            race->entrants[kept++] = entrant;
    }
    race->count = kept;
}

static bool run_round(struct race *race, size_t round, double margin, struct error *error)
{
    struct trial *trials[CANDIDATES_MAX];
    for (size_t i = 0; i < race->count; i++) {
        trials[i] = &race->entrants[i]->trial;
        if (round == 0)
            trials[i]->sample_count = 0;
    }
    if (!trials_sample_round(trials, race->count, round, error))
        return false;
    drop_losers(race, margin);
    return true;
}

static void rank(struct race *race, const struct candidate *incumbent)
{
    double times_s[CANDIDATES_MAX];
    for (size_t i = 0; i < race->count; i++) {
        struct candidate *entrant = race->entrants[i];
        const double time_s =
            candidate_median_s(entrant) * (entrant == incumbent ? 1 - NOTICEABLE_SHARE : 1);
        size_t place = i;
        for (; place > 0 && times_s[place - 1] > time_s; place--) {
            times_s[place] = times_s[place - 1];
            race->entrants[place] = race->entrants[place - 1];
        }
        times_s[place] = time_s;
        race->entrants[place] = entrant;
    }
}

bool race_run(struct race *race, struct error *error)
{
    const struct candidate *incumbent = race->count ? race->entrants[0] : NULL;
    for (size_t round = 0; round < COUNT_OF(MARGINS) && race->count > 1; round++)
        if (!run_round(race, round, MARGINS[round], error))
            return false;
    rank(race, incumbent);
    return true;
}

static bool is_settled(const struct race *race)
{
    for (size_t i = 0; i < race->count; i++)
        if (!trial_is_settled(&race->entrants[i]->trial, NOTICEABLE_SHARE))
            return false;
    return true;
}

bool race_measure(struct race *race, double limit_s, struct error *error)
{
    const struct candidate *incumbent = race->count ? race->entrants[0] : NULL;
    const double deadline_s = now_s() + limit_s;
    for (size_t round = 0; round < MEASURE_ROUNDS_MAX; round++) {
        if (round >= CONFIDENT_SAMPLES_MIN && (is_settled(race) || now_s() > deadline_s))
            break;
        if (!run_round(race, round, INFINITY, error))
            return false;
    }
    rank(race, incumbent);
    return true;
}
