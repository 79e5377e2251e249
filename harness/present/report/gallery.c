/* A dataset's figures, each with a description and a table of its values. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/present/figures/figures.h"
#include "harness/present/report/phrases.h"
#include "harness/present/report/sections.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"

enum {
    PHONE_WIDTH_POINTS = 234, /* on a screen of 390 pixels, type of 7 points is 11 pixels high */
    PHONE_DEVICES_MAX = 24,   /* a version with more would be slow to draw, and endless to scroll */
    SERIES_DESCRIBED = 10,
};

static bool in_one_series(const struct plot_point *a, const struct plot_point *b)
{
    return strcmp(a->device, b->device) == 0 && strcmp(a->series, b->series) == 0 &&
           strcmp(a->quantity, b->quantity) == 0;
}

/* Appends the range of the series that starts at `first`, and returns its end. */
static const struct plot_point *describe_series(char *text, size_t size,
                                                const struct plot_point *first,
                                                const struct plot_point *end)
{
    double lowest = INFINITY, highest = -INFINITY;
    const struct plot_point *point = first;
    for (; point < end && in_one_series(point, first); point++) {
        lowest = fmin(lowest, point->value.median);
        highest = fmax(highest, point->value.median);
    }
    message_append(text, size, " ", "%s, %s, %s: %s%s%s.", first->device, first->series,
                   first->quantity, display_number(lowest).text, lowest < highest ? " to " : "",
                   lowest < highest ? display_number(highest).text : "");
    return point;
}

static void describe(char *text, size_t size, const struct plot *plot)
{
    size_t count;
    const struct plot_point *point = plot_points(plot, &count);
    snprintf(text, size, "%s.", plot_text(plot, "title"));
    if (count == 0)
        return;
    const struct plot_point *end = point + count;
    for (int i = 0; i < SERIES_DESCRIBED && point < end; i++)
        point = describe_series(text, size, point, end);
    message_append(text, size, " ", "The table below has every value.");
}

/* NULL if they differ. */
static const char *common_quantity(const struct plot_point *points, size_t count)
{
    for (size_t i = 1; i < count; i++)
        if (strcmp(points[i].quantity, points->quantity) != 0)
            return NULL;
    return points->quantity;
}

static void write_values(struct document *document, const struct plot *plot)
{
    size_t count;
    const struct plot_point *points = plot_points(plot, &count);
    if (count == 0)
        return;
    const char *quantity = common_quantity(points, count);
    const struct column columns[] = {
        {"Device", COLUMN_TEXT},
        {"Series", COLUMN_TEXT},
        {plot_text(plot, "x_label"), COLUMN_NUMBER | COLUMN_OPTIONAL},
        {"Quantity", COLUMN_OPTIONAL},
        {quantity ? quantity : "Value", COLUMN_NUMBER},
        {"Interval", COLUMN_NUMBER | COLUMN_OPTIONAL},
        {0},
    };
    char summary[256];
    SET_TEXT(summary, "Values: %s (%s)", plot_text(plot, "title"),
             display_count((double)count).text);
    document->format->begin_fold(document->file, summary);
    table_begin(document, columns);
    for (const struct plot_point *point = points; point < points + count; point++) {
        table_text(document, point->device);
        table_text(document, point->series);
        table_count(document, point->x);
        table_text(document, quantity ? NULL : point->quantity);
        table_number(document, point->value.median);
        table_range(document, point->value.low, point->value.high);
    }
    table_end(document);
    document->format->end_fold(document->file);
}

static bool write_figure(struct document *document, struct plot *plot, const char *name,
                         bool is_for_phones_too, struct error *error)
{
    size_t size;
    char *wide = plot_render(plot, "svg", &size, error);
    plot_set_width(plot, PHONE_WIDTH_POINTS);
    char *narrow = wide && is_for_phones_too ? plot_render(plot, "svg", &size, error) : NULL;
    const bool ok = is_for_phones_too ? narrow != NULL : wide != NULL;
    if (ok) {
        char description[4096];
        describe(description, sizeof description, plot);
        document->format->figure(document->file, &(struct figure){name, description, wide, narrow});
        write_values(document, plot);
    }
    free(wide);
    free(narrow);
    return ok;
}

bool write_dataset_figures(struct document *document, const struct study *study,
                           const struct dataset *dataset, struct error *error)
{
    const struct workload *workload = dataset->workload;
    char left_out[2048] = "";
    bool ok = true;
    for (const struct figure_kind *kind = figure_kinds; kind->name && ok; kind++) {
        if (kind->applies && !kind->applies(dataset))
            continue;
        struct plot *plot = figure_prepare(kind, study, dataset, false, error);
        if (plot && plot_is_empty(plot))
            message_append(left_out, sizeof left_out, " ", "“%s”, as %s.",
                           workload_phrase(workload, kind->title).text,
                           reword_message(workload_phrase(workload, kind->lacks).text).text);
        else
            ok = plot && write_figure(document, plot, figure_file_name(kind, dataset).text,
                                      dataset->platform_count <= PHONE_DEVICES_MAX, error);
        plot_free(plot);
    }
    if (*left_out)
        document_paragraph(document, "Not drawn: %s", left_out);
    return ok;
}
