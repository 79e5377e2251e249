#include "harness/present/report/document.h"

#include <math.h>
#include <stdarg.h>

#include "support/display.h"

void document_heading(struct document *document, int level, const char *text)
{
    document->format->heading(document->file, level, text);
}

void document_paragraph(struct document *document, const char *format, ...)
{
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    document->format->paragraph(document->file, text);
}

void table_begin(struct document *document, const struct column *columns)
{
    document->columns = document->next_column = columns;
    document->format->begin_table(document->file, columns);
}

void table_end(struct document *document)
{
    document->format->end_table(document->file);
}

static void add_cell(struct document *document, const char *text, double sort_key)
{
    const struct document_format *format = document->format;
    if (document->next_column == document->columns)
        format->begin_row(document->file);
    format->cell(document->file, text && *text ? text : "–", document->next_column++, sort_key);
    if (!document->next_column->title) {
        format->end_row(document->file);
        document->next_column = document->columns;
    }
}

void table_text(struct document *document, const char *text)
{
    add_cell(document, text, NAN);
}

void table_keyed(struct document *document, double sort_key, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    add_cell(document, isnan(sort_key) ? NULL : text, sort_key);
}

void table_number(struct document *document, double number)
{
    table_keyed(document, number, "%s", display_number(number).text);
}

void table_count(struct document *document, double count)
{
    table_keyed(document, count > 0 ? count : NAN, "%s", display_count(count).text);
}

void table_percent(struct document *document, double share)
{
    table_keyed(document, share, "%s%%", display_number(100 * share).text);
}
