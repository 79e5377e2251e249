/* Graph files, plain or gzip. docs/bfs.md describes the formats. */
#pragma once

#include <stdio.h>

#include "workloads/bfs/graph.h"

/* Ended by NULL. */
extern const char *const graph_format_names[];

struct graph_reading {
    const char *format; /* one of those names; NULL goes by the file's start, and then its name */
    bool is_undirected; /* whatever the file says */
    FILE *warnings;     /* may be NULL */
};

/* Fills a zeroed list, which must be freed even after a failure. It has at least one vertex. */
bool graph_file_read(struct arc_list *list, const char *path, struct graph_reading reading,
                     struct error *error);

/* The caller checks the file for errors. Only Rodinia's format holds the source. */
void graph_write_matrix_market(const struct graph *graph, FILE *file);
void graph_write_rodinia(const struct graph *graph, FILE *file);
