/* The first thing that a reader sees: the devices from the fastest down, and on each the fastest
 * backend with its lead over the next. */
#include <limits.h>
#include <math.h>
#include <stdlib.h>

#include "harness/analysis/study/contrast.h"
#include "harness/analysis/study/portability.h"
#include "harness/present/report/phrases.h"
#include "harness/present/report/provenance.h"
#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/memory.h"
#include "support/message.h"

struct standing {
    struct choice choice; /* its series is NULL if there is none */
    double efficiency, rate;
    int threads;
};

struct place {
    const struct platform *platform;
    struct standing winner, runner_up;
};

/* Efficiency decides, because unlike a total it allows for tasks that were skipped. */
static bool is_ahead(const struct standing *a, const struct standing *b)
{
    if (!b->choice.series)
        return true;
    return a->efficiency != b->efficiency ? a->efficiency > b->efficiency : a->rate > b->rate;
}

static struct place judge(const struct platform *platform, const struct dataset *dataset)
{
    struct place place = {.platform = platform};
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct choice any = {.series = &platform->series[i]};
        const struct efficiency efficiency = series_efficiency(any.series, platform, dataset);
        const struct standing standing = {any, efficiency.of[EFFICIENCY_APPLICATION],
                                          total_rate(&efficiency.total).median,
                                          choice_threads(&any, dataset)};
        if (efficiency.total.task_count == 0)
            continue;
        if (is_ahead(&standing, &place.winner)) {
            place.runner_up = place.winner;
            place.winner = standing;
        } else if (is_ahead(&standing, &place.runner_up)) {
            place.runner_up = standing;
        }
    }
    return place;
}

static int compare_falling(const void *left, const void *right)
{
    const struct place *a = left, *b = right;
    const int order = COMPARE(b->winner.rate, a->winner.rate);
    return order ? order : COMPARE(a->platform, b->platform);
}

/* "simd on 16 threads" */
static struct phrase name_standing(const struct standing *standing)
{
    struct phrase name;
    SET_TEXT(name.text, "%s", standing->choice.series->implementation->label);
    if (standing->threads > 0)
        message_append(name.text, sizeof name.text, " ", "on %d thread%s", standing->threads,
                       standing->threads == 1 ? "" : "s");
    return name;
}

/* "1.38×", with what limits that. */
static struct phrase name_lead(const struct contrast *contrast, const struct dataset *dataset)
{
    struct phrase lead;
    SET_TEXT(lead.text, "%s×", display_number(contrast->ratio).text);
    if (contrast->own.task_count < dataset->task_count)
        message_append(lead.text, sizeof lead.text, " ", "over %s",
                       dataset_share(dataset, contrast->own.task_count).text);
    if (contrast->is_tie)
        message_append(lead.text, sizeof lead.text, " ", "(a tie)");
    return lead;
}

/* The runner-up is the next device or, if there is none, the next backend. */
static void write_headline(struct document *document, const struct place *places, size_t count,
                           const struct dataset *dataset)
{
    const struct standing *first = &places->winner;
    const bool has_next_device = count > 1 && places[1].winner.choice.series;
    const struct standing *second = has_next_device ? &places[1].winner : &places->runner_up;
    char text[6 * STUDY_NAME_SIZE];
    SET_TEXT(text, "Fastest: %s with %s, at %s %s.", places->platform->device->name,
             name_standing(first).text, display_number(first->rate).text, dataset->unit);
    if (second->choice.series) {
        message_append(text, sizeof text, " ", "Runner-up: %s%s%s, at %s.",
                       has_next_device ? places[1].platform->device->name : "",
                       has_next_device ? " with " : "", name_standing(second).text,
                       display_number(second->rate).text);
        const struct contrast lead = choice_contrast(&first->choice, &second->choice, dataset);
        if (lead.own.task_count > 0)
            message_append(text, sizeof text, " ", "The lead is %s.",
                           name_lead(&lead, dataset).text);
    }
    document->format->paragraph(document->file, PARAGRAPH_HEADLINE, text);
}

/* Says so, and returns true, if the CPUs' winners had different numbers of threads. */
static bool warn_of_threads(struct document *document, const struct place *places, size_t count)
{
    int least = INT_MAX, most = 0;
    for (size_t i = 0; i < count; i++) {
        if (places[i].winner.threads > 0) {
            least = MIN(least, places[i].winner.threads);
            most = MAX(most, places[i].winner.threads);
        }
    }
    if (least >= most)
        return false;
    char text[256];
    SET_TEXT(text,
             "The CPUs ran on different numbers of threads, from %d to %d, so their ranks compare "
             "these runs and not the processors.",
             least, most);
    document->format->paragraph(document->file, PARAGRAPH_CAUTION, text);
    return true;
}

static bool list_swept_work_groups(struct phrase *sizes, const struct platform *platform,
                                   const struct dataset *dataset, struct error *error)
{
    *sizes->text = '\0';
    for (const struct series *series = platform->series;
         series < platform->series + platform->series_count; series++) {
        struct phrase size;
        if (!choice_is_swept(&(struct choice){.series = series}, TUNABLE_WORK_GROUP, dataset))
            continue;
        if (!find_best_value(&size, series, TUNABLE_WORK_GROUP, platform, dataset, error))
            return false;
        message_append(sizes->text, sizeof sizes->text, "; ", "%s: %s",
                       series->implementation->label, size.text);
    }
    return true;
}

static void write_runner_up(struct document *document, const struct place *place,
                            const struct dataset *dataset)
{
    if (!place->runner_up.choice.series) {
        table_text(document, NULL);
        table_text(document, NULL);
        return;
    }
    const struct contrast lead =
        choice_contrast(&place->winner.choice, &place->runner_up.choice, dataset);
    table_text(document, name_standing(&place->runner_up).text);
    table_keyed(document, lead.ratio, "%s", name_lead(&lead, dataset).text);
}

static bool write_place(struct document *document, const struct place *place, size_t rank,
                        bool shows_rate_per_thread, const struct dataset *dataset,
                        struct error *error)
{
    struct phrase sizes;
    if (!list_swept_work_groups(&sizes, place->platform, dataset, error))
        return false;
    const struct standing *winner = &place->winner;
    const struct series *series = winner->choice.series;
    table_count(document, series ? (double)rank : 0);
    table_text(document, place->platform->device->name);
    table_number(document, series ? winner->rate : NAN);
    table_number(document,
                 shows_rate_per_thread && winner->threads ? winner->rate / winner->threads : NAN);
    table_text(document, series ? name_standing(winner).text : NULL);
    write_runner_up(document, place, dataset);
    table_text(document, sizes.text);
    table_text(document, series ? list_doubts(series, dataset).text : "nothing was measured whole");
    return true;
}

static bool write_places(struct document *document, const struct place *places,
                         const struct dataset *dataset, struct error *error)
{
    const struct column columns[] = {
        {"Rank", COLUMN_NUMBER},
        {"Device", COLUMN_TEXT},
        {dataset->unit, COLUMN_NUMBER},
        {"Per thread", COLUMN_NUMBER | COLUMN_OPTIONAL},
        {"Fastest backend", COLUMN_TEXT},
        {"Runner-up", COLUMN_OPTIONAL},
        {"Lead", COLUMN_NUMBER | COLUMN_OPTIONAL},
        {"Best work-group size", COLUMN_OPTIONAL},
        {"Notes", COLUMN_OPTIONAL},
        {0},
    };
    const bool threads_differ = warn_of_threads(document, places, dataset->platform_count);
    bool ok = true;
    table_begin(document, columns);
    for (size_t i = 0; i < dataset->platform_count && ok; i++)
        ok = write_place(document, &places[i], i + 1, threads_differ, dataset, error);
    table_end(document);
    return ok;
}

bool write_ranking(struct document *document, const struct dataset *dataset, struct error *error)
{
    const size_t count = dataset->platform_count;
    struct place *places = allocate(count, sizeof *places, error);
    if (!places)
        return false;
    for (size_t i = 0; i < count; i++)
        places[i] = judge(&dataset->platforms[i], dataset);
    qsort(places, count, sizeof *places, compare_falling);
    if (count > 0 && places->winner.choice.series)
        write_headline(document, places, count, dataset);
    document_paragraph(document, "%s The commands are under Machines.",
                       describe_provenance(dataset).text);
    const bool ok = write_places(document, places, dataset, error);
    free(places);
    return ok;
}
