#include "harness/analysis/tracking/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/tracking/losses.h"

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

/* For what ran in the base, and is now absent or skipped. */
static enum verdict judge_loss(struct difference *difference, const struct results *base,
                               const struct results *new)
{
    const struct record *ran = find_record(difference->base, is_timed);
    if (difference->new)
        return loss_shows_slowdown(ran, difference->witness, base, new) ? VERDICT_FAILS
                                                                        : VERDICT_MISSING;
    difference->unavailable = loss_of_driver(ran, base, new);
    return difference->unavailable ? VERDICT_FAILS : VERDICT_MISSING;
}

/* All that can be said without looking at times. What is left to time is VERDICT_NOISY for now. */
static enum verdict judge_outcome(struct difference *difference, const struct results *base,
                                  const struct results *new)
{
    if ((difference->witness = find_changed_answer(difference)))
        return VERDICT_ANSWER_CHANGED;
    if ((difference->witness = find_new_failure(difference)))
        return VERDICT_FAILS;

    const bool ran = find_record(difference->base, is_timed);
    if ((difference->witness = find_record(difference->new, is_timed)))
        return ran ? VERDICT_NOISY : VERDICT_ADDED;
    difference->witness = (difference->new ? difference->new : difference->base)->records[0];
    return ran ? judge_loss(difference, base, new) : VERDICT_NOT_RUN;
}

static enum verdict judge_change(struct change change, double threshold)
{
    if (fabs(change.estimate) <= threshold)
        return change.low >= -2 * threshold ? VERDICT_SAME : VERDICT_NOISY;
    if (change.high < 0)
        return VERDICT_SLOWER;
    return change.low > 0 ? VERDICT_FASTER : VERDICT_NOISY;
}

static bool judge_times(struct difference *difference, struct comparison_rules rules, double risk,
                        struct error *error)
{
    const struct tracked_configuration *base = difference->base, *new = difference->new;
    if (rules.is_paired
            ? !change_within_pairs(base, new, risk, &difference->change, error)
            : !change_between_runs(base, new, rules.drift, risk, &difference->change, error))
        return false;
    difference->verdict = judge_change(difference->change, rules.threshold);
    return true;
}

static bool judge(struct comparison *comparison, const struct results *base,
                  const struct results *new, struct error *error)
{
    size_t timed_count = 0;
    for (size_t i = 0; i < comparison->count; i++) {
        comparison->differences[i].verdict = judge_outcome(&comparison->differences[i], base, new);
        timed_count += has_change(comparison->differences[i].verdict);
    }
    for (size_t i = 0; i < comparison->count; i++) {
        struct difference *difference = &comparison->differences[i];
        if (has_change(difference->verdict) &&
            !judge_times(difference, comparison->rules, FALSE_ALARM_RISK / (double)timed_count,
                         error))
            return false;
        comparison->tally[difference->verdict]++;
    }
    return true;
}

static bool have_common_workload(const struct results *base, const struct results *new)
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
    else if (have_pair)
        cause = "no configuration ran on both sides";
    else if (!have_common_workload(base, new))
        cause = "the workloads differ (in their inputs or options)";
    return fail_input(error, "nothing in common to compare: %s", cause);
}

bool comparison_make(struct comparison *comparison, const struct results *base,
                     const struct results *new, struct comparison_rules rules, struct error *error)
{
    *comparison = (struct comparison){
        .rules = rules, .unit = results_unit(new), .workload = results_workload(new)};
    return configurations_group(&comparison->base, base, ISA_USED, error) &&
           configurations_group(&comparison->new, new, ISA_USED, error) &&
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
    for (enum verdict verdict = 0; is_regression(verdict); verdict++)
        if (comparison->tally[verdict])
            return true;
    return false;
}
