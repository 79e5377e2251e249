/* The table of every backend on every device. */
#include "harness/analysis/study/portability.h"
#include "harness/present/report/phrases.h"
#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/message.h"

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
    if (efficiency.why_missing && series_reduced(series))
        message_append(doubts.text, sizeof doubts.text, "; ", "%s",
                       describe_reduced(series_reduced(series)->record).text);

    table_text(document, platform->device->name);
    table_text(document, series->implementation->label);
    table_text(document, list_kernels(&(struct choice){.series = series}, dataset).text);
    table_number(document, rate.median);
    table_range(document, rate.low, rate.high);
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
        {"Device", COLUMN_TEXT},
        {"Backend", COLUMN_TEXT},
        {"Kernel", COLUMN_TEXT},
        {dataset->unit, COLUMN_NUMBER},
        {"Interval", COLUMN_NUMBER},
        {"Application efficiency", COLUMN_NUMBER},
        {"Architectural efficiency", COLUMN_NUMBER},
        {ceiling, COLUMN_NUMBER | COLUMN_OPTIONAL},
        {"Work-group", COLUMN_OPTIONAL},
        {"Threads", COLUMN_OPTIONAL},
        {"Notes", COLUMN_OPTIONAL},
        {0},
    };
    bool ok = true;
    table_begin(document, columns);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->series_count && ok; j++)
            ok = write_backend_row(document, &platform->series[j], platform, dataset, error);
    }
    table_end(document);
    return ok;
}
