/* A graph as readers and generators give it, and as solvers take it. Inside, vertices are counted
 * from 0. Loops and repeated arcs are kept. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

/* Kernels index in 32 bits, with a little to spare. */
#define VERTICES_MAX (1ULL << 30)
#define ARCS_MAX 4000000000ULL

struct arc {
    uint32_t from, to;
};

enum pairing {
    PAIRING_NONE,    /* a directed graph */
    PAIRING_IMPLIED, /* each arc of the list stands for its reverse too */
    PAIRING_LISTED,  /* each arc's reverse is in the list */
};

/* What the user calls the vertices. The numbers rise. */
struct numbering {
    uint64_t first;    /* they count on from this, */
    uint64_t *numbers; /* unless this lists them */
};

/* Starts zeroed. */
struct arc_list {
    struct arc *arcs;
    size_t count, capacity;
    enum pairing pairing;
    uint32_t vertex_count, source;
    struct numbering numbering;
};

/* The neighbours of vertex v are those from starts[v] up to starts[v + 1], in the list's order. */
struct adjacency {
    uint32_t *starts, *neighbours;
};

struct graph {
    uint32_t vertex_count, source;
    size_t arc_count;         /* an undirected edge is two */
    bool is_undirected;       /* then `in` is the same memory as `out` */
    struct adjacency out, in; /* where a vertex's arcs lead, and where those to it come from */
    struct numbering numbering;
};

/* Refuses a graph that is past the limits above, or that memory cannot hold. */
bool graph_check_size(uint64_t vertex_count, uint64_t listed_arcs, enum pairing pairing,
                      struct error *error);

/* Frees the list, whether or not it succeeds; the graph must be freed in either case. */
bool graph_build(struct graph *graph, struct arc_list *list, struct error *error);
void graph_free(const struct graph *graph);
void arc_list_free(struct arc_list *list);

static inline uint32_t degree_of(const struct adjacency *adjacency, uint32_t vertex)
{
    return adjacency->starts[vertex + 1] - adjacency->starts[vertex];
}

uint64_t graph_number_of(const struct graph *graph, uint32_t vertex);

/* Sets the source by the user's number for it. */
bool graph_choose_source(struct graph *graph, uint64_t number, struct error *error);
