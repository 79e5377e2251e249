/* What the readers of the graph formats share. Every failure names the file and the line. */
#pragma once

#include "support/lines.h"
#include "workloads/bfs/graph_file.h"

struct reader {
    struct lines lines;
    const char *rest; /* of the current line, from its next field on; NULL past the last line */
    char separator;   /* of fields, besides blanks; 0 if only blanks part them */
    struct graph_reading reading;
    struct arc_list *list;

    bool may_be_metis; /* nothing has named the format */
    bool is_from_gap;  /* its name is that of an edge list of the GAP suite */
    struct {
        size_t size_line, undirected_line; /* 0 if there is no such comment */
        uint64_t edges;
    } snap;
};

/* Each starts on the first line that is no comment, or on a Matrix Market banner. */
bool read_rodinia(struct reader *reader, struct error *error);
bool read_matrix_market(struct reader *reader, struct error *error);
bool read_dimacs(struct reader *reader, struct error *error);
bool read_metis(struct reader *reader, struct error *error);
bool read_edge_list(struct reader *reader, struct error *error);

bool is_matrix_market_banner(const char *line);

/* For each comment above the first row: SNAP's files say there what they hold. */
void note_snap_comment(struct reader *reader);

/* Lines. A row is one that is neither blank nor a comment. */
bool reader_next_line(struct reader *reader, struct error *error);
bool reader_next_row(struct reader *reader, struct error *error);

/* Of a text that starts with #: whether it is #N/A, #REF! or their like. */
bool is_spreadsheet_error(const char *text);

static inline bool reader_is_at_comment(const struct reader *reader)
{
    return *reader->rest == '%' || (*reader->rest == '#' && !is_spreadsheet_error(reader->rest));
}

/* Fields, which come without their quotes. Past the line's end they are empty. */
struct field {
    const char *text;
    size_t length;
};

static inline bool reader_has_field(const struct reader *reader)
{
    return *reader->rest && !reader_is_at_comment(reader);
}

struct field reader_field(struct reader *reader);
bool field_is(struct field field, const char *word); /* in any case */

/* A whole number below 2^63. `what` is for the message: "the count of arcs". */
bool reader_number(struct reader *reader, const char *what, uint64_t *number, struct error *error);

/* For formats with a header. */
bool reader_set_size(struct reader *reader, uint64_t vertex_count, uint64_t listed_arcs,
                     struct error *error);
bool reader_vertex(struct reader *reader, uint32_t *vertex, struct error *error);

/* Takes a row's two vertices, as one of the `expected` arcs, and requires a weight if it should. */
bool reader_take_arc(struct reader *reader, uint64_t expected, bool is_weighted,
                     struct error *error);
bool reader_check_all_taken(const struct reader *reader, uint64_t expected, struct error *error);

bool reader_add_arc(struct reader *reader, struct arc arc, struct error *error);
