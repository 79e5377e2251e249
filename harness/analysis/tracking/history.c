#include "harness/analysis/tracking/history.h"

#include <math.h>
#include <stdlib.h>

#include "harness/analysis/tracking/speed.h"
#include "support/basics.h"
#include "support/memory.h"

/* The chance that a whole history names a commit wrongly. Its records share it. */
static const double FALSE_STEP_RISK = 0.01;

struct observation {
    size_t commit;
    double log_rate;
    const char *driver;
};

static int by_commit_and_speed(const void *left, const void *right)
{
    const struct observation *a = left, *b = right;
    if (a->commit != b->commit)
        return a->commit < b->commit ? -1 : 1;
    return COMPARE(a->log_rate, b->log_rate);
}

static bool observe(const struct tracked_configuration *configuration,
                    const struct results *results, const struct timeline *timeline,
                    struct observation *observations, size_t *count, struct error *error)
{
    *count = 0;
    for (size_t i = 0; i < configuration->record_count; i++) {
        const struct record *record = configuration->records[i];
        const struct run *run = results_find_run(results, record->run);
        const size_t commit = timeline->commit_of_run[run - results->runs];
        struct speed speed;
        if (commit == SIZE_MAX || !is_timed(record))
            continue;
        if (!speed_of(record, &speed, error))
            return false;
        observations[(*count)++] =
            (struct observation){commit, speed.log_rate, or_empty(record->device.driver)};
    }
    qsort(observations, *count, sizeof *observations, by_commit_and_speed);
    return true;
}

static bool fill_track(struct track *track, const struct observation *seen, size_t count,
                       struct step_rules rules, struct error *error)
{
    track->commits = allocate(count, sizeof *track->commits, error);
    track->log_rate = allocate(count, sizeof *track->log_rate, error);
    track->drivers = allocate(count, sizeof *track->drivers, error);
    track->steps = allocate(count, sizeof *track->steps, error);
    if (!track->commits || !track->log_rate || !track->drivers || !track->steps)
        return false;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && seen[end].commit == seen[first].commit)
            end++;
        track->commits[track->point_count] = seen[first].commit;
        track->drivers[track->point_count] = seen[first].driver;
        track->log_rate[track->point_count++] =
            (seen[(first + end - 1) / 2].log_rate + seen[(first + end) / 2].log_rate) / 2;
    }
    return steps_find(track->log_rate, track->point_count, rules, track->steps, &track->step_count,
                      error);
}

static bool add_tracks(struct history *history, const struct configurations *configurations,
                       const struct results *results, struct error *error)
{
    const struct step_rules rules = {history->threshold,
                                     FALSE_STEP_RISK / (double)results->record_count};
    history->tracks = allocate(configurations->count, sizeof *history->tracks, error);
    struct observation *seen = allocate(results->record_count, sizeof *seen, error);
    bool added = history->tracks && seen;
    for (size_t i = 0; added && i < configurations->count; i++) {
        const struct tracked_configuration *configuration = &configurations->items[i];
        size_t count;
        added = observe(configuration, results, &history->timeline, seen, &count, error);
        if (added && count > 0) {
            struct track *track = &history->tracks[history->track_count++];
            track->identity = configuration->identity;
            added = fill_track(track, seen, count, rules, error);
        }
    }
    free(seen);
    return added;
}

bool history_build(struct history *history, const struct results *results, const char *order_path,
                   double threshold, struct error *error)
{
    *history = (struct history){.run_count = results->run_count, .threshold = threshold};
    const struct identity_rules rules = {ISA_REQUESTED, .spans_versions = true};
    struct configurations configurations = {0};
    const bool built = timeline_build(&history->timeline, results, order_path, error) &&
                       configurations_group(&configurations, results, rules, error) &&
                       add_tracks(history, &configurations, results, error);
    configurations_free(&configurations);
    return built && (history->track_count > 0 ||
                     fail_input(error, "no record of these results has the status ok"));
}

void history_free(struct history *history)
{
    for (size_t i = 0; i < history->track_count; i++) {
        free(history->tracks[i].commits);
        free(history->tracks[i].log_rate);
        free(history->tracks[i].drivers);
        free(history->tracks[i].steps);
    }
    free(history->tracks);
    timeline_free(&history->timeline);
    *history = (struct history){0};
}
