#include "workloads/bfs/generator.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/random.h"

enum {
    UNIFORM_DRAWS_MIN = 2,
    UNIFORM_DRAWS_MAX = 4,

    GRID_CLOSED_ONE_IN = 5,

    KRONECKER_EDGE_FACTOR = 16,
    KRONECKER_BLOCK_EDGES = 1 << 16, /* that share a stream of random numbers */
    /* Where the first three quadrants' shares end, in a draw of 16 bits. */
    QUADRANT_A_END = 57 * 65536 / 100,
    QUADRANT_B_END = (57 + 19) * 65536 / 100,
    QUADRANT_C_END = (57 + 19 + 19) * 65536 / 100,
};

static void add_edge(struct arc_list *list, uint32_t from, uint32_t to)
{
    list->arcs[list->count++] = (struct arc){from, to};
}

static bool generate_uniform(struct arc_list *list, struct random random, struct error *error)
{
    (void)error;
    for (uint32_t vertex = 0; vertex < list->vertex_count; vertex++) {
        const uint32_t draws =
            UNIFORM_DRAWS_MIN + random_below(&random, UNIFORM_DRAWS_MAX - UNIFORM_DRAWS_MIN + 1);
        for (uint32_t i = 0; i < draws; i++)
            add_edge(list, vertex, random_below(&random, list->vertex_count));
    }
    return true;
}

/* A square of streets, row by row, of which some are closed. Those along the first row and column
 * are open, so that the corner is never cut off. */
static bool generate_grid(struct arc_list *list, struct random random, struct error *error)
{
    (void)error;
    const uint32_t count = list->vertex_count;
    uint32_t side = 1;
    while (side * side < count)
        side++;
    for (uint32_t vertex = 0; vertex < count; vertex++) {
        const uint32_t row = vertex / side, column = vertex % side;
        const bool opens_east = random_below(&random, GRID_CLOSED_ONE_IN) > 0 || row == 0;
        const bool opens_south = random_below(&random, GRID_CLOSED_ONE_IN) > 0 || column == 0;
        if (opens_east && column + 1 < side && vertex + 1 < count)
            add_edge(list, vertex, vertex + 1);
        if (opens_south && vertex + side < count)
            add_edge(list, vertex, vertex + side);
    }
    return true;
}

/* Picks a quadrant of the adjacency matrix for each bit of a vertex's number. */
static struct arc draw_kronecker_edge(struct random *random, int scale)
{
    struct arc edge = {0};
    uint64_t draws = 0;
    for (int bit = 0; bit < scale; bit++, draws >>= 16) {
        draws = bit % 4 ? draws : random_next(random);
        const uint16_t draw = (uint16_t)draws;
        const bool past_a = draw >= QUADRANT_A_END, past_b = draw >= QUADRANT_B_END;
        const bool past_c = draw >= QUADRANT_C_END;
        edge.from = 2 * edge.from + past_b;
        edge.to = 2 * edge.to + (uint32_t)(past_a ^ past_b ^ past_c);
    }
    return edge;
}

/* Where the vertices are not a power of two, an edge that falls outside is drawn again. */
static void draw_kronecker_block(struct arc *edges, size_t count, uint32_t vertex_count,
                                 struct random random, const uint32_t *labels)
{
    int scale = 0;
    while (1U << scale < vertex_count)
        scale++;
    for (size_t i = 0; i < count;) {
        edges[i] = draw_kronecker_edge(&random, scale);
        i += edges[i].from < vertex_count && edges[i].to < vertex_count;
    }
    for (size_t i = 0; i < count; i++)
        edges[i] = (struct arc){labels[edges[i].from], labels[edges[i].to]};
}

/* Graph500 starts from a random vertex that has a neighbour. The labels are random, so the lowest
 * such vertex is one; it changes places with vertex 0. */
static void move_source_to_front(struct arc_list *list)
{
    uint32_t source = list->vertex_count - 1;
#pragma omp parallel for reduction(min : source) if (list->count > KRONECKER_BLOCK_EDGES)
    for (size_t i = 0; i < list->count; i++) {
        const struct arc edge = list->arcs[i];
        const uint32_t lower = edge.from == edge.to ? source : MIN(edge.from, edge.to);
        source = MIN(source, lower);
    }
#pragma omp parallel for if (list->count > KRONECKER_BLOCK_EDGES)
    for (size_t i = 0; i < list->count; i++) {
        struct arc *edge = &list->arcs[i];
        edge->from ^= edge->from == 0 || edge->from == source ? source : 0;
        edge->to ^= edge->to == 0 || edge->to == source ? source : 0;
    }
}

static bool generate_kronecker(struct arc_list *list, struct random random, struct error *error)
{
    uint32_t *labels = allocate_huge(list->vertex_count, sizeof *labels, error);
    if (!labels)
        return false;
    for (uint32_t vertex = 0; vertex < list->vertex_count; vertex++) {
        const uint32_t other = random_below(&random, vertex + 1);
        labels[vertex] = labels[other];
        labels[other] = vertex;
    }

    const size_t count = list->count = list->capacity;
#pragma omp parallel for schedule(dynamic, 16) if (count > KRONECKER_BLOCK_EDGES)
    for (size_t first = 0; first < count; first += KRONECKER_BLOCK_EDGES) {
        struct random seeder = {random.state + first};
        draw_kronecker_block(list->arcs + first, MIN(count - first, KRONECKER_BLOCK_EDGES),
                             list->vertex_count, (struct random){random_next(&seeder)}, labels);
    }
    free(labels);
    move_source_to_front(list);
    return true;
}

const char *const graph_problems[] = {"uniform", "kronecker", "grid", NULL};

/* In the order of the names. */
static const struct generator {
    uint64_t edges_per_vertex; /* at the most */
    bool (*generate)(struct arc_list *list, struct random random, struct error *error);
} generators[] = {
    {UNIFORM_DRAWS_MAX, generate_uniform},
    {KRONECKER_EDGE_FACTOR, generate_kronecker},
    {2, generate_grid},
};

static const struct generator *generator_of(const char *problem)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(generators) && strcmp(graph_problems[i], problem) != 0)
        i++;
    return &generators[i];
}

bool generator_check_size(const char *problem, uint64_t vertex_count, struct error *error)
{
    return graph_check_size(vertex_count, vertex_count * generator_of(problem)->edges_per_vertex,
                            PAIRING_IMPLIED, error);
}

bool generate_graph(struct arc_list *list, const char *problem, uint64_t vertex_count,
                    uint64_t seed, struct error *error)
{
    if (!generator_check_size(problem, vertex_count, error))
        return false;
    const struct generator *generator = generator_of(problem);
    list->pairing = PAIRING_IMPLIED;
    list->vertex_count = (uint32_t)vertex_count;
    list->capacity = vertex_count * generator->edges_per_vertex;
    list->arcs = allocate_huge(list->capacity, sizeof *list->arcs, error);
    return list->arcs && generator->generate(list, (struct random){seed}, error);
}
