#include "harness/present/figures/plot.h"

#include <cjson/cJSON.h>
#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/present/figures/gnuplot.h"
#include "support/assets.h"
#include "support/basics.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/save.h"
#include "support/text_stream.h"
#include "support/utf8.h"

const char *const plot_formats[] = {"svg", "png", "pdf", NULL};

struct plot {
    const char *script;
    cJSON *variables; /* name -> text, number or array */
    struct text_stream data;
    size_t row_count;
    struct plot_point *points; /* each owns one allocation, at `device` */
    size_t point_count, point_capacity;
    bool is_out_of_memory;
};

struct plot *plot_new(const char *script, const char *columns, struct error *error)
{
    struct plot *plot = allocate(1, sizeof *plot, error);
    if (!plot)
        return NULL;
    plot->script = script;
    plot->variables = cJSON_CreateObject();
    if (!plot->variables || !text_stream_open(&plot->data, error)) {
        error_set(error, ERROR_FAILED, "out of memory");
        plot_free(plot);
        return NULL;
    }
    fprintf(plot->data.file, "# Columns: %s\n", columns);
    return plot;
}

void plot_free(struct plot *plot)
{
    if (!plot)
        return;
    text_stream_discard(&plot->data);
    cJSON_Delete(plot->variables);
    for (size_t i = 0; i < plot->point_count; i++)
        free((char *)plot->points[i].device);
    free(plot->points);
    free(plot);
}

static void set_variable(struct plot *plot, const char *variable, cJSON *value)
{
    cJSON_DeleteItemFromObjectCaseSensitive(plot->variables, variable);
    if (!cJSON_AddItemToObject(plot->variables, variable, value)) {
        cJSON_Delete(value);
        plot->is_out_of_memory = true;
    }
}

static void add_element(struct plot *plot, const char *name, cJSON *value)
{
    cJSON *array = cJSON_GetObjectItemCaseSensitive(plot->variables, name);
    if (!cJSON_AddItemToArray(array ? array : cJSON_AddArrayToObject(plot->variables, name),
                              value)) {
        cJSON_Delete(value);
        plot->is_out_of_memory = true;
    }
}

void plot_set_text(struct plot *plot, const char *variable, const char *text)
{
    set_variable(plot, variable, cJSON_CreateString(or_empty(text)));
}

void plot_set_number(struct plot *plot, const char *variable, double number)
{
    set_variable(plot, variable, cJSON_CreateNumber(number));
}

const char *plot_text(const struct plot *plot, const char *variable)
{
    return or_empty(json_text(plot->variables, variable));
}

void plot_set_width(struct plot *plot, double width_points)
{
    plot_set_number(plot, "width", width_points);
}

void plot_add_text(struct plot *plot, const char *array, const char *text)
{
    add_element(plot, array, cJSON_CreateString(or_empty(text)));
}

void plot_add_number(struct plot *plot, const char *array, double number)
{
    add_element(plot, array, cJSON_CreateNumber(number));
}

/* gnuplot's terminals act on these even in plain text: SVG passes the first two on unescaped, and
 * the third stands for a character. */
static bool starts_terminal_markup(const char *text)
{
    return strncmp(text, "&#x", 3) == 0 || strncmp(text, "]]>", 3) == 0 ||
           strncmp(text, "\\U+", 3) == 0;
}

/* Before it looks at quotes, gnuplot runs `commands` and expands @macros, so those characters are
 * written in octal. (A quote is not: versions differ in how they read a leading zero.) */
static void write_quoted(FILE *file, const char *text)
{
    fputc('"', file);
    for (; *text; text++) {
        if (iscntrl((unsigned char)*text))
            fputc(' ', file);
        else if (*text == '"')
            fputs("\\\"", file);
        else if (strchr("\\`@", *text))
            fprintf(file, "\\%o", (unsigned)*text);
        else
            fputc(*text, file);
        if (starts_terminal_markup(text))
            fputs("\u2060", file); /* the word joiner, which is invisible */
    }
    fputc('"', file);
}

static void write_number(FILE *file, double number)
{
    if (isfinite(number))
        fprintf(file, "%.7g", number);
    else
        fputs("NaN", file);
}

void plot_add_block(struct plot *plot, const char *comment)
{
    fputs(plot->row_count > 0 ? "\n\n# " : "# ", plot->data.file);
    write_quoted(plot->data.file, comment);
    fputc('\n', plot->data.file);
}

void plot_add_values(struct plot *plot, const double *values, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        write_number(plot->data.file, values[i]);
        fputc(i + 1 < count ? '\t' : '\n', plot->data.file);
    }
    plot->row_count++;
}

bool plot_is_empty(const struct plot *plot)
{
    return plot->row_count == 0;
}

void plot_list_point(struct plot *plot, struct plot_point point)
{
    struct error error;
    char *texts =
        allocate_text(&error, "%s%c%s%c%s", point.device, '\0', point.series, '\0', point.quantity);
    if (!texts || !reserve(&plot->points, &plot->point_capacity, plot->point_count + 1,
                           sizeof point, &error)) {
        free(texts);
        plot->is_out_of_memory = true;
        return;
    }
    point.device = texts;
    point.series = point.device + strlen(point.device) + 1;
    point.quantity = point.series + strlen(point.series) + 1;
    plot->points[plot->point_count++] = point;
}

const struct plot_point *plot_points(const struct plot *plot, size_t *count)
{
    *count = plot->point_count;
    return plot->points;
}

static void write_assignment(FILE *file, const cJSON *value)
{
    fputs(" = ", file);
    if (cJSON_IsString(value))
        write_quoted(file, value->valuestring);
    else
        write_number(file, value->valuedouble);
    fputc('\n', file);
}

static void write_variable(FILE *file, const cJSON *variable)
{
    if (!cJSON_IsArray(variable)) {
        fputs(variable->string, file);
        write_assignment(file, variable);
        return;
    }
    fprintf(file, "array %s[%d]\n", variable->string, cJSON_GetArraySize(variable));
    int index = 1;
    for (const cJSON *element = variable->child; element; element = element->next) {
        fprintf(file, "%s[%d]", variable->string, index++);
        write_assignment(file, element);
    }
}

/* With a name, the script reads NAME.dat and writes NAME.FORMAT. Without, it holds its data and
 * writes to standard output. */
static void write_script(FILE *file, const struct plot *plot, const char *format, const char *name)
{
    if (name)
        fprintf(file,
                "# Edit at will, then in this folder run: gnuplot %s.gp\n\n"
                "data = \"%s.dat\"\nimage_name = \"%s\"\n",
                name, name, name);
    else
        fprintf(file, "$rows << END\n%sEND\ndata = \"$rows\"\n", plot->data.text);
    fprintf(file, "image_format = \"%s\"\n", format);
    for (const cJSON *variable = plot->variables->child; variable; variable = variable->next)
        write_variable(file, variable);
    fprintf(file, "\n%s\n%s", asset_find("plots/style.gp")->data, asset_find(plot->script)->data);
}

static char *compose_script(struct plot *plot, const char *format, const char *name,
                            struct error *error)
{
    struct text_stream stream;
    if (plot->is_out_of_memory) {
        error_set(error, ERROR_FAILED, "out of memory");
        return NULL;
    }
    if (!text_stream_flush(&plot->data, error) || !text_stream_open(&stream, error))
        return NULL;
    write_script(stream.file, plot, format, name);
    char *script = text_stream_finish(&stream, error);
    if (script)
        utf8_repair(script);
    return script;
}

char *plot_render(struct plot *plot, const char *format, size_t *size, struct error *error)
{
    char *script = compose_script(plot, format, NULL, error);
    char *image = script ? gnuplot_run(script, size, error) : NULL;
    free(script);
    return image;
}

static bool save_file(const char *folder, const char *name, const char *extension,
                      const char *content, size_t size, struct error *error)
{
    char *path = allocate_text(error, "%s/%s.%s", folder, name, extension);
    const bool ok = path && save_bytes(path, content, size, error);
    free(path);
    return ok;
}

static bool save_sources(struct plot *plot, const char *name, const struct plot_output *output,
                         struct error *error)
{
    char *script = compose_script(plot, output->format, name, error);
    const bool ok = script &&
                    save_file(output->folder, name, "gp", script, strlen(script), error) &&
                    save_file(output->folder, name, "dat", plot->data.text, plot->data.size, error);
    free(script);
    return ok;
}

bool is_image_name(const char *path)
{
    static const char *const extensions[] = {".svg",  ".png", ".pdf", ".jpg",  ".jpeg", ".gif",
                                             ".webp", ".bmp", ".tif", ".tiff", ".eps",  ".ps"};
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_extension(path, extensions[i]))
            return true;
    return false;
}

bool plot_save(struct plot *plot, const char *name, const struct plot_output *output,
               struct error *error)
{
    if (!*output->folder)
        return fail_input(error, "the output folder's name is empty");
    if (is_image_name(output->folder))
        return fail_input(
            error, "-o %s: name a folder for the figures, and choose svg, png or pdf with --format",
            output->folder);
    if (output->width_points > 0)
        plot_set_width(plot, output->width_points);
    if (output->is_bare)
        plot_set_number(plot, "is_bare", true);
    /* The sources come first, so that they can be drawn elsewhere if gnuplot is missing here. */
    if (!save_check_folder(output->folder, error) || !save_folder(output->folder, error) ||
        (output->keep_data && !save_sources(plot, name, output, error)))
        return false;
    size_t size;
    char *image = plot_render(plot, output->format, &size, error);
    const bool ok = image && save_file(output->folder, name, output->format, image, size, error);
    free(image);
    return ok;
}

void plot_print_path(FILE *out, const char *name, const struct plot_output *output)
{
    const bool has_slash = output->folder[strlen(output->folder) - 1] == '/';
    fprintf(out, "%s%s%s.%s\n", output->folder, has_slash ? "" : "/", name, output->format);
}
