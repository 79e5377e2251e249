/* What a dataset shows: the fastest backends, their best settings, and portability. */
#include <math.h>

#include "harness/analysis/study/portability.h"
#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"

static void name_winner(struct phrase *phrase, const struct choice_set *set)
{
    const struct totalled_choice *best = &set->items[0];
    for (size_t i = 1; i < set->count; i++)
        if (set->items[i].total.median_time < best->total.median_time)
            best = &set->items[i];

    char ties[256] = "";
    for (size_t i = 0; i < set->count; i++) {
        const struct totalled_choice *other = &set->items[i];
        if (other != best && other->total.shortest_time <= best->total.longest_time)
            message_append(ties, sizeof ties, ", ", "%d", other->choice.value);
    }
    if (*ties)
        SET_TEXT(phrase->text, "%d (ties with %s)", best->choice.value, ties);
    else
        SET_TEXT(phrase->text, "%d%s", best->choice.value, set->count == 1 ? " (not swept)" : "");
}

/* Empty if the series lacks the tunable. Values whose intervals overlap the winner's tie. */
static bool find_best_value(struct phrase *phrase, const struct series *series,
                            enum tunable tunable, const struct platform *platform,
                            const struct dataset *dataset, struct error *error)
{
    struct choice_set set;
    if (!choice_set_open(&set, platform, error))
        return false;
    choice_set_add_values(&set, (struct choice){.series = series}, tunable);
    choice_set_total(&set, dataset);
    *phrase->text = '\0';
    if (set.count > 0)
        name_winner(phrase, &set);
    choice_set_close(&set);
    return true;
}

/* What weakens the total of a series' fastest settings. */
static struct phrase list_doubts(const struct series *series, const struct dataset *dataset)
{
    size_t measured = 0, underfilled = 0, throttled = 0;
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *best = choice_best(&(struct choice){.series = series}, task);
        measured += best != NULL;
        underfilled += best && best->underfilled;
        throttled += best && cJSON_GetArraySize(best->throttled) > 0;
    }
    struct phrase doubts = {""};
    if (measured > 0 && measured < dataset->task_count)
        message_append(doubts.text, sizeof doubts.text, "; ", "%s",
                       dataset_share(dataset, measured).text);
    if (underfilled > 0)
        message_append(doubts.text, sizeof doubts.text, "; ", "too little work to fill the device");
    if (throttled > 0)
        message_append(doubts.text, sizeof doubts.text, "; ", "throttled");
    return doubts;
}

struct standing {
    const struct series *series; /* NULL if there is none */
    struct efficiency efficiency;
};

/* Efficiency decides, because unlike a total it allows for tasks that were skipped. */
static bool is_ahead(const struct efficiency *a, const struct efficiency *b)
{
    if (a->of[EFFICIENCY_APPLICATION] != b->of[EFFICIENCY_APPLICATION])
        return a->of[EFFICIENCY_APPLICATION] > b->of[EFFICIENCY_APPLICATION];
    return total_rate(&a->total).median > total_rate(&b->total).median;
}

static struct standing find_fastest(const struct platform *platform, const struct dataset *dataset)
{
    struct standing fastest = {0};
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct standing standing = {
            &platform->series[i], series_efficiency(&platform->series[i], platform, dataset)};
        if (standing.efficiency.total.task_count > 0 &&
            (!fastest.series || is_ahead(&standing.efficiency, &fastest.efficiency)))
            fastest = standing;
    }
    return fastest;
}

static bool write_device_row(struct document *document, const struct platform *platform,
                             const struct dataset *dataset, struct error *error)
{
    struct phrase sizes = {""};
    for (size_t i = 0; i < platform->series_count; i++) {
        struct phrase size;
        if (!find_best_value(&size, &platform->series[i], TUNABLE_WORK_GROUP, platform, dataset,
                             error))
            return false;
        if (*size.text)
            message_append(sizes.text, sizeof sizes.text, "; ", "%s: %s",
                           platform->series[i].implementation->label, size.text);
    }
    const struct standing fastest = find_fastest(platform, dataset);
    table_text(document, platform->device->name);
    table_text(document, fastest.series ? fastest.series->implementation->label : NULL);
    table_number(document, total_rate(&fastest.efficiency.total).median);
    table_text(document, sizes.text);
    table_text(document,
               fastest.series ? list_doubts(fastest.series, dataset).text : "nothing was measured");
    return true;
}

bool write_fastest(struct document *document, const struct dataset *dataset, struct error *error)
{
    const struct column columns[] = {
        {"Device", false},     {"Fastest backend", false},
        {dataset->unit, true}, {"Best work-group size", false},
        {"Notes", false},      {0},
    };
    table_begin(document, columns);
    for (size_t i = 0; i < dataset->platform_count; i++)
        if (!write_device_row(document, &dataset->platforms[i], dataset, error))
            return false;
    table_end(document);
    return true;
}

static bool write_backend_row(struct document *document, const struct series *series,
                              const struct platform *platform, const struct dataset *dataset,
                              struct error *error)
{
    struct phrase size, threads;
    if (!find_best_value(&size, series, TUNABLE_WORK_GROUP, platform, dataset, error) ||
        !find_best_value(&threads, series, TUNABLE_THREADS, platform, dataset, error))
        return false;
    const struct efficiency efficiency = series_efficiency(series, platform, dataset);
    const struct interval rate = total_rate(&efficiency.total);
    struct phrase doubts = list_doubts(series, dataset);
    if (efficiency.why_zero)
        message_append(doubts.text, sizeof doubts.text, "; ", "%s", efficiency.why_zero);
    if (efficiency.why_missing)
        message_append(doubts.text, sizeof doubts.text, "; ", "%s", efficiency.why_missing);

    table_text(document, platform->device->name);
    table_text(document, series->implementation->label);
    table_number(document, rate.median);
    table_keyed(document, rate.low, "%s to %s", display_number(rate.low).text,
                display_number(rate.high).text);
    table_percent(document, efficiency.of[EFFICIENCY_APPLICATION]);
    table_percent(document, efficiency.of[EFFICIENCY_ARCHITECTURAL]);
    table_number(document, efficiency.ceiling_rate);
    table_text(document, size.text);
    table_text(document, threads.text);
    table_text(document, doubts.text);
    return true;
}

bool write_backends(struct document *document, const struct dataset *dataset, struct error *error)
{
    char ceiling[64];
    SET_TEXT(ceiling, "Ceiling (%s)", dataset->unit);
    const struct column columns[] = {
        {"Device", false},
        {"Backend", false},
        {dataset->unit, true},
        {"Interval", true},
        {"Application efficiency", true},
        {"Architectural efficiency", true},
        {ceiling, true},
        {"Best work-group", false},
        {"Best threads", false},
        {"Notes", false},
        {0},
    };
    table_begin(document, columns);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->series_count; j++)
            if (!write_backend_row(document, &platform->series[j], platform, dataset, error))
                return false;
    }
    table_end(document);
    return true;
}
