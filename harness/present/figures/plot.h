/* Draws a gnuplot script from plots/ with some data.
 *
 * gnuplot is given the variables that were set here, then plots/style.gp, then the script. The
 * script reads its rows with `plot data ...`. Rows hold numbers only; texts travel as variables,
 * quoted so that they are shown as typed and never run.
 *
 * Filling a plot cannot fail: if memory runs out, drawing it says so. */
#pragma once

#include <stddef.h>
#include <stdio.h>

#include "support/error.h"
#include "support/statistics.h"

struct plot;

/* "svg", "png" and "pdf", ended by NULL. */
extern const char *const plot_formats[];

/* `script` is an asset, such as "plots/lines.gp", and `columns` names the rows' columns. */
struct plot *plot_new(const char *script, const char *columns, struct error *error);
void plot_free(struct plot *plot);

void plot_set_text(struct plot *plot, const char *variable, const char *text);
void plot_set_number(struct plot *plot, const char *variable, double number);
const char *plot_text(const struct plot *plot, const char *variable); /* "" if it is not set */

/* These append to an array, whose first index in gnuplot is 1. */
void plot_add_text(struct plot *plot, const char *array, const char *text);
void plot_add_number(struct plot *plot, const char *array, double number);

/* Starts the next of gnuplot's `index` blocks. The comment is for a reader of the data file. */
void plot_add_block(struct plot *plot, const char *comment);

void plot_add_values(struct plot *plot, const double *values, size_t count);
#define plot_add_row(plot, ...)                                                                    \
    plot_add_values(plot, (const double[]){__VA_ARGS__},                                           \
                    sizeof((const double[]){__VA_ARGS__}) / sizeof(double))

bool plot_is_empty(const struct plot *plot);

/* What a point, a bar or a cell stands for, to tell a reader who cannot read it off the image. */
struct plot_point {
    const char *device, *series, *quantity;
    double x; /* in the terms of the variable x_label; NAN if there is no such axis */
    struct interval value;
};

/* Copies the texts. A series' points are listed one after another. */
void plot_list_point(struct plot *plot, struct plot_point point);
const struct plot_point *plot_points(const struct plot *plot, size_t *count);

/* Without this a figure is 7 inches wide. Its type keeps its size, and its layout adapts. */
void plot_set_width(struct plot *plot, double width_points);

/* Returns the image, followed by a NUL. The caller frees it. */
char *plot_render(struct plot *plot, const char *format, size_t *size, struct error *error);

struct plot_output {
    const char *folder; /* made if it is missing */
    const char *format;
    double width_points; /* 0 for the usual width */
    bool is_bare;        /* without title and footnote */
    bool keep_data;      /* also leave NAME.gp and NAME.dat, from which gnuplot redraws the image */
};

/* Whether the path ends as an image's or a PDF's does. */
bool is_image_name(const char *path);

/* Writes FOLDER/NAME.FORMAT. Refuses a folder that is named like an image. */
bool plot_save(struct plot *plot, const char *name, const struct plot_output *output,
               struct error *error);

/* Prints that path, on a line of its own. */
void plot_print_path(FILE *out, const char *name, const struct plot_output *output);
