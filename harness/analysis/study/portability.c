#include "harness/analysis/study/portability.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/display.h"
#include "support/json.h"
#include "support/memory.h"

static const struct record *fastest_on(const struct platform *platform, size_t task)
{
    const struct record *fastest = NULL;
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct record *best =
            choice_best(&(struct choice){.series = &platform->series[i]}, task);
        if (best && (!fastest || best->rate.median > fastest->rate.median))
            fastest = best;
    }
    return fastest;
}

/* 0 stands for the whole device, which a GPU's API takes, on a CPU too. */
static int threads_used(const struct record *record, const struct study_device *device)
{
    const bool is_native = device->is_cpu && !record->is_gpu_api;
    return is_native ? MAX(record->tunables[TUNABLE_THREADS], 1) : 0;
}

/* The highest that any kernel's probe measured on this many threads (on any, for 0), or NAN. */
static double find_ceiling(const struct platform *platform, int threads)
{
    double rate = NAN;
    for (size_t i = 0; i < platform->entry_count; i++) {
        const struct record *record = platform->entries[i].record;
        if (record->ceiling_rate > 0 &&
            (!threads || threads == threads_used(record, platform->device)))
            rate = fmax(rate, record->ceiling_rate);
    }
    return rate;
}

/* For a task that has no measurement. */
static const char *find_failure(const struct series *series, size_t task)
{
    size_t count;
    const struct entry *entries = series_entries(series, task, &count);
    const char *failure = NULL;
    for (size_t i = 0; i < count; i++) {
        const enum status status = entries[i].record->status;
        /* Some other setting was sound, and only lacked the time. */
        if (status == STATUS_SKIPPED)
            return NULL;
        if (status != STATUS_OK)
            failure = status_name(status);
    }
    return failure;
}

static struct efficiency not_measured(const char *why)
{
    return (struct efficiency){.of = {NAN, NAN}, .ceiling_rate = NAN, .why_missing = why};
}

struct efficiency series_efficiency(const struct series *series, const struct platform *platform,
                                    const struct dataset *dataset)
{
    struct efficiency efficiency = {.series = series};
    struct total fastest = {0};
    double ceiling_time = 0, ceiling_rate = NAN;
    int threads = -1; /* of that ceiling */
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(&(struct choice){.series = series}, task);
        if (best) {
            total_add(&efficiency.total, best);
            total_add(&fastest, fastest_on(platform->whole, task));
            if (threads != threads_used(best, platform->device)) {
                threads = threads_used(best, platform->device);
                ceiling_rate = find_ceiling(platform->whole, threads);
            }
            ceiling_time += (double)best->work / ceiling_rate;
        } else if (!efficiency.why_zero) {
            efficiency.why_zero = find_failure(series, task);
        }
    }
    efficiency.ceiling_rate = ceiling_time > 0 ? efficiency.total.work / ceiling_time : NAN;
    if (!efficiency.why_zero && efficiency.total.task_count == 0)
        return not_measured("skipped for time");
    if (!efficiency.why_zero) {
        efficiency.of[EFFICIENCY_APPLICATION] = fastest.median_time / efficiency.total.median_time;
        efficiency.of[EFFICIENCY_ARCHITECTURAL] = ceiling_time / efficiency.total.median_time;
    }
    return efficiency;
}

static bool is_reduced(const struct record *record)
{
    return record->status == STATUS_SKIPPED && record->reduced.rate > 0 &&
           record->reduced.share > 0;
}

static const struct entry *fastest_reduced(const struct entry *entries, size_t count)
{
    const struct entry *fastest = NULL;
    for (const struct entry *entry = entries; entry < entries + count; entry++)
        if (is_reduced(entry->record) &&
            (!fastest || entry->record->reduced.rate > fastest->record->reduced.rate))
            fastest = entry;
    return fastest;
}

const struct entry *series_reduced(const struct series *series)
{
    return fastest_reduced(series->entries, series->entry_count);
}

struct phrase describe_reduced(const struct record *record)
{
    struct phrase phrase;
    SET_TEXT(phrase.text, "%s %.30s on %s%% of %.60s", display_number(record->reduced.rate).text,
             record->unit, display_number(100 * record->reduced.share).text,
             workload_phrase(workload_named(record->workload), "one {task}'s work").text);
    return phrase;
}

/* For a series that was measured only on a part of a task. Where nothing ran the whole of that
 * task, the fastest on any part is the yardstick. */
static struct efficiency reduced_efficiency(const struct entry *entry,
                                            const struct platform *platform)
{
    const struct platform *whole = platform->whole;
    const struct record *record = entry->record, *fastest = fastest_on(whole, entry->task);
    const struct entry *rival = fastest_reduced(whole->entries, whole->entry_count);
    const double rate = record->reduced.rate;
    const double yardstick = fastest ? fastest->rate.median
                             : rival ? rival->record->reduced.rate
                                     : rate;
    const double ceiling_rate = find_ceiling(whole, threads_used(record, platform->device));
    return (struct efficiency){.of = {fmin(rate / yardstick, 1), rate / ceiling_rate},
                               .ceiling_rate = ceiling_rate,
                               .reduced = record};
}

/* The harmonic mean of those that are not missing: 0 if any is 0, and otherwise NAN if any is, or
 * if there are none. */
static double pennycook_metric(const struct efficiency *efficiencies, size_t count,
                               enum efficiency_kind kind)
{
    double sum_of_inverses = 0, known = 0;
    for (size_t i = 0; i < count; i++) {
        if (efficiencies[i].why_missing)
            continue;
        if (efficiencies[i].of[kind] == 0)
            return 0;
        sum_of_inverses += 1 / efficiencies[i].of[kind];
        known++;
    }
    return known > 0 ? known / sum_of_inverses : NAN;
}

static bool lacked_driver(const struct platform *platform, const char *backend)
{
    const struct run *run = NULL;
    for (size_t i = 0; i < platform->entry_count; i++) {
        if (platform->entries[i].run == run)
            continue;
        run = platform->entries[i].run;
        const cJSON *absence;
        cJSON_ArrayForEach (absence, run->unavailable)
            if (strcmp(run_text(absence, "backend"), backend) == 0 &&
                !cJSON_IsTrue(json_member(absence, "is_withheld")))
                return true;
    }
    return false;
}

/* For a backend that has no record on the platform; `example` is one of its records elsewhere. A
 * driver can be installed, but a backend for one kind of hardware will never reach another. */
static struct efficiency absent_efficiency(const struct entry *example,
                                           const struct platform *platform)
{
    const struct study_device *own = example->device, *other = platform->device;
    const struct record *record = example->record;
    if (own->is_cpu != other->is_cpu && (!record->is_gpu_api || record->is_native))
        return (struct efficiency){.why_zero = own->is_cpu ? "for CPUs only" : "not for CPUs"};
    if (record->is_native && !own->is_cpu && *own->vendor && *other->vendor &&
        strcmp(own->vendor, other->vendor) != 0)
        return (struct efficiency){.why_zero = "for another vendor"};
    return not_measured(lacked_driver(platform, record->backend) ? "no driver" : "not tried");
}

/* A driver that was not measured might have run, so it ranks above one that cannot. */
static double merit(const struct efficiency *efficiency)
{
    if (efficiency->why_zero)
        return -1;
    return efficiency->why_missing ? 0 : efficiency->of[EFFICIENCY_APPLICATION];
}

static struct efficiency backend_efficiency(const struct entry *example,
                                            const struct platform *platform,
                                            const struct dataset *dataset)
{
    struct efficiency best;
    bool is_found = false;
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct series *series = &platform->series[i];
        if (series->implementation->backend_number != example->implementation->backend_number)
            continue;
        struct efficiency efficiency = series_efficiency(series, platform, dataset);
        if (efficiency.why_missing && series_reduced(series))
            efficiency = reduced_efficiency(series_reduced(series), platform);
        if (!is_found || merit(&efficiency) >= merit(&best))
            best = efficiency;
        is_found = true;
    }
    return is_found ? best : absent_efficiency(example, platform);
}

/* An entry of the backend with the lowest number above `previous`, or NULL. */
static const struct entry *next_backend(const struct portability *portability, int previous)
{
    const struct entry *next = NULL;
    for (size_t i = 0; i < portability->platform_count; i++) {
        const struct platform *platform = portability->platforms[i];
        for (size_t j = 0; j < platform->series_count; j++) {
            const int number = platform->series[j].implementation->backend_number;
            if (number > previous && (!next || number < next->implementation->backend_number))
                next = platform->series[j].entries;
        }
    }
    return next;
}

static bool add_backend(struct portability *portability, const struct entry *example,
                        const struct dataset *dataset, struct error *error)
{
    const size_t count = portability->platform_count;
    struct efficiency *efficiencies = allocate(count, sizeof *efficiencies, error);
    if (!efficiencies)
        return false;
    struct backend_portability *backend = &portability->backends[portability->backend_count++];
    *backend = (struct backend_portability){.example = example->implementation,
                                            .efficiencies = efficiencies};
    for (size_t i = 0; i < count; i++) {
        efficiencies[i] = backend_efficiency(example, portability->platforms[i], dataset);
        backend->missing_count += efficiencies[i].why_missing != NULL;
        backend->reduced_count += efficiencies[i].reduced != NULL;
        backend->zero_count += efficiencies[i].why_zero != NULL;
    }
    for (enum efficiency_kind kind = 0; kind < EFFICIENCY_KINDS; kind++)
        backend->metric[kind] = pennycook_metric(efficiencies, count, kind);
    return true;
}

/* Several devices together are no platform: no backend could be tried on them. */
static bool has_figure(const struct platform *platform)
{
    for (size_t i = 0; i < platform->entry_count; i++)
        if (platform->entries[i].record->shares)
            return false;
    return platform->is_measured || fastest_reduced(platform->entries, platform->entry_count);
}

bool portability_measure(struct portability *portability, const struct dataset *dataset,
                         struct error *error)
{
    size_t series_count = 0;
    for (size_t i = 0; i < dataset->platform_count; i++)
        series_count += dataset->platforms[i].series_count;
    *portability = (struct portability){
        .platforms = allocate(dataset->platform_count, sizeof(const struct platform *), error),
        .backends = allocate(series_count, sizeof *portability->backends, error),
    };
    if (!portability->platforms || !portability->backends)
        return false;

    for (size_t i = 0; i < dataset->platform_count; i++)
        if (has_figure(dataset->platforms[i].whole))
            portability->platforms[portability->platform_count++] = &dataset->platforms[i];
    for (const struct entry *example = next_backend(portability, -1); example;
         example = next_backend(portability, example->implementation->backend_number))
        if (!add_backend(portability, example, dataset, error))
            return false;
    return true;
}

void portability_free(struct portability *portability)
{
    for (size_t i = 0; i < portability->backend_count; i++)
        free(portability->backends[i].efficiencies);
    free(portability->backends);
    free(portability->platforms);
}
