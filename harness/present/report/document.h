/* A report's building blocks, written as HTML or as Markdown. All texts are plain, and are shown
 * as they are. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

struct column {
    const char *title; /* NULL ends a list */
    bool is_number;
};

struct document_format {
    size_t most_rows; /* in a list of records */

    void (*begin)(FILE *file, const char *title);
    void (*end)(FILE *file);
    void (*heading)(FILE *file, int level, const char *text);
    void (*paragraph)(FILE *file, const char *text);
    void (*caution)(FILE *file, const char *text, bool is_grave);
    void (*figure)(FILE *file, const char *svg, const char *description); /* may be NULL */

    /* What lies between these is hidden until the reader asks for it. */
    void (*begin_fold)(FILE *file, const char *summary);
    void (*end_fold)(FILE *file);

    void (*begin_table)(FILE *file, const struct column *columns);
    void (*begin_row)(FILE *file);
    void (*cell)(FILE *file, const char *text, const struct column *column, double sort_key);
    void (*end_row)(FILE *file);
    void (*end_table)(FILE *file);
};

extern const struct document_format html_format, markdown_format;

struct document {
    const struct document_format *format;
    FILE *file;
    const struct column *columns, *next_column; /* of the open table */
};

void document_heading(struct document *document, int level, const char *text);
__attribute__((format(printf, 2, 3))) void document_paragraph(struct document *document,
                                                              const char *format, ...);

void table_begin(struct document *document, const struct column *columns);
void table_end(struct document *document);

/* Each adds the next cell; a row ends with its last column. NULL, "" and NAN show as a dash. */
void table_text(struct document *document, const char *text);
void table_number(struct document *document, double number);
void table_count(struct document *document, double count); /* so does 0 */
void table_percent(struct document *document, double share);

/* A text in a column of numbers. */
__attribute__((format(printf, 3, 4))) void table_keyed(struct document *document, double sort_key,
                                                       const char *format, ...);
