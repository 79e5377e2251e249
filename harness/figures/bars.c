/* The figures that compare total speeds side by side. */
#include "harness/figures/bars.h"

#include "harness/figures/kinds.h"
#include "harness/study/totals.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"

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

    char label[2 * STUDY_NAME_SIZE];
    SET_TEXT(label, "%s%s%s", implementation->label, detail ? ", " : "", or_empty(detail));
    add_label(bars, label, implementation->backend_number + 1);
}

static void add_bar(struct bars *bars, int column, struct interval value, bool is_hollow,
                    const char *note)
{
    plot_add_text(bars->plot, "bar_note", note);
    plot_add_row(bars->plot, column, bars->row, value.median, value.low, value.high, is_hollow);
}

void bars_add_value(struct bars *bars, int column, struct interval value, size_t query_count,
                    const struct dataset *dataset)
{
    const bool is_partial = query_count < dataset->query_count;
    char note[96];
    SET_TEXT(note, "%s", display_number(value.median).text);
    if (is_partial)
        message_append(note, sizeof note, " ", "(%zu of %zu queries)", query_count,
                       dataset->query_count);
    add_bar(bars, column, value, is_partial, note);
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
    plot_add_text(plot, "column_title", "GCUPS (billions of cell updates a second)");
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
            if (total.query_count > 0)
                bars_add_value(&bars, 1, total_gcups(&total), total.query_count, dataset);
            else
                bars_add_gap(&bars, 1, status_name(series->entries[0].record->status));
        }
    }
    return true;
}

static void add_kernel_bars(struct bars *bars, const struct contest *contest,
                            const struct dataset *dataset)
{
    const double portable = total_gcups(&contest->contenders[0].total).median;
    const bool is_partial = contest->query_count < dataset->query_count;
    for (size_t i = 0; i < contest->count; i++) {
        const struct contender *kernel = &contest->contenders[i];
        const struct interval gcups = total_gcups(&kernel->total);
        char note[128];
        SET_TEXT(note, "%s", display_number(gcups.median).text);
        if (i > 0)
            message_append(note, sizeof note, " = ", "%.2f × portable", gcups.median / portable);
        else if (is_partial)
            message_append(note, sizeof note, " ", "(%zu of %zu queries)", contest->query_count,
                           dataset->query_count);
        bars_add_row(bars, kernel->choice.series->implementation, kernel->choice.kernel);
        add_bar(bars, 1, gcups, is_partial, note);
    }
}

bool fill_kernels(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    struct bars bars = {.plot = plot};
    plot_add_text(plot, "column_title", "GCUPS");
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->series_count; j++) {
            struct contest contest;
            if (!contest_open(&contest, platform, error))
                return false;
            contest_add_kernels(&contest, &platform->series[j]);
            contest_decide(&contest, dataset);
            if (contest.count > 1 && contest.contenders[0].choice.kernel_class == KERNEL_PORTABLE)
                add_kernel_bars(&bars, &contest, dataset);
            contest_close(&contest);
        }
    }
    return true;
}
