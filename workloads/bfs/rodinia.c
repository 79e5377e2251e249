/* Rodinia: the count of vertices; a start and a degree for each; the source; the count of arcs; a
 * target and a weight for each. Line breaks mean nothing. */
#include <inttypes.h>
#include <stdlib.h>

#include "support/memory.h"
#include "workloads/bfs/reader.h"

struct rodinia {
    uint32_t *degrees;
    size_t count, capacity;
    uint64_t arc_count; /* the sum of the degrees */
};

static bool find_field(struct reader *reader, const char *what, struct error *error)
{
    return reader_has_field(reader) ||
           (reader_next_row(reader, error) &&
            (reader->rest ||
             fail_at(&reader->lines, error, "the file ends before %s; is it cut off?", what)));
}

static bool next_number(struct reader *reader, const char *what, uint64_t *number,
                        struct error *error)
{
    return find_field(reader, what, error) && reader_number(reader, what, number, error);
}

static bool read_degrees(struct reader *reader, struct rodinia *rodinia, struct error *error)
{
    for (uint32_t vertex = 0; vertex < reader->list->vertex_count; vertex++) {
        uint64_t start, degree;
        if (!next_number(reader, "a vertex's start", &start, error) ||
            !next_number(reader, "a vertex's degree", &degree, error) ||
            !reserve(&rodinia->degrees, &rodinia->capacity, vertex + 1, sizeof(uint32_t), error))
            return false;
        if (degree > 0 && start != rodinia->arc_count)
            return fail_at(&reader->lines, error,
                           "vertex %" PRIu32 " starts at arc %" PRIu64
                           ", but those before it have %" PRIu64
                           "; is the count of vertices right?",
                           vertex, start, rodinia->arc_count);
        if ((rodinia->arc_count += degree) > ARCS_MAX)
            return fail_at(&reader->lines, error, "more arcs than the limit of %llu", ARCS_MAX);
        rodinia->degrees[rodinia->count++] = (uint32_t)degree;
    }
    return true;
}

static bool read_arc_count(struct reader *reader, const struct rodinia *rodinia,
                           struct error *error)
{
    uint64_t count;
    if (!next_number(reader, "the count of arcs", &count, error))
        return false;
    if (count != rodinia->arc_count)
        return fail_at(&reader->lines, error,
                       "the count of arcs is %" PRIu64 ", but the degrees add up to %" PRIu64,
                       count, rodinia->arc_count);
    return reader_set_size(reader, reader->list->vertex_count, count, error);
}

static bool read_arcs(struct reader *reader, const struct rodinia *rodinia, struct error *error)
{
    for (struct arc arc = {0}; arc.from < rodinia->count; arc.from++)
        for (uint32_t i = 0; i < rodinia->degrees[arc.from]; i++) {
            if (!find_field(reader, "an arc's target", error) ||
                !reader_vertex(reader, &arc.to, error) || !reader_add_arc(reader, arc, error) ||
                !find_field(reader, "an arc's weight", error))
                return false;
            reader_field(reader);
        }
    if (!reader_has_field(reader) && !reader_next_row(reader, error))
        return false;
    return !reader->rest || fail_at(&reader->lines, error, "more arcs than the count of %" PRIu64,
                                    rodinia->arc_count);
}

bool read_rodinia(struct reader *reader, struct error *error)
{
    struct rodinia rodinia = {0};
    uint64_t vertex_count;
    const bool ok = next_number(reader, "the count of vertices", &vertex_count, error) &&
                    reader_set_size(reader, vertex_count, 0, error) &&
                    read_degrees(reader, &rodinia, error) &&
                    find_field(reader, "the source", error) &&
                    reader_vertex(reader, &reader->list->source, error) &&
                    read_arc_count(reader, &rodinia, error) && read_arcs(reader, &rodinia, error);
    free(rodinia.degrees);
    return ok;
}

void graph_write_rodinia(const struct graph *graph, FILE *file)
{
    fprintf(file, "%" PRIu32 "\n", graph->vertex_count);
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++)
        fprintf(file, "%" PRIu32 " %" PRIu32 "\n", graph->out.starts[vertex],
                degree_of(&graph->out, vertex));
    fprintf(file, "\n%" PRIu32 "\n\n%zu\n", graph->source, graph->arc_count);
    for (size_t arc = 0; arc < graph->arc_count; arc++)
        fprintf(file, "%" PRIu32 " 1\n", graph->out.neighbours[arc]);
}
