#include "harness/present/report/document.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "support/display.h"
#include "support/memory.h"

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
    document->format->paragraph(document->file, PARAGRAPH_PLAIN, text);
}

void table_begin(struct document *document, const struct column *columns)
{
    document->table = (struct table){.columns = columns};
    document->cell_capacity = 0;
    while (columns[document->table.column_count].title)
        document->table.column_count++;
}

static bool is_unwanted(const struct table *table, size_t column)
{
    for (size_t i = column; i < table->cell_count; i += table->column_count)
        if (table->cells[i].text)
            return false;
    return table->columns[column].traits & COLUMN_OPTIONAL;
}

/* `columns` are the table's. */
static void drop_column(struct table *table, struct column *columns, size_t column)
{
    size_t kept = 0;
    for (size_t i = 0; i < table->cell_count; i++)
        if (i % table->column_count != column)
            table->cells[kept++] = table->cells[i];
    table->cell_count = kept;
    table->column_count--;
    memmove(&columns[column], &columns[column + 1],
            (table->column_count - column) * sizeof *columns);
}

static bool write_table(const struct document *document, struct table *table)
{
    struct error error;
    struct column *columns = allocate(table->column_count, sizeof *columns, &error);
    if (!columns)
        return false;
    table->columns = memcpy(columns, table->columns, table->column_count * sizeof *columns);
    for (size_t column = table->column_count; column-- > 1;)
        if (is_unwanted(table, column))
            drop_column(table, columns, column);
    document->format->table(document->file, table);
    free(columns);
    return true;
}

void table_end(struct document *document)
{
    struct table table = document->table;
    if (table.cell_count > 0 && !document->is_out_of_memory)
        document->is_out_of_memory = !write_table(document, &table);
    for (size_t i = 0; i < table.cell_count; i++)
        free(table.cells[i].text);
    free(table.cells);
}

static void add_cell(struct document *document, const char *text, double sort_key)
{
    struct table *table = &document->table;
    struct error error;
    struct cell cell = {.sort_key = sort_key};
    if (reserve(&table->cells, &document->cell_capacity, table->cell_count + 1, sizeof cell,
                &error) &&
        (!text || !*text || (cell.text = strdup(text))))
        table->cells[table->cell_count++] = cell;
    else
        document->is_out_of_memory = true;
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

void table_range(struct document *document, double low, double high)
{
    table_keyed(document, low < high ? low : NAN, "%s to %s", display_number(low).text,
                display_number(high).text);
}

const char *cell_text(const struct cell *cell)
{
    return cell->text ? cell->text : "–";
}
