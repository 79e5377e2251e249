/* The table of simulated hardware, which stands apart from all that was measured. */
#include "harness/analysis/study/models.h"

#include "harness/present/report/sections.h"
#include "support/basics.h"

static void write_model(struct document *document, const struct series *series,
                        const struct dataset *dataset)
{
    struct model_total total = {0};
    for (size_t task = 0; task < dataset->task_count; task++)
        model_total_add(&total, series_model(series, task));
    if (total.task_count == 0)
        return;
    table_text(document, series->implementation->backend);
    table_text(document, series->implementation->driver->driver);
    table_number(document, total.work / total.modelled_time);
    table_number(document, total.clock_mhz);
    table_percent(document, total.work / total.peak_work);
    table_number(document, total.work / total.simulator_time);
    table_text(document, total.task_count < dataset->task_count
                             ? dataset_share(dataset, total.task_count).text
                             : NULL);
}

void write_models(struct document *document, const struct dataset *dataset)
{
    if (dataset->simulation_count == 0)
        return;
    char modelled[64], own[64];
    SET_TEXT(modelled, "Modelled %s", dataset->unit);
    SET_TEXT(own, "Simulator's own %s", dataset->unit);
    const struct column columns[] = {
        {"Backend", COLUMN_TEXT},         {"Simulator and design", COLUMN_TEXT},
        {modelled, COLUMN_NUMBER},        {"Routed MHz", COLUMN_NUMBER},
        {"Useful cycles", COLUMN_NUMBER}, {own, COLUMN_NUMBER},
        {"Notes", COLUMN_OPTIONAL},       {0},
    };
    document_paragraph(document,
                       "The rate of simulated hardware is "
                       "modelled, not measured: the cycles that a simulator counted, at the clock "
                       "that the design was routed for.");
    table_begin(document, columns);
    for (size_t i = 0; i < dataset->simulation_count; i++)
        for (size_t j = 0; j < dataset_simulations(dataset)[i].series_count; j++)
            write_model(document, &dataset_simulations(dataset)[i].series[j], dataset);
    table_end(document);
}
