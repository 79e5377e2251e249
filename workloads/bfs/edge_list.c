/* Edge lists, as SNAP and spreadsheets have them: an arc on each row, perhaps under a header. The
 * vertices are the numbers that occur. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/terminal.h"
#include "workloads/bfs/number_table.h"
#include "workloads/bfs/reader.h"

enum {
    FROM,
    TO,
    ENDS,
    BATCH_NUMBERS = 1024,
};

struct edge_list {
    size_t columns[ENDS];
    struct number_table table;
    uint64_t batch[BATCH_NUMBERS]; /* ends that the table has yet to see */
    size_t batch_count;
    uint64_t lowest, highest;

    /* To tell whether the first row is really a pair of counts. */
    size_t first_line, first_fields, later_fields;
    uint64_t first_row[ENDS], later_highest;
    size_t ragged_line; /* the first whose number of fields is not the first row's */
};

void note_snap_comment(struct reader *reader)
{
    const char *edges = strstr(reader->rest, "Nodes:") ? strstr(reader->rest, "Edges:") : NULL;
    if (edges) {
        reader->snap.size_line = reader->lines.number;
        reader->snap.edges = strtoull(edges + strlen("Edges:"), NULL, 10);
    }
    /* The second is how KONECT says it. */
    if (strstr(reader->rest, "Undirected graph") || strncmp(reader->lines.text, "% sym ", 6) == 0)
        reader->snap.undirected_line = reader->lines.number;
}

static bool looks_like_number(const char *text)
{
    return isdigit((unsigned char)text[strspn(text, "\"+-.")]);
}

/* In a row of numbers it follows the first. A header's names may hold blanks. */
static char find_separator(const char *row)
{
    if (looks_like_number(row)) {
        const char *after = row + strspn(row, "0123456789.eE+\" ");
        return *after && strchr(",;|", *after) ? *after : '\0';
    }
    for (const char *separator = "\t;,|"; *separator; separator++)
        if (strchr(row, *separator))
            return *separator;
    return '\0';
}

static bool names_end(struct field name, int end)
{
    static const char *const words[ENDS][8] = {
        [FROM] = {"source", "src", "from", "start", "node1"},
        [TO] = {"target", "destination", "dest", "dst", "to", "end", "node2"},
    };
    static const char *const endings[] = {"", "id", "node", "nodeid", "vertex"};
    char letters[32], candidate[32];
    size_t length = 0;
    for (size_t i = 0; i < name.length && length + 1 < sizeof letters; i++)
        if (isalnum((unsigned char)name.text[i]))
            letters[length++] = name.text[i];
    for (const char *const *word = words[end]; *word; word++)
        for (size_t i = 0; i < COUNT_OF(endings); i++) {
            SET_TEXT(candidate, "%s%s", *word, endings[i]);
            if (field_is((struct field){letters, length}, candidate))
                return true;
        }
    return false;
}

/* Takes the columns that are named as the ends; else the first two, after an unnamed one in which
 * pandas and R number the rows. */
static void read_header(struct reader *reader, size_t columns[ENDS])
{
    size_t named[ENDS] = {SIZE_MAX, SIZE_MAX}, first = 0, column = 0;
    bool opens_with_id = false;
    for (; *reader->rest; column++) {
        const struct field name = reader_field(reader);
        opens_with_id |= column == 0 && (field_is(name, "id") || field_is(name, "edge_id") ||
                                         field_is(name, "index"));
        first += column == first && name.length == 0;
        for (int end = 0; end < ENDS; end++)
            if (named[end] == SIZE_MAX && names_end(name, end))
                named[end] = column;
    }
    const bool are_named = named[FROM] != SIZE_MAX && named[TO] != SIZE_MAX;
    columns[FROM] = are_named ? named[FROM] : first;
    columns[TO] = are_named ? named[TO] : first + 1;
    if (!are_named && opens_with_id && column > ENDS)
        print_warning(reader->reading.warnings,
                      "%s:%zu: the first two columns were read as an arc's ends; if others are, "
                      "name them source and target",
                      reader->lines.name, reader->lines.number);
}

/* A row with a number among its first two fields is data, even if the other one is wrong. */
static bool is_header(struct reader reader)
{
    const struct field first = reader_field(&reader), second = reader_field(&reader);
    return !looks_like_number(first.text) && (!looks_like_number(second.text) || !first.length);
}

static bool flush_batch(struct reader *reader, struct edge_list *edges, struct error *error)
{
    const uint64_t *batch = edges->batch;
    bool ok = number_table_index(&edges->table, edges->batch, edges->batch_count, error);
    reader->list->vertex_count = edges->table.count;
    for (size_t i = 0; ok && i < edges->batch_count; i += ENDS)
        ok =
            reader_add_arc(reader, (struct arc){(uint32_t)batch[i], (uint32_t)batch[i + 1]}, error);
    edges->batch_count = 0;
    return ok;
}

static void note_shape(struct reader *reader, struct edge_list *edges, const uint64_t ends[ENDS])
{
    size_t fields = ENDS;
    /* NetworkX ends a row with a dictionary of attributes. */
    for (; reader_has_field(reader) && reader->rest[0] != '{'; fields++)
        reader_field(reader);
    if (!edges->first_line) {
        edges->first_line = reader->lines.number;
        edges->first_fields = fields;
        memcpy(edges->first_row, ends, sizeof edges->first_row);
        return;
    }
    edges->later_fields += fields;
    edges->later_highest = MAX(edges->later_highest, MAX(ends[FROM], ends[TO]));
    if (!edges->ragged_line && fields != edges->first_fields)
        edges->ragged_line = reader->lines.number;
}

static bool read_row(struct reader *reader, struct edge_list *edges, struct error *error)
{
    const size_t *columns = edges->columns;
    uint64_t *ends = &edges->batch[edges->batch_count];
    for (size_t column = 0; column <= MAX(columns[FROM], columns[TO]); column++)
        if (column != columns[FROM] && column != columns[TO])
            reader_field(reader);
        else if (!reader_number(reader, "a vertex", &ends[column == columns[TO]], error))
            return false;
    edges->lowest = MIN(edges->lowest, MIN(ends[FROM], ends[TO]));
    edges->highest = MAX(edges->highest, MAX(ends[FROM], ends[TO]));
    if (reader->may_be_metis)
        note_shape(reader, edges, ends);
    edges->batch_count += ENDS;
    return edges->batch_count < BATCH_NUMBERS || flush_batch(reader, edges, error);
}

/* GAP counts from 0, and a number that it skips is a vertex without arcs. A file that skips most
 * was not made that way. */
static bool add_skipped_numbers(struct edge_list *edges, struct error *error)
{
    if (edges->lowest > 0 || edges->highest / 2 >= edges->table.count)
        return true;
    for (uint64_t first = 0; first < edges->highest; first += BATCH_NUMBERS) {
        for (size_t i = 0; i < BATCH_NUMBERS; i++)
            edges->batch[i] = MIN(first + i, edges->highest);
        if (!number_table_index(&edges->table, edges->batch, BATCH_NUMBERS, error))
            return false;
    }
    return true;
}

static bool fits_metis(const struct reader *reader, const struct edge_list *edges)
{
    const uint64_t vertex_count = edges->first_row[0], edge_count = edges->first_row[1];
    if (!reader->may_be_metis || vertex_count == 0 || reader->list->count - 1 > vertex_count ||
        reader->lines.number - edges->first_line < vertex_count)
        return false;
    return edges->first_fields > ENDS
               ? edges->ragged_line && edges->later_fields >= 2 * edge_count
               : edges->later_fields == 2 * edge_count && edges->later_highest <= vertex_count;
}

static void warn(const struct reader *reader, const struct edge_list *edges)
{
    FILE *warnings = reader->reading.warnings;
    const char *name = reader->lines.name;
    const size_t count = reader->list->count;
    if (reader->snap.size_line && reader->snap.edges != count && 2 * reader->snap.edges != count)
        print_warning(warnings,
                      "%s:%zu: the comment counts %" PRIu64 " edges, but the file has %zu", name,
                      reader->snap.size_line, reader->snap.edges, count);
    if (reader->snap.undirected_line && !reader->reading.is_undirected)
        print_warning(warnings,
                      "%s:%zu: the comment calls the graph undirected, but without --undirected "
                      "each row leads one way",
                      name, reader->snap.undirected_line);
    if (edges->ragged_line)
        print_warning(
            warnings,
            "%s:%zu: rows differ in length, as in an adjacency list, but each was read as one arc",
            name, edges->ragged_line);
    if (reader->may_be_metis && count > 3 && edges->first_row[1] == count - 1 &&
        edges->later_highest <= edges->first_row[0])
        print_warning(warnings,
                      "%s:%zu: this row was read as an arc; if it holds the counts of vertices and "
                      "arcs, put # before it",
                      name, edges->first_line);
}

static bool read_rows(struct reader *reader, struct edge_list *edges, struct error *error)
{
    reader->separator = find_separator(reader->lines.text + strspn(reader->lines.text, " "));
    if (reader->separator == '\t' && is_header(*reader)) /* it may open with an empty name */
        reader->rest = reader->lines.text;
    else if (reader->separator == '\t')
        reader->separator = '\0';
    reader->may_be_metis &= !reader->separator && !is_header(*reader);
    if (is_header(*reader)) {
        read_header(reader, edges->columns);
        if (!reader_next_row(reader, error))
            return false;
    }
    if (!reader->rest)
        return fail_at(&reader->lines, error, "no arcs follow the header");
    while (reader->rest)
        if (!read_row(reader, edges, error) || !reader_next_row(reader, error))
            return false;
    return flush_batch(reader, edges, error);
}

bool read_edge_list(struct reader *reader, struct error *error)
{
    struct edge_list edges = {.columns = {0, 1}, .lowest = UINT64_MAX};
    const bool ok =
        read_rows(reader, &edges, error) &&
        (!fits_metis(reader, &edges) ||
         fail_input(error, "%s:%zu: this could be an arc, or the header of a metis file",
                    reader->lines.name, edges.first_line)) &&
        (!reader->is_from_gap || add_skipped_numbers(&edges, error)) &&
        number_table_finish(&edges.table, reader->list, error);
    if (ok)
        warn(reader, &edges);
    number_table_free(&edges.table);
    return ok;
}
