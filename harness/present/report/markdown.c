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

static void paragraph(FILE *file, enum paragraph_style style, const char *text)
{
    static const char *const openings[] = {
        [PARAGRAPH_PLAIN] = "",
        [PARAGRAPH_HEADLINE] = "",
        [PARAGRAPH_CAUTION] = "> [!NOTE]\n> ",
        [PARAGRAPH_GRAVE] = "> [!CAUTION]\n> ",
    };
    write_block(file, openings[style], text);
}

static void definition(FILE *file, const char *term, const char *meaning)
{
    fputs("**", file);
    markdown_write_text(file, term);
    write_block(file, "**: ", meaning);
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

static void write_cell(FILE *file, const char *text, bool is_last)
{
    fputs("| ", file);
    markdown_write_text(file, text);
    fputs(is_last ? " |\n" : " ", file);
}

static void table(FILE *file, const struct table *table)
{
    const size_t width = table->column_count;
    for (size_t i = 0; i < width; i++)
        write_cell(file, table->columns[i].title, i + 1 == width);
    for (size_t i = 0; i < width; i++)
        fputs(table->columns[i].traits & COLUMN_NUMBER ? "|--:" : "|---", file);
    fputs("|\n", file);
    for (size_t row = 0; row < table->cell_count; row += width)
        for (size_t i = 0; i < width; i++)
            write_cell(file, cell_text(&table->cells[row + i]), i + 1 == width);
    fputc('\n', file);
}

const struct document_format markdown_format = {
    .most_rows = 30,
    .begin = begin,
    .end = end,
    .heading = heading,
    .paragraph = paragraph,
    .definition = definition,
    .table = table,
    .begin_fold = begin_fold,
    .end_fold = end_fold,
};
