/* The figures that compare total speeds side by side. */
#include "harness/present/figures/bars.h"

#include <math.h>

#include "harness/analysis/study/portability.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"

void bars_add_column(struct bars *bars, const char *quantity, const char *title)
{
    bars->quantities[bars->column_count++] = quantity;
    plot_add_text(bars->plot, "column_title", title);
}

static void add_label(struct bars *bars, const char *label, int colour)
{
    plot_add_text(bars->plot, "row_label", label);
    plot_add_number(bars->plot, "row_colour", colour);
    bars->row++;
}

void bars_add_row(struct bars *bars, const struct implementation *implementation,
                  const char *detail)
{
    if (bars->heading != implementation->device)
        add_label(bars, implementation->device->name, 0);
    bars->heading = implementation->device;

    SET_TEXT(bars->label, "%s%s%s", implementation->label, detail ? ", " : "", or_empty(detail));
    add_label(bars, bars->label, implementation->backend_number + 1);
}

static void add_bar(struct bars *bars, int column, struct interval value, bool is_hollow,
                    const char *note)
{
    plot_add_text(bars->plot, "bar_note", note);
    plot_add_row(bars->plot, column, bars->row, value.median, value.low, value.high, is_hollow);
}

static void list_value(struct bars *bars, int column, struct interval value)
{
    plot_list_point(bars->plot, (struct plot_point){bars->heading->name, bars->label,
                                                    bars->quantities[column - 1], NAN, value});
}

void bars_add_value(struct bars *bars, int column, struct interval value, size_t task_count,
                    const struct dataset *dataset)
{
    const bool is_partial = task_count < dataset->task_count;
    char note[96];
    SET_TEXT(note, "%s", display_number(value.median).text);
    if (is_partial)
        message_append(note, sizeof note, " ", "(%s)", dataset_share(dataset, task_count).text);
    add_bar(bars, column, value, is_partial, note);
    list_value(bars, column, value);
}

void bars_add_gap(struct bars *bars, int column, const char *reason)
{
    add_bar(bars, column, (struct interval){0}, false, reason);
}

bool fill_best(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    (void)error;
    if (dataset->measured_series_count == 0)
        return true;
    struct bars bars = {.plot = plot};
    char title[256];
    SET_TEXT(title, "%s", dataset->unit);
    if (dataset->workload->unit_meaning)
        message_append(title, sizeof title, " ", "(%s)", dataset->workload->unit_meaning);
    bars_add_column(&bars, dataset->unit, title);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->series_count; j++) {
            const struct series *series = &platform->series[j];
            const struct choice any = {.series = series};
            const struct total total = choice_total(&any, dataset);
            const int threads = choice_threads(&any, dataset);
            char detail[32];
            SET_TEXT(detail, threads == 1 ? "%d thread" : "%d threads", threads);
            bars_add_row(&bars, series->implementation, threads ? detail : NULL);
            if (total.task_count > 0)
                bars_add_value(&bars, 1, total_rate(&total), total.task_count, dataset);
            else if (series_reduced(series))
                bars_add_gap(&bars, 1, describe_reduced(series_reduced(series)->record).text);
            else
                bars_add_gap(&bars, 1, status_name(series->entries[0].record->status));
        }
    }
    return true;
}

/* As multiples, the kernels of devices that differ a thousandfold share one linear axis. */
static void add_kernel_bars(struct bars *bars, const struct choice_set *set,
                            const struct dataset *dataset)
{
    const double portable = total_rate(&set->items[0].total).median;
    const bool is_partial = set->task_count < dataset->task_count;
    for (size_t i = 0; i < set->count; i++) {
        const struct totalled_choice *kernel = &set->items[i];
        const struct interval rate = total_rate(&kernel->total);
        char note[128];
        SET_TEXT(note, "%s", display_number(rate.median).text);
        if (i > 0)
            message_append(note, sizeof note, " = ", "%.2f × portable", rate.median / portable);
        else if (is_partial)
            message_append(note, sizeof note, " ", "(%s)",
                           dataset_share(dataset, set->task_count).text);
        bars_add_row(bars, kernel->choice.series->implementation, kernel->choice.kernel);
        add_bar(
            bars, 1,
            (struct interval){rate.median / portable, rate.low / portable, rate.high / portable},
            is_partial, note);
        list_value(bars, 1, rate);
    }
}

bool fill_kernels(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    struct bars bars = {.plot = plot};
    char title[128];
    SET_TEXT(title, "Speed over portable's (labels: %s)", dataset->unit);
    bars_add_column(&bars, dataset->unit, title);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->series_count; j++) {
            struct choice_set set;
            if (!choice_set_open(&set, platform, error))
                return false;
            choice_set_add_kernels(&set, &platform->series[j]);
            choice_set_total(&set, dataset);
            if (set.count > 1 && set.items[0].choice.kernel_class == KERNEL_PORTABLE)
                add_kernel_bars(&bars, &set, dataset);
            choice_set_close(&set);
        }
    }
    return true;
}
