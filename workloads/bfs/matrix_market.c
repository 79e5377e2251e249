/* Matrix Market: a banner, the sizes, and a row, a column and perhaps a value for each entry. The
 * entry (i, j) is an arc from i to j, whatever its value. */
#include <inttypes.h>
#include <string.h>

#include "workloads/bfs/reader.h"

/* Some collections write it with a single %. */
bool is_matrix_market_banner(const char *line)
{
    const size_t marks = strspn(line, "%");
    return marks > 0 && strncasecmp(line + marks, "MatrixMarket", strlen("MatrixMarket")) == 0;
}

static bool read_banner(struct reader *reader, bool *has_values, struct error *error)
{
    if (!is_matrix_market_banner(reader->rest))
        return fail_at(&reader->lines, error,
                       "the %%%%MatrixMarket banner is missing; a bare list of arcs needs "
                       "--graph-format edges");
    reader_field(reader);
    const struct field object = reader_field(reader), layout = reader_field(reader);
    const struct field values = reader_field(reader), symmetry = reader_field(reader);
    if (!field_is(object, "matrix") || !field_is(layout, "coordinate"))
        return fail_at(&reader->lines, error, "a graph must be a 'matrix coordinate'");
    *has_values = !field_is(values, "pattern");
    if (field_is(symmetry, "symmetric") || field_is(symmetry, "skew-symmetric") ||
        field_is(symmetry, "hermitian"))
        reader->list->pairing = PAIRING_IMPLIED;
    else if (!field_is(symmetry, "general"))
        return fail_at(&reader->lines, error,
                       "the banner must end in general, symmetric, skew-symmetric or hermitian");
    return true;
}

static bool read_sizes(struct reader *reader, uint64_t *entries, struct error *error)
{
    uint64_t rows, columns;
    if (!reader->rest)
        return fail_at(&reader->lines, error, "the file ends before the matrix's sizes");
    if (!reader_number(reader, "the count of rows", &rows, error) ||
        !reader_number(reader, "the count of columns", &columns, error) ||
        !reader_number(reader, "the count of entries", entries, error))
        return false;
    if (rows != columns)
        return fail_at(&reader->lines, error,
                       "a graph's matrix is square, and this is %" PRIu64 " by %" PRIu64, rows,
                       columns);
    return reader_set_size(reader, rows, *entries, error);
}

bool read_matrix_market(struct reader *reader, struct error *error)
{
    bool has_values;
    uint64_t entries;
    reader->list->numbering.first = 1;
    if (!read_banner(reader, &has_values, error) || !reader_next_row(reader, error) ||
        !read_sizes(reader, &entries, error))
        return false;
    while (reader_next_row(reader, error)) {
        if (!reader->rest)
            return reader_check_all_taken(reader, entries, error);
        if (!reader_take_arc(reader, entries, has_values, error))
            break;
    }
    return false;
}

/* Of an undirected graph it takes the lower triangle, and one of each loop's two arcs. Without a
 * file it only counts them. */
static size_t write_entries(const struct graph *graph, FILE *file)
{
    size_t count = 0, loop_arcs = 0;
    for (uint32_t from = 0; from < graph->vertex_count; from++)
        for (uint32_t arc = graph->out.starts[from]; arc < graph->out.starts[from + 1]; arc++) {
            const uint32_t to = graph->out.neighbours[arc];
            if (graph->is_undirected && (to > from || (to == from && loop_arcs++ % 2)))
                continue;
            count++;
            if (file)
                fprintf(file, "%" PRIu32 " %" PRIu32 "\n", from + 1, to + 1);
        }
    return count;
}

void graph_write_matrix_market(const struct graph *graph, FILE *file)
{
    fprintf(file, "%%%%MatrixMarket matrix coordinate pattern %s\n%" PRIu32 " %" PRIu32 " %zu\n",
            graph->is_undirected ? "symmetric" : "general", graph->vertex_count,
            graph->vertex_count, write_entries(graph, NULL));
    write_entries(graph, file);
}
