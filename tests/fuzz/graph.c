#include "tests/fuzz/fuzz.h"
#include "workloads/bfs/graph_file.h"

enum {
    BUILT_VERTICES_MAX = 10000 /* a header of a few bytes can ask for gigabytes */
};

static void check_list(struct arc_list *list)
{
    require(list->source < list->vertex_count);
    for (size_t i = 0; i < list->count; i++)
        require(list->arcs[i].from < list->vertex_count && list->arcs[i].to < list->vertex_count);
    if (list->vertex_count > BUILT_VERTICES_MAX)
        return;

    struct graph graph;
    struct error error;
    require(graph_build(&graph, list, &error));
    require(graph.out.starts[graph.vertex_count] == graph.arc_count);
    require(graph.in.starts[graph.vertex_count] == graph.arc_count);
    for (uint32_t vertex = 1; vertex < graph.vertex_count; vertex++)
        require(graph_number_of(&graph, vertex - 1) < graph_number_of(&graph, vertex));
    graph_free(&graph);
}

/* As the file looks, and as METIS, which only a name can ask for. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *path = file_of(bytes, size), *formats[] = {NULL, "metis"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const struct graph_reading reading = {formats[i], .is_undirected = size % 2};
        struct arc_list list = {0};
        struct error error;
        if (accepted(graph_file_read(&list, path, reading, &error), path, &error))
            check_list(&list);
        arc_list_free(&list);
    }
    return 0;
}
