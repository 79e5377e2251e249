/* One page that holds its style, script and figures, and asks the network for nothing. */
#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <string.h>

#include "harness/present/report/document.h"
#include "support/assets.h"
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
    fprintf(file, "<style>\n%s</style>\n</head>\n<body>\n",
            asset_find("harness/present/report/page.css")->data);
    write_element(file, "<h1>", title, "</h1>\n<nav></nav>\n");
}

static void end(FILE *file)
{
    fprintf(file, "<script>\n%s</script>\n</body>\n</html>\n",
            asset_find("harness/present/report/page.js")->data);
}

static void heading(FILE *file, int level, const char *text)
{
    fprintf(file, "<h%d>", level);
    html_write_text(file, text);
    fprintf(file, "</h%d>\n", level);
}

static void paragraph(FILE *file, const char *text)
{
    write_element(file, "<p>", text, "</p>\n");
}

static void caution(FILE *file, const char *text, bool is_grave)
{
    write_element(file,
                  is_grave ? "<p class=\"caution grave\" role=\"alert\">" : "<p class=\"caution\">",
                  text, "</p>\n");
}

/* As an image and not inline, a figure keeps its ids to itself and can be saved. */
static void figure(FILE *file, const char *svg, const char *description)
{
    write_element(file, "<figure><img alt=\"", description, "\" src=\"data:image/svg+xml,");
    for (const unsigned char *byte = (const unsigned char *)svg; *byte; byte++) {
        if (isalnum(*byte) || strchr(" '(),-./:;=_", *byte))
            fputc(*byte, file);
        else
            fprintf(file, "%%%02X", *byte);
    }
    fputs("\"></figure>\n", file);
}

static void begin_fold(FILE *file, const char *summary)
{
    write_element(file, "<details><summary>", summary, "</summary>\n");
}

static void end_fold(FILE *file)
{
    fputs("</details>\n", file);
}

static void begin_table(FILE *file, const struct column *columns)
{
    fputs("<div class=\"table\" tabindex=\"0\"><table>\n<thead><tr>", file);
    for (const struct column *column = columns; column->title; column++)
        write_element(file, column->is_number ? "<th class=\"number\">" : "<th>", column->title,
                      "</th>");
    fputs("</tr></thead>\n<tbody>\n", file);
}

static void begin_row(FILE *file)
{
    fputs("<tr>", file);
}

static void cell(FILE *file, const char *text, const struct column *column, double sort_key)
{
    enum {
        WRAPPED_LENGTH = 24
    };
    fputs("<td", file);
    if (column->is_number)
        fputs(" class=\"number\"", file);
    else if (strlen(text) > WRAPPED_LENGTH)
        fputs(" class=\"long\"", file);
    if (isfinite(sort_key))
        fprintf(file, " data-key=\"%.9g\"", sort_key);
    write_element(file, ">", text, "</td>");
}

static void end_row(FILE *file)
{
    fputs("</tr>\n", file);
}

static void end_table(FILE *file)
{
    fputs("</tbody>\n</table></div>\n", file);
}

const struct document_format html_format = {
    .most_rows = SIZE_MAX,
    .begin = begin,
    .end = end,
    .heading = heading,
    .paragraph = paragraph,
    .caution = caution,
    .figure = figure,
    .begin_fold = begin_fold,
    .end_fold = end_fold,
    .begin_table = begin_table,
    .begin_row = begin_row,
    .cell = cell,
    .end_row = end_row,
    .end_table = end_table,
};
