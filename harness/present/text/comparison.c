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
    [VERDICT_COSTLIER] = "costlier",
    [VERDICT_CHEAPER] = "cheaper",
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

/* With the device as NEW calls it, and a cost's name. */
static struct identity_names names_of(const struct difference *difference)
{
    const struct identity *identity = difference_identity(difference);
    const struct cost *cost = metric_cost(difference->metric);
    struct identity_names names = identity_names(identity);
    SET_TEXT(names.device, "%s", device_title(identity->record).text);
    if (cost)
        message_append(names.configuration, sizeof names.configuration, ": ", "%s", cost->title);
    return names;
}

static struct number_text display_value(double value, const struct cost *cost)
{
    struct number_text text = display_number(value);
    if (cost && value < 1.001 * cost->floor)
        SET_TEXT(text.text, "<%g", cost->floor);
    if (cost)
        message_append(text.text, sizeof text.text, " ", "%s", cost->unit);
    return text;
}

static struct row row_of(const struct difference *difference)
{
    const struct record *record = difference->witness;
    const struct change *change = &difference->change;
    struct row row = {.names = names_of(difference)};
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

    row.base = display_value(change->before, metric_cost(difference->metric));
    row.new = display_value(change->after, metric_cost(difference->metric));
    SET_TEXT(row.change, "%+.1f%%", 100 * change->estimate);
    if (1 + change->high < 10 * (1 + change->estimate))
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
    const struct comparison_rules *rules = &comparison->rules;
    char thresholds[256] = "";
    for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
        const struct cost *cost = metric_cost(metric);
        if (rules->follows[metric])
            message_append(thresholds, sizeof thresholds, ", ", "%g%%%s%s",
                           100 * rules->thresholds[metric], cost ? " for " : "",
                           cost ? cost->title : "");
    }
    fprintf(out, "%s (threshold %s%s)\n", tally, thresholds,
            rules->is_paired ? ", paired runs" : "");
}

static bool is_same_implementation(const struct difference *a, const struct difference *b)
{
    const struct identity *first = difference_identity(a), *second = difference_identity(b);
    return identity_device_order(first, second) == 0 &&
           strcmp(first->record->backend, second->record->backend) == 0;
}

/* A line for each backend on a device whose driver is not the same on both sides. */
static void print_driver_changes(FILE *out, const struct comparison *comparison, bool is_markdown)
{
    const struct difference *told = NULL;
    for (const struct difference *difference = comparison->differences;
         difference < comparison->differences + comparison->count; difference++) {
        if (!difference->base || !difference->new ||
            (told && is_same_implementation(told, difference)))
            continue;
        const struct record *base = difference->base->records[0];
        const struct record *new = difference->new->records[0];
        if (strcmp(or_empty(base->device.driver), or_empty(new->device.driver)) == 0)
            continue;
        told = difference;
        char line[1536];
        SET_TEXT(line, "The driver of %s on %s: %s in BASE, %s in NEW", new->backend,
                 device_title(new).text, or_empty(base->device.driver),
                 or_empty(new->device.driver));
        if (is_markdown) {
            fputc('\n', out);
            markdown_write_text(out, line);
            fputc('\n', out);
        } else {
            print_line(out, "%s", line);
        }
    }
}

/* For a column's title. A cost's cell has its own. */
static const char *unit_of(const struct comparison *comparison)
{
    return comparison->rules.follows[METRIC_RATE] ? comparison->unit : "cost";
}

static int widest_name(const struct comparison *comparison)
{
    size_t width = strlen("configuration");
    for (size_t i = 0; i < comparison->count; i++)
        width = MAX(width, strlen(names_of(&comparison->differences[i]).configuration));
    return (int)width;
}

static void print_text_row(FILE *out, const struct row *row, const char *task, int name_width)
{
    print_line(out, "  %-*s  %-8.8s  %10s  %9s  %7s  %18s  %s", name_width,
               row->names.configuration, task, row->base.text, row->new.text, row->change,
               row->interval, row->verdict);
}

void summary_print_text(FILE *out, const struct comparison *comparison)
{
    struct row heading = {{"configuration", ""}, .change = "change", "interval", "verdict"};
    SET_TEXT(heading.base.text, "base %s", unit_of(comparison));
    SET_TEXT(heading.new.text, "new %s", unit_of(comparison));
    const int name_width = widest_name(comparison);
    for (size_t i = 0; i < comparison->count; i++) {
        const struct difference *difference = &comparison->differences[i];
        const struct row row = row_of(difference);
        if (i == 0 || identity_device_order(difference_identity(difference - 1),
                                            difference_identity(difference)) != 0) {
            fputs(i ? "\n" : "", out);
            print_line(out, "%s", row.names.device);
            print_text_row(out, &heading, "task", name_width);
        }
        print_text_row(out, &row, difference->witness->workload_id, name_width);
    }
    fputc('\n', out);
    print_driver_changes(out, comparison, false);
    print_tally(out, comparison);
}

static void print_markdown_row(FILE *out, const struct difference *difference)
{
    const struct row row = row_of(difference);
    char task[9];
    SET_TEXT(task, "%s", difference->witness->workload_id);
    const char *const texts[] = {row.names.device, row.names.configuration, task};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        fputs(i ? " | " : "| ", out);
        markdown_write_text(out, texts[i]);
    }
    fprintf(out, " | %s | %s | %s | %s | ", row.base.text, row.new.text, row.change, row.interval);
    markdown_write_text(out, row.verdict);
    fputs(" |\n", out);
}

/* What a reader must see without unfolding anything. */
static bool is_news(enum verdict verdict, const struct comparison *comparison)
{
    return verdict <= VERDICT_FASTER || is_regression(verdict, &comparison->rules);
}

static void print_markdown_table(FILE *out, const struct comparison *comparison, bool of_news)
{
    fputs("\n| Device | Configuration | Task | Base ", out);
    markdown_write_text(out, unit_of(comparison));
    fputs(" | New ", out);
    markdown_write_text(out, unit_of(comparison));
    fputs(" | Change | Interval | Verdict |\n|---|---|---|--:|--:|--:|--:|---|\n", out);
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        for (size_t i = 0; is_news(verdict, comparison) == of_news && i < comparison->count; i++)
            if (comparison->differences[i].verdict == verdict)
                print_markdown_row(out, &comparison->differences[i]);
}

void summary_print_markdown(FILE *out, const struct comparison *comparison)
{
    fprintf(out, "## swbench: %s\n\n",
            comparison_has_regression(comparison) ? "regression" : "no regression found");
    print_tally(out, comparison);
    print_driver_changes(out, comparison, true);
    size_t changed_count = 0;
    for (enum verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        changed_count += is_news(verdict, comparison) ? comparison->tally[verdict] : 0;
    if (changed_count > 0)
        print_markdown_table(out, comparison, true);
    if (changed_count < comparison->count) {
        fprintf(out, "\n<details><summary>%s configurations</summary>\n",
                changed_count ? "Other" : "All");
        print_markdown_table(out, comparison, false);
        fputs("\n</details>\n", out);
    }
}
