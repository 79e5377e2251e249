#include "harness/present/text/comparison.h"

#include <string.h>

#include "support/basics.h"
#include "support/display.h"
#include "support/markup.h"
#include "support/message.h"
#include "support/terminal.h"

static const char *const verdict_names[VERDICT_COUNT] = {
    [VERDICT_ANSWER_CHANGED] = "{answers} changed",
    [VERDICT_FAILS] = "now failing",
    [VERDICT_SLOWER] = "slower",
    [VERDICT_FASTER] = "faster",
    [VERDICT_NOISY] = "too noisy to tell",
    [VERDICT_SAME] = "same",
    [VERDICT_MISSING] = "missing",
    [VERDICT_ADDED] = "added",
    [VERDICT_NOT_RUN] = "not run",
};

/* A difference's cells, the same in either format. */
struct row {
    struct identity_names names;
    struct number_text base, new;
    char change[32], interval[64];
    char verdict[512];
};

static struct row row_of(const struct difference *difference)
{
    const struct record *record = difference->witness;
    const struct change *change = &difference->change;
    struct row row = {.names = identity_names(difference_identity(difference))};
    SET_TEXT(
        row.verdict, "%s",
        workload_phrase(workload_named(record->workload), verdict_names[difference->verdict]).text);
    if (difference->unavailable)
        message_append(row.verdict, sizeof row.verdict, " ", "(unavailable: %s)",
                       difference->unavailable);
    else if (record->status != STATUS_OK)
        message_append(row.verdict, sizeof row.verdict, " ", "(%s%s%s)",
                       status_name(record->status), record->reason ? ": " : "",
                       or_empty(record->reason));
    if (!has_change(difference->verdict))
        return row;

    row.base = display_number(change->base_rate);
    row.new = display_number(change->new_rate);
    SET_TEXT(row.change, "%+.1f%%", 100 * change->estimate);
    if (change->high - change->estimate < 10)
        SET_TEXT(row.interval, "%+.1f%% to %+.1f%%", 100 * change->low, 100 * change->high);
    else
        SET_TEXT(row.interval, "over tenfold");
    return row;
}

void summary_tally(const struct comparison *comparison, char *text, size_t size)
{
    *text = '\0';
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (comparison->tally[verdict])
            message_append(text, size, ", ", "%zu %s", comparison->tally[verdict],
                           workload_phrase(comparison->workload, verdict_names[verdict]).text);
}

static void print_tally(FILE *out, const struct comparison *comparison)
{
    char tally[512];
    summary_tally(comparison, tally, sizeof tally);
    fprintf(out, "%s (threshold %g%%%s)\n", tally, 100 * comparison->rules.threshold,
            comparison->rules.is_paired ? ", paired runs" : "");
}

static int widest_name(const struct comparison *comparison)
{
    size_t width = strlen("configuration");
    for (size_t i = 0; i < comparison->count; i++) {
        const struct identity_names names =
            identity_names(difference_identity(&comparison->differences[i]));
        width = MAX(width, strlen(names.configuration));
    }
    return (int)width;
}

static void print_text_row(FILE *out, const struct row *row, const char *workload, int name_width)
{
    print_line(out, "  %-*s  %-8.8s  %10s  %9s  %7s  %18s  %s", name_width,
               row->names.configuration, workload, row->base.text, row->new.text, row->change,
               row->interval, row->verdict);
}

void summary_print_text(FILE *out, const struct comparison *comparison)
{
    struct row heading = {{"configuration", ""}, .change = "change", "interval", "verdict"};
    SET_TEXT(heading.base.text, "base %s", comparison->unit);
    SET_TEXT(heading.new.text, "new %s", comparison->unit);
    const int name_width = widest_name(comparison);
    for (size_t i = 0; i < comparison->count; i++) {
        const struct difference *difference = &comparison->differences[i];
        const struct row row = row_of(difference);
        if (i == 0 || device_order(difference_identity(difference - 1)->record,
                                   difference_identity(difference)->record) != 0) {
            fputs(i ? "\n" : "", out);
            print_line(out, "%s", row.names.device);
            print_text_row(out, &heading, "workload", name_width);
        }
        print_text_row(out, &row, difference->witness->workload_id, name_width);
    }
    fputc('\n', out);
    print_tally(out, comparison);
}

static void print_markdown_row(FILE *out, const struct difference *difference)
{
    const struct row row = row_of(difference);
    char workload[9];
    SET_TEXT(workload, "%s", difference->witness->workload_id);
    const char *const texts[] = {row.names.device, row.names.configuration, workload};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        fputs(i ? " | " : "| ", out);
        markdown_write_text(out, texts[i]);
    }
    fprintf(out, " | %s | %s | %s | %s | ", row.base.text, row.new.text, row.change, row.interval);
    markdown_write_text(out, row.verdict);
    fputs(" |\n", out);
}

static size_t count_between(const struct comparison *comparison, enum verdict first,
                            enum verdict last)
{
    size_t count = 0;
    for (enum verdict verdict = first; verdict <= last; verdict++)
        count += comparison->tally[verdict];
    return count;
}

static void print_markdown_table(FILE *out, const struct comparison *comparison, enum verdict first,
                                 enum verdict last)
{
    fputs("\n| Device | Configuration | Workload | Base ", out);
    markdown_write_text(out, comparison->unit);
    fputs(" | New ", out);
    markdown_write_text(out, comparison->unit);
    fputs(" | Change | Interval | Verdict |\n|---|---|---|--:|--:|--:|--:|---|\n", out);
    for (enum verdict verdict = first; verdict <= last; verdict++)
        for (size_t i = 0; i < comparison->count; i++)
            if (comparison->differences[i].verdict == verdict)
                print_markdown_row(out, &comparison->differences[i]);
}

void summary_print_markdown(FILE *out, const struct comparison *comparison)
{
    fprintf(out, "## swbench: %s\n\n",
            comparison_has_regression(comparison) ? "regression" : "no regression found");
    print_tally(out, comparison);
    const size_t changed_count = count_between(comparison, 0, VERDICT_FASTER);
    if (changed_count > 0)
        print_markdown_table(out, comparison, 0, VERDICT_FASTER);
    if (changed_count < comparison->count) {
        fprintf(out, "\n<details><summary>%s configurations</summary>\n",
                changed_count ? "Other" : "All");
        print_markdown_table(out, comparison, VERDICT_FASTER + 1, VERDICT_COUNT - 1);
        fputs("\n</details>\n", out);
    }
}
