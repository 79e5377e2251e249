/* One page that holds its style, script and figures, and asks the network for nothing. */
#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "harness/present/report/document.h"
#include "support/assets.h"
#include "support/basics.h"
#include "support/markup.h"

static void write_element(FILE *file, const char *opening, const char *text, const char *closing)
{
    fputs(opening, file);
    html_write_text(file, text);
    fputs(closing, file);
}

static void begin(FILE *file, const char *title)
{
    fputs("<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
          "<link rel=\"icon\" href=\"data:,\">\n",
          file);
    write_element(file, "<title>", title, "</title>\n");
    fprintf(file, "<style>\n%s%s</style>\n</head>\n<body>\n",
            asset_find("harness/present/theme.css")->data,
            asset_find("harness/present/report/page.css")->data);
    write_element(file, "<h1>", title, "</h1>\n<nav></nav>\n");
}

static void end(FILE *file)
{
    static const char *const scripts[] = {"harness/present/report/page.js",
                                          "harness/present/report/tables.js",
                                          "harness/present/report/figures.js"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        fprintf(file, "<script>\n%s</script>\n", asset_find(scripts[i])->data);
    fputs("</body>\n</html>\n", file);
}

static void heading(FILE *file, int level, const char *text)
{
    fprintf(file, "<h%d>", level);
    html_write_text(file, text);
    fprintf(file, "</h%d>\n", level);
}

static void paragraph(FILE *file, enum paragraph_style style, const char *text)
{
    static const char *const openings[] = {
        [PARAGRAPH_PLAIN] = "<p>",
        [PARAGRAPH_HEADLINE] = "<p class=\"headline\">",
        [PARAGRAPH_CAUTION] = "<p class=\"caution\">",
        [PARAGRAPH_GRAVE] = "<p class=\"caution grave\" role=\"alert\">",
    };
    write_element(file, openings[style], text, "</p>\n");
}

static void definition(FILE *file, const char *term, const char *meaning)
{
    write_element(file, "<p><dfn>", term, "</dfn>: ");
    write_element(file, "", meaning, "</p>\n");
}

/* As an image and not inline, a figure keeps its ids to itself, and nothing in it can run. */
static void write_image(FILE *file, const char *class, const char *svg, const char *description)
{
    fprintf(file, "<img class=\"%s\"", class);
    write_element(file, " alt=\"", description, "\" src=\"data:image/svg+xml,");
    for (const unsigned char *byte = (const unsigned char *)svg; *byte; byte++) {
        if (isalnum(*byte) || strchr(" '(),-./:;=_", *byte))
            fputc(*byte, file);
        else
            fprintf(file, "%%%02X", *byte);
    }
    fputs("\">", file);
}

static void figure(FILE *file, const struct figure *figure)
{
    write_element(file, "<figure data-name=\"", figure->name, "\">");
    write_image(file, figure->narrow ? "wide" : "", figure->wide, figure->description);
    if (figure->narrow)
        write_image(file, "narrow", figure->narrow, figure->description);
    fputs("</figure>\n", file);
}

static void begin_fold(FILE *file, const char *summary)
{
    write_element(file, "<details><summary>", summary, "</summary>\n");
}

static void end_fold(FILE *file)
{
    fputs("</details>\n", file);
}

static void write_cell(FILE *file, const struct cell *cell, const struct column *column)
{
    enum {
        WRAPPED_LENGTH = 24
    };
    fputs("<td", file);
    if (column->traits & COLUMN_NUMBER)
        fputs(" class=\"number\"", file);
    else if (column->traits & COLUMN_CODE)
        fputs(" class=\"long code\"", file);
    else if (strlen(cell_text(cell)) > WRAPPED_LENGTH)
        fputs(" class=\"long\"", file);
    if (isfinite(cell->sort_key))
        fprintf(file, " data-key=\"%.9g\"", cell->sort_key);
    write_element(file, ">", cell_text(cell), "</td>");
}

static void table(FILE *file, const struct table *table)
{
    fputs("<div class=\"table\"><table>\n<thead><tr>", file);
    for (size_t i = 0; i < table->column_count; i++)
        write_element(file,
                      table->columns[i].traits & COLUMN_NUMBER ? "<th class=\"number\">" : "<th>",
                      table->columns[i].title, "</th>");
    fputs("</tr></thead>\n<tbody>\n", file);
    for (size_t row = 0; row < table->cell_count; row += table->column_count) {
        fputs("<tr>", file);
        for (size_t i = 0; i < table->column_count; i++)
            write_cell(file, &table->cells[row + i], &table->columns[i]);
        fputs("</tr>\n", file);
    }
    fputs("</tbody>\n</table></div>\n", file);
}

const struct document_format html_format = {
    .most_rows = SIZE_MAX,
    .begin = begin,
    .end = end,
    .heading = heading,
    .paragraph = paragraph,
    .definition = definition,
    .table = table,
    .figure = figure,
    .begin_fold = begin_fold,
    .end_fold = end_fold,
};
