/* DIMACS: comments after "c", the sizes after "p", and an arc after each "a". Files of the problem
 * "edge" or "col" have an undirected edge after each "e". */
#include "workloads/bfs/reader.h"

struct dimacs {
    const char *arc_mark; /* NULL before the sizes */
    uint64_t arc_count;
    bool is_weighted;
};

static bool read_problem(struct reader *reader, struct dimacs *dimacs, struct error *error)
{
    if (dimacs->arc_mark)
        return fail_at(&reader->lines, error, "a second 'p' line");
    const struct field problem = reader_field(reader);
    const bool has_edges = field_is(problem, "edge") || field_is(problem, "col");
    dimacs->arc_mark = has_edges ? "e" : "a";
    if (has_edges)
        reader->list->pairing = PAIRING_IMPLIED;
    uint64_t vertex_count;
    return reader_number(reader, "the count of vertices", &vertex_count, error) &&
           reader_number(reader, "the count of arcs", &dimacs->arc_count, error) &&
           reader_set_size(reader, vertex_count, dimacs->arc_count, error);
}

/* "n 7 s" names the source of a flow. */
static bool read_terminal(struct reader *reader, struct error *error)
{
    uint32_t vertex;
    if (!reader_vertex(reader, &vertex, error))
        return false;
    if (field_is(reader_field(reader), "s"))
        reader->list->source = vertex;
    return true;
}

static bool read_row(struct reader *reader, struct dimacs *dimacs, struct error *error)
{
    if (*reader->rest == 'c' || *reader->rest == 'C')
        return true;
    const struct field mark = reader_field(reader);
    if (field_is(mark, "p"))
        return read_problem(reader, dimacs, error);
    if (!dimacs->arc_mark)
        return fail_at(&reader->lines, error, "expected the sizes, as 'p sp VERTICES ARCS'");
    if (field_is(mark, "n"))
        return read_terminal(reader, error);
    if (!field_is(mark, dimacs->arc_mark))
        return fail_at(&reader->lines, error, "expected an arc after '%s', or a comment after 'c'",
                       dimacs->arc_mark);
    if (!reader_take_arc(reader, dimacs->arc_count, dimacs->is_weighted, error))
        return false;
    dimacs->is_weighted |= reader->list->count == 1 && reader_has_field(reader);
    return true;
}

bool read_dimacs(struct reader *reader, struct error *error)
{
    struct dimacs dimacs = {0};
    reader->list->numbering.first = 1;
    while (reader->rest)
        if (!read_row(reader, &dimacs, error) || !reader_next_row(reader, error))
            return false;
    if (!dimacs.arc_mark)
        return fail_at(&reader->lines, error, "the file ends before its 'p' line");
    return reader_check_all_taken(reader, dimacs.arc_count, error);
}
