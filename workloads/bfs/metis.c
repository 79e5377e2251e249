/* METIS: the counts of vertices and edges, and then a line of neighbours for each vertex, which is
 * blank if it has none. Each edge is listed at both of its ends. */
#include <inttypes.h>
#include <stdlib.h>

#include "support/memory.h"
#include "support/random.h"
#include "workloads/bfs/reader.h"

struct metis {
    size_t header_line;
    uint64_t edge_count;
    uint64_t leading_fields; /* of a line: the vertex's size and weights */
    bool has_edge_weights;
};

/* The optional third number has a digit each for vertex sizes, vertex weights and edge weights. The
 * fourth says how many weights a vertex has. */
static bool read_header(struct reader *reader, struct metis *metis, struct error *error)
{
    uint64_t vertex_count, digits = 0, weights = 0;
    metis->header_line = reader->lines.number;
    if (!reader_number(reader, "the count of vertices", &vertex_count, error) ||
        !reader_number(reader, "the count of edges", &metis->edge_count, error) ||
        (reader_has_field(reader) && !reader_number(reader, "the format", &digits, error)) ||
        (reader_has_field(reader) &&
         !reader_number(reader, "the count of weights", &weights, error)))
        return false;
    if (digits % 10 > 1 || digits / 10 % 10 > 1 || digits / 100 > 1)
        return fail_at(&reader->lines, error,
                       "the format must be up to three digits of 0 or 1, not %" PRIu64, digits);
    metis->has_edge_weights = digits % 10;
    metis->leading_fields = digits / 100 + digits / 10 % 10 * (weights ? weights : 1);
    return reader_set_size(reader, vertex_count, 2 * metis->edge_count, error);
}

static bool read_neighbours(struct reader *reader, const struct metis *metis, uint32_t vertex,
                            struct error *error)
{
    for (uint64_t i = 0; i < metis->leading_fields; i++)
        if (reader_field(reader).length == 0)
            return fail_at(&reader->lines, error, "the vertex's size or weight is missing");
    while (reader_has_field(reader)) {
        struct arc arc = {.from = vertex};
        if (!reader_vertex(reader, &arc.to, error) || !reader_add_arc(reader, arc, error))
            return false;
        if (metis->has_edge_weights && reader_field(reader).length == 0)
            return fail_at(&reader->lines, error, "the last edge's weight is missing");
    }
    return reader->list->count <= 2 * metis->edge_count ||
           fail_at(&reader->lines, error, "more edges than the %" PRIu64 " of the header",
                   metis->edge_count);
}

static bool read_vertices(struct reader *reader, const struct metis *metis, struct error *error)
{
    const uint32_t count = reader->list->vertex_count;
    for (uint32_t vertex = 0; vertex < count;) {
        if (!reader_next_line(reader, error))
            return false;
        if (!reader->rest)
            return fail_at(&reader->lines, error,
                           "the file ends after %" PRIu32 " of the header's %" PRIu32
                           " vertices; is it cut off?",
                           vertex, count);
        if (!reader_is_at_comment(reader) && !read_neighbours(reader, metis, vertex++, error))
            return false;
    }
    return reader_next_row(reader, error) &&
           (!reader->rest || fail_at(&reader->lines, error,
                                     "more vertices than the %" PRIu32 " of the header", count));
}

static uint64_t fingerprint(uint32_t vertex)
{
    return random_next(&(struct random){vertex});
}

/* Compares, by a sum of fingerprints, the vertices that each one lists with those that list it. */
static bool check_symmetry(const struct reader *reader, const struct metis *metis,
                           struct error *error)
{
    const struct arc_list *list = reader->list;
    uint64_t *balances = allocate_huge(list->vertex_count, sizeof *balances, error);
    if (!balances)
        return false;
    for (size_t i = 0; i < list->count; i++) {
        balances[list->arcs[i].from] += fingerprint(list->arcs[i].to);
        balances[list->arcs[i].to] -= fingerprint(list->arcs[i].from);
    }
    uint32_t vertex = 0;
    while (vertex < list->vertex_count && balances[vertex] == 0)
        vertex++;
    free(balances);
    return vertex == list->vertex_count ||
           fail_input(error,
                      "%s:%zu: an edge of vertex %" PRIu32 " is listed at only one of its ends",
                      reader->lines.name, metis->header_line, vertex + 1);
}

bool read_metis(struct reader *reader, struct error *error)
{
    struct metis metis;
    reader->list->numbering.first = 1;
    reader->list->pairing = PAIRING_LISTED;
    if (!read_header(reader, &metis, error) || !read_vertices(reader, &metis, error))
        return false;
    if (reader->list->count < 2 * metis.edge_count)
        return fail_at(&reader->lines, error,
                       "the file ends after %zu neighbours, and the header's %" PRIu64
                       " edges need two each",
                       reader->list->count, metis.edge_count);
    return check_symmetry(reader, &metis, error);
}
