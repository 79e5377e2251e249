/* Each backend's performance portability, and the efficiencies that it is made of. */
#include <stdlib.h>

#include "harness/analysis/study/portability.h"
#include "harness/present/report/sections.h"
#include "support/display.h"
#include "support/memory.h"

/* One that rests on a part of a task is marked. */
static void write_metric(struct document *document, const struct backend_portability *backend,
                         enum efficiency_kind kind)
{
    const double metric = backend->metric[kind];
    if (backend->reduced_count > 0 && metric > 0)
        table_keyed(document, metric, "about %s%%", display_number(100 * metric).text);
    else
        table_percent(document, metric);
}

static void write_metrics(struct document *document, const struct portability *portability)
{
    static const struct column columns[] = {
        {"Backend", COLUMN_TEXT},
        {"Runs on", COLUMN_NUMBER},
        {"By application efficiency", COLUMN_NUMBER},
        {"By architectural efficiency", COLUMN_NUMBER},
        {"Cannot run on", COLUMN_NUMBER},
        {"Not measured on", COLUMN_NUMBER},
        {0},
    };
    table_begin(document, columns);
    for (size_t i = 0; i < portability->backend_count; i++) {
        const struct backend_portability *backend = &portability->backends[i];
        const size_t running =
            portability->platform_count - backend->zero_count - backend->missing_count;
        table_text(document, backend->example->backend);
        table_keyed(document, (double)running, "%zu of %zu", running, portability->platform_count);
        write_metric(document, backend, EFFICIENCY_APPLICATION);
        write_metric(document, backend, EFFICIENCY_ARCHITECTURAL);
        table_count(document, (double)backend->zero_count);
        table_count(document, (double)backend->missing_count);
    }
    table_end(document);
}

static void write_efficiency(struct document *document, const struct efficiency *efficiency)
{
    if (efficiency->why_zero)
        table_keyed(document, 0, "cannot run: %s", efficiency->why_zero);
    else if (efficiency->why_missing)
        table_keyed(document, -1, "not measured: %s", efficiency->why_missing);
    else if (efficiency->reduced)
        table_keyed(document, efficiency->of[EFFICIENCY_APPLICATION], "about %s%%: %s",
                    display_number(100 * efficiency->of[EFFICIENCY_APPLICATION]).text,
                    describe_reduced(efficiency->reduced).text);
    else
        table_percent(document, efficiency->of[EFFICIENCY_APPLICATION]);
}

static bool write_efficiencies(struct document *document, const struct portability *portability,
                               struct error *error)
{
    struct column *columns = allocate(portability->backend_count + 2, sizeof *columns, error);
    if (!columns)
        return false;
    columns[0] = (struct column){"Application efficiency on", COLUMN_TEXT};
    for (size_t i = 0; i < portability->backend_count; i++)
        columns[i + 1] = (struct column){portability->backends[i].example->backend, COLUMN_NUMBER};
    table_begin(document, columns);
    for (size_t row = 0; row < portability->platform_count; row++) {
        table_text(document, portability->platforms[row]->device->name);
        for (size_t i = 0; i < portability->backend_count; i++)
            write_efficiency(document, &portability->backends[i].efficiencies[row]);
    }
    table_end(document);
    free(columns);
    return true;
}

bool write_portability(struct document *document, const struct dataset *dataset,
                       struct error *error)
{
    struct portability portability;
    bool ok = portability_measure(&portability, dataset, error);
    if (ok && portability.platform_count > 0) {
        document_paragraph(
            document,
            "Performance portability is Pennycook's metric: the harmonic mean of a backend's "
            "efficiencies on the devices below, and 0 if it cannot run on one. A device on which "
            "it was not measured is left out, so two scores compare only over the same devices.");
        write_metrics(document, &portability);
        ok = write_efficiencies(document, &portability, error);
    }
    portability_free(&portability);
    return ok;
}
