/* A report's building blocks, written as HTML or as Markdown. All texts are plain, and are shown
 * as they are. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum column_trait {
    COLUMN_TEXT = 0,
    COLUMN_NUMBER = 1,
    COLUMN_CODE = 2,
    COLUMN_OPTIONAL = 4, /* it is left out if all its cells are empty; never the first */
};

struct column {
    const char *title; /* NULL ends a list */
    unsigned traits;
};

struct cell {
    char *text; /* NULL if it is empty */
    double sort_key;
};

struct table {
    const struct column *columns;
    struct cell *cells; /* row after row */
    size_t column_count, cell_count;
};

struct figure {
    const char *name;          /* for a file */
    const char *description;   /* for a reader who cannot see it */
    const char *wide, *narrow; /* SVG, for a desk and, unless NULL, for a phone */
};

enum paragraph_style {
    PARAGRAPH_PLAIN,
    PARAGRAPH_HEADLINE,
    PARAGRAPH_CAUTION,
    PARAGRAPH_GRAVE,
};

struct document_format {
    size_t most_rows; /* in a list of records */

    void (*begin)(FILE *file, const char *title);
    void (*end)(FILE *file);
    void (*heading)(FILE *file, int level, const char *text);
    void (*paragraph)(FILE *file, enum paragraph_style style, const char *text);
    void (*definition)(FILE *file, const char *term, const char *meaning);
    void (*table)(FILE *file, const struct table *table);
    void (*figure)(FILE *file, const struct figure *figure); /* may be NULL */

    /* What lies between these is hidden until the reader asks for it. */
    void (*begin_fold)(FILE *file, const char *summary);
    void (*end_fold)(FILE *file);
};

extern const struct document_format html_format, markdown_format;

/* Starts zeroed but for the format and the file. Writing to it cannot fail: whoever made it checks
 * `is_out_of_memory` at the end. */
struct document {
    const struct document_format *format;
    FILE *file;
    bool is_out_of_memory;
    struct table table; /* the open one */
    size_t cell_capacity;
};

void document_heading(struct document *document, int level, const char *text);
__attribute__((format(printf, 2, 3))) void document_paragraph(struct document *document,
                                                              const char *format, ...);

/* A table is written when it ends, unless it has no rows. Each that begins must end. */
void table_begin(struct document *document, const struct column *columns);
void table_end(struct document *document);

/* Each adds the next cell; a row ends with its last column. NULL, "" and NAN leave it empty. */
void table_text(struct document *document, const char *text);
void table_number(struct document *document, double number);
void table_count(struct document *document, double count); /* so does 0 */
void table_percent(struct document *document, double share);
void table_range(struct document *document, double low, double high); /* so do equal ends */

/* A text in a column of numbers. */
__attribute__((format(printf, 3, 4))) void table_keyed(struct document *document, double sort_key,
                                                       const char *format, ...);

/* A dash if it is empty. */
const char *cell_text(const struct cell *cell);
