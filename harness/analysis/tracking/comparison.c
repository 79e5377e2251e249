#include "harness/analysis/tracking/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/tracking/losses.h"
#include "support/memory.h"

/* The chance of a false alarm that a whole comparison may have. Its configurations share it. */
static const double FALSE_ALARM_RISK = 0.01;

/* `configuration` may be NULL. */
static const struct record *find_record(const struct tracked_configuration *configuration,
                                        bool (*test)(const struct record *))
{
    for (size_t i = 0; configuration && i < configuration->record_count; i++)
        if (test(configuration->records[i]))
            return configuration->records[i];
    return NULL;
}

static bool is_failure(const struct record *record)
{
    return record->status != STATUS_OK && record->status != STATUS_SKIPPED &&
           record->status != STATUS_UNSUPPORTED;
}

static bool is_unsupported(const struct record *record)
{
    return record->status == STATUS_UNSUPPORTED;
}

static bool has_checksum(const struct record *record)
{
    return record->status == STATUS_OK && record->checksum;
}

static const struct record *find_changed_answer(const struct difference *difference)
{
    const struct record *base = find_record(difference->base, has_checksum);
    for (size_t i = 0; base && difference->new &&i < difference->new->record_count; i++) {
        const struct record *new = difference->new->records[i];
        if (has_checksum(new) && strcmp(new->checksum, base->checksum) != 0)
            return new;
    }
    return NULL;
}

/* What failed in the base too is not the new code's doing, unless it used to work at times and now
 * never does. */
static const struct record *find_new_failure(const struct difference *difference)
{
    const bool has_stopped =
        find_record(difference->base, is_timed) && !find_record(difference->new, is_timed);
    const struct record *failure = find_record(difference->new, is_failure);
    if (has_stopped)
        return failure ? failure : find_record(difference->new, is_unsupported);
    return find_record(difference->base, is_failure) ? NULL : failure;
}

/* The two sides, as they were read and as they were grouped. */
struct sides {
    const struct results *base, *new;
    const struct configurations *new_configurations;
};

/* For what ran in the base, and is now absent or skipped. */
static enum verdict judge_loss(struct difference *difference, const struct sides *sides)
{
    const struct record *ran = find_record(difference->base, is_timed);
    const enum presence presence =
        presence_of(&difference->base->identity, sides->new_configurations);
    if (presence == PRESENCE_NONE)
        difference->unavailable = loss_of_driver(ran, sides->base, sides->new);
    const bool is_too_slow =
        difference->new &&presence ==
        PRESENCE_UNTIMED &&loss_shows_slowdown(ran, difference->witness, sides->base, sides->new);
    return difference->unavailable || is_too_slow ? VERDICT_FAILS : VERDICT_MISSING;
}

/* All that can be said without looking at times. What is left to time is VERDICT_NOISY for now. */
static enum verdict judge_outcome(struct difference *difference, const struct sides *sides)
{
    if ((difference->witness = find_changed_answer(difference)))
        return VERDICT_ANSWER_CHANGED;
    if ((difference->witness = find_new_failure(difference)))
        return VERDICT_FAILS;

    const bool ran = find_record(difference->base, is_timed);
    if ((difference->witness = find_record(difference->new, is_timed)))
        return ran ? VERDICT_NOISY : VERDICT_ADDED;
    difference->witness = (difference->new ? difference->new : difference->base)->records[0];
    return ran ? judge_loss(difference, sides) : VERDICT_NOT_RUN;
}

struct change difference_gain(const struct difference *difference)
{
    const struct change change = difference->change;
    if (!metric_cost(difference->metric))
        return change;
    return (struct change){change.before, change.after, -change.estimate, -change.high,
                           -change.low};
}

static enum verdict judge_gain(struct change gain, double threshold, bool is_cost)
{
    if (fabs(gain.estimate) <= threshold)
        return gain.low >= -2 * threshold ? VERDICT_SAME : VERDICT_NOISY;
    if (gain.high < 0)
        return is_cost ? VERDICT_COSTLIER : VERDICT_SLOWER;
    if (gain.low > 0)
        return is_cost ? VERDICT_CHEAPER : VERDICT_FASTER;
    return VERDICT_NOISY;
}

static bool judge_change(struct difference *difference, const struct comparison_rules *rules,
                         double risk, struct error *error)
{
    const struct tracked_configuration *base = difference->base, *new = difference->new;
    const enum metric metric = difference->metric;
    const bool is_cost = metric_cost(metric) != NULL;
    if (rules->is_paired ? !change_within_pairs(base, new, metric, risk, &difference->change, error)
                         : !change_between_runs(base, new, metric, is_cost ? 0 : rules->drift, risk,
                                                &difference->change, error))
        return false;
    difference->verdict =
        judge_gain(difference_gain(difference), rules->thresholds[metric], is_cost);
    return true;
}

static bool has_metric(const struct tracked_configuration *configuration, enum metric metric)
{
    for (size_t i = 0; i < configuration->record_count; i++)
        if (is_timed(configuration->records[i]) &&
            !isnan(metric_value(metric, configuration->records[i])))
            return true;
    return false;
}

/* Repeats each pair that ran for each metric that is followed, and that both sides have. */
static bool spread_over_metrics(struct comparison *comparison, struct error *error)
{
    struct difference *pairs = comparison->differences, *end = pairs + comparison->count;
    struct difference *all = allocate(comparison->count * METRIC_COUNT, sizeof *all, error);
    if (!all)
        return false;
    comparison->count = 0;
    for (struct difference *pair = pairs; pair < end; pair++) {
        if (!has_change(pair->verdict)) {
            all[comparison->count++] = *pair;
            continue;
        }
        for (pair->metric = 0; pair->metric < METRIC_COUNT; pair->metric++)
            if (comparison->rules.follows[pair->metric] && has_metric(pair->base, pair->metric) &&
                has_metric(pair->new, pair->metric))
                all[comparison->count++] = *pair;
    }
    comparison->differences = all;
    free(pairs);
    return true;
}

static bool judge(struct comparison *comparison, const struct results *base,
                  const struct results *new, struct error *error)
{
    const struct sides sides = {base, new, &comparison->new};
    for (size_t i = 0; i < comparison->count; i++)
        comparison->differences[i].verdict = judge_outcome(&comparison->differences[i], &sides);
    if (!spread_over_metrics(comparison, error))
        return false;

    size_t change_count = 0;
    for (size_t i = 0; i < comparison->count; i++)
        change_count += has_change(comparison->differences[i].verdict);
    for (size_t i = 0; i < comparison->count; i++) {
        struct difference *difference = &comparison->differences[i];
        if (has_change(difference->verdict) &&
            !judge_change(difference, &comparison->rules, FALSE_ALARM_RISK / (double)change_count,
                          error))
            return false;
        comparison->tally[difference->verdict]++;
    }
    return true;
}

static bool have_common_task(const struct results *base, const struct results *new)
{
    for (size_t i = 0; i < base->record_count; i++)
        for (size_t j = 0; j < new->record_count; j++)
            if (strcmp(base->records[i].workload_id, new->records[j].workload_id) == 0)
                return true;
    return false;
}

static bool check_overlap(const struct comparison *comparison, const struct results *base,
                          const struct results *new, struct error *error)
{
    bool have_pair = false;
    for (size_t i = 0; i < comparison->count; i++) {
        const struct difference *difference = &comparison->differences[i];
        if (difference->base && difference->verdict <= VERDICT_SAME)
            return true;
        have_pair |= difference->base && difference->new;
    }
    const char *cause = "no backend, device and settings are the same on both sides";
    if (base->record_count == 0 || new->record_count == 0)
        cause = base->record_count ? "NEW has no records" : "BASE has no records";
    else if (!comparison->rules.follows[METRIC_RATE] && have_common_task(base, new))
        cause = "no configuration has that metric on both sides";
    else if (have_pair)
        cause = "no configuration ran on both sides";
    else if (!have_common_task(base, new))
        cause = "the workloads differ (in their inputs or options)";
    return fail_input(error, "nothing in common to compare: %s", cause);
}

bool comparison_make(struct comparison *comparison, const struct results *base,
                     const struct results *new, struct comparison_rules rules, struct error *error)
{
    *comparison = (struct comparison){
        .rules = rules, .unit = results_unit(new), .workload = results_workload(new)};
    const struct identity_rules matching = {ISA_USED, .spans_versions = true};
    return configurations_group(&comparison->base, base, matching, error) &&
           configurations_group(&comparison->new, new, matching, error) &&
           comparison_match(comparison, error) && judge(comparison, base, new, error) &&
           check_overlap(comparison, base, new, error);
}

void comparison_free(struct comparison *comparison)
{
    configurations_free(&comparison->base);
    configurations_free(&comparison->new);
    free(comparison->differences);
    *comparison = (struct comparison){0};
}

bool comparison_has_regression(const struct comparison *comparison)
{
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (comparison->tally[verdict] && is_regression(verdict, &comparison->rules))
            return true;
    return false;
}
