/* What a portable API costs: its rate as a share of the vendor's own API's, kernel for kernel. */
#include <string.h>

#include "harness/analysis/study/contrast.h"
#include "harness/present/report/phrases.h"
#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"

static void write_share(struct document *document, const struct choice *own,
                        const struct choice *native, const char *kernel,
                        const struct dataset *dataset)
{
    const struct contrast share = choice_contrast(own, native, dataset);
    if (share.own.task_count == 0)
        return;
    char notes[128] = "";
    if (share.own.task_count < dataset->task_count)
        SET_TEXT(notes, "%s", dataset_share(dataset, share.own.task_count).text);
    if (share.is_tie)
        message_append(notes, sizeof notes, "; ", "a tie");
    table_text(document, own->series->implementation->device->name);
    table_text(document, own->series->implementation->label);
    table_text(document, kernel);
    table_keyed(document, share.ratio, "%s%% of %s", display_number(100 * share.ratio).text,
                native->series->implementation->backend);
    table_number(document, total_rate(&share.own).median);
    table_number(document, total_rate(&share.other).median);
    table_text(document, notes);
}

/* An API may lack the kernel that is fastest natively, and that is part of its cost. */
static void write_fastest_share(struct document *document, const struct series *series,
                                const struct series *native, const struct dataset *dataset)
{
    const struct choice own = {.series = series}, other = {.series = native};
    const struct phrase own_kernels = list_kernels(&own, dataset);
    const struct phrase other_kernels = list_kernels(&other, dataset);
    if (strcmp(own_kernels.text, other_kernels.text) == 0)
        return;
    char kernels[256];
    SET_TEXT(kernels, "each one's fastest: %s against %s", own_kernels.text, other_kernels.text);
    write_share(document, &own, &other, kernels, dataset);
}

static bool write_platform(struct document *document, const struct platform *platform,
                           const struct dataset *dataset, struct error *error)
{
    const struct series *native = platform_native(platform);
    if (!native)
        return true;
    struct choice_set kernels;
    if (!choice_set_open(&kernels, platform, error))
        return false;
    choice_set_add_kernels(&kernels, native);
    for (const struct series *series = platform->series;
         series < platform->series + platform->series_count; series++) {
        if (series == native || !series_is_api(series))
            continue;
        for (size_t i = 0; i < kernels.count; i++) {
            const struct choice *kernel = &kernels.items[i].choice;
            write_share(document, &(struct choice){.series = series, .kernel = kernel->kernel},
                        kernel, kernel->kernel, dataset);
        }
        write_fastest_share(document, series, native, dataset);
    }
    choice_set_close(&kernels);
    return true;
}

bool write_native_shares(struct document *document, const struct dataset *dataset,
                         struct error *error)
{
    char native_rate[64];
    SET_TEXT(native_rate, "Native %s", dataset->unit);
    const struct column columns[] = {
        {"Device", COLUMN_TEXT},        {"API", COLUMN_TEXT},
        {"Kernel", COLUMN_TEXT},        {"Share of native", COLUMN_NUMBER},
        {dataset->unit, COLUMN_NUMBER}, {native_rate, COLUMN_NUMBER},
        {"Notes", COLUMN_OPTIONAL},     {0},
    };
    bool ok = true;
    table_begin(document, columns);
    for (size_t i = 0; i < dataset->platform_count && ok; i++)
        ok = write_platform(document, &dataset->platforms[i], dataset, error);
    if (document->table.cell_count > 0)
        document_paragraph(document, "Each API's rate as a share of the vendor's own API's, on the "
                                     "same device and with the same kernel:");
    table_end(document);
    return ok;
}
