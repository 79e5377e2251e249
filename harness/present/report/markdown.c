/* GitHub's Markdown. A comment on a pull request can hold no image and only 65,536 characters, so
 * there are no figures and lists of records are cut short. */
#include "harness/present/report/document.h"
#include "support/markup.h"

static void write_block(FILE *file, const char *opening, const char *text)
{
    fputs(opening, file);
    markdown_write_text(file, text);
    fputs("\n\n", file);
}

static void heading(FILE *file, int level, const char *text)
{
    fprintf(file, "%.*s", level, "######");
    write_block(file, " ", text);
}

static void begin(FILE *file, const char *title)
{
    heading(file, 1, title);
}

static void end(FILE *file)
{
    (void)file;
}

static void paragraph(FILE *file, const char *text)
{
    write_block(file, "", text);
}

static void caution(FILE *file, const char *text, bool is_grave)
{
    write_block(file, is_grave ? "> [!CAUTION]\n> " : "> [!NOTE]\n> ", text);
}

static void begin_fold(FILE *file, const char *summary)
{
    fputs("<details><summary>", file);
    html_write_text(file, summary);
    fputs("</summary>\n\n", file);
}

static void end_fold(FILE *file)
{
    fputs("</details>\n\n", file);
}

static void begin_table(FILE *file, const struct column *columns)
{
    for (const struct column *column = columns; column->title; column++)
        fprintf(file, "| %s ", column->title);
    fputs("|\n", file);
    for (const struct column *column = columns; column->title; column++)
        fputs(column->is_number ? "|--:" : "|---", file);
    fputs("|\n", file);
}

static void begin_row(FILE *file)
{
    fputc('|', file);
}

static void cell(FILE *file, const char *text, const struct column *column, double sort_key)
{
    (void)column;
    (void)sort_key;
    fputc(' ', file);
    markdown_write_text(file, text);
    fputs(" |", file);
}

static void end_line(FILE *file)
{
    fputc('\n', file);
}

const struct document_format markdown_format = {
    .most_rows = 30,
    .begin = begin,
    .end = end,
    .heading = heading,
    .paragraph = paragraph,
    .caution = caution,
    .begin_fold = begin_fold,
    .end_fold = end_fold,
    .begin_table = begin_table,
    .begin_row = begin_row,
    .cell = cell,
    .end_row = end_line,
    .end_table = end_line,
};
