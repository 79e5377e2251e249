#include "workloads/bfs/workload.h"

#include <omp.h>
#include <stdlib.h>

#include "support/hash.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"
#include "workloads/bfs/generator.h"
#include "workloads/bfs/graph_file.h"

/* The work depends on what the source reaches, so the answer is known before any solver runs. */
struct solved_graph {
    struct graph graph;
    int32_t *levels;
    uint32_t reached;
    int32_t depth;
    uint64_t work;
};

const struct graph *graph_of(const struct input *input)
{
    return &((const struct solved_graph *)input->data)->graph;
}

static void free_solved(void *data)
{
    struct solved_graph *solved = data;
    graph_free(&solved->graph);
    free(solved->levels);
    free(solved);
}

static bool solve_by_reference(struct solved_graph *solved, struct error *error)
{
    const struct graph *graph = &solved->graph;
    solved->levels = allocate_huge(graph->vertex_count, sizeof *solved->levels, error);
    uint32_t *queue =
        solved->levels ? allocate_huge(graph->vertex_count, sizeof *queue, error) : NULL;
    if (!queue)
        return false;
    solved->reached = reference_levels(graph, solved->levels, queue);
    solved->depth = solved->levels[queue[solved->reached - 1]];
    free(queue);
    for (uint32_t vertex = 0; vertex < graph->vertex_count; vertex++)
        solved->work += solved->levels[vertex] == UNREACHED ? 0 : degree_of(&graph->out, vertex);
    solved->work >>= graph->is_undirected;
    return true;
}

static void identify(struct input *input, const struct graph *graph)
{
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, graph->is_undirected ? "bfs undirected" : "bfs directed");
    hash_number(&hash, (int32_t)graph->vertex_count);
    hash_number(&hash, (int32_t)graph->source);
    hash_numbers(&hash, (const int32_t *)graph->out.starts, graph->vertex_count);
    hash_numbers(&hash, (const int32_t *)graph->out.neighbours, graph->arc_count);
    hash_finish(&hash, input->tasks->id);
    hash_finish(&hash, input->dataset_id);
}

struct input *bfs_add_input(struct input **inputs, const struct graph *graph, struct error *error)
{
    struct solved_graph *solved = allocate(1, sizeof *solved, error);
    if (!solved) {
        graph_free(graph);
        return NULL;
    }
    solved->graph = *graph;
    struct input *input = input_add(inputs, &bfs_workload, solved, 1, error);
    if (!input || !solve_by_reference(solved, error))
        return NULL;
    input->answer_words = input->tasks->size = graph->vertex_count;
    input->tasks->work = solved->work;
    identify(input, graph);
    return input;
}

static struct input *add_list(struct input **inputs, struct arc_list *list, long source,
                              struct error *error)
{
    struct graph graph;
    if (graph_build(&graph, list, error) &&
        (source < 0 || graph_choose_source(&graph, (uint64_t)source, error)))
        return bfs_add_input(inputs, &graph, error);
    graph_free(&graph);
    return NULL;
}

static bool add_file(const struct bfs_options *options, struct input **inputs, struct error *error)
{
    const struct graph_reading reading = {options->format, options->is_undirected, stderr};
    struct arc_list list = {0};
    if (!graph_file_read(&list, options->path, reading, error)) {
        arc_list_free(&list);
        return false;
    }
    struct input *input = add_list(inputs, &list, options->source, error);
    if (input)
        input->problem = "file";
    else
        error_prefix(error, "%s", options->path);
    return input;
}

static bool add_generated(const char *problem, long size, long seed, long source,
                          struct input **inputs, struct error *error)
{
    struct arc_list list = {0};
    struct input *input = generate_graph(&list, problem, (uint64_t)size, (uint64_t)seed, error)
                              ? add_list(inputs, &list, source, error)
                              : NULL;
    arc_list_free(&list);
    if (!input)
        return false;
    input->problem = problem;

    /* All sizes of a problem are one dataset. */
    char recipe[128];
    SET_TEXT(recipe, "bfs %s %ld %ld", problem, seed, MAX(source, 0));
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, recipe);
    hash_finish(&hash, input->dataset_id);
    return true;
}

static bool add_problems(const struct problem_options *common, const struct bfs_options *options,
                         struct input **inputs, struct error *error)
{
    static const struct number_list study_sizes = {{4096, 65536, 1000000}, 3};
    if (options->format || options->is_undirected)
        return fail_input(error, "--graph-format and --undirected are for a file: give --graph");
    const struct text_list *problems = &common->problems;
    const struct number_list sizes = problem_sizes(common, &study_sizes);
    for (size_t p = 0; p < problems->count; p++)
        if (!generator_check_size(problems->values[p], (uint64_t)sizes.values[sizes.count - 1],
                                  error)) {
            error_prefix(error, "--size, for %s", problems->values[p]);
            return false;
        }
    for (size_t s = 0; s < sizes.count; s++)
        for (size_t p = 0; p < problems->count; p++)
            if (!add_generated(problems->values[p], sizes.values[s], common->seed, options->source,
                               inputs, error))
                return false;
    return true;
}

static bool build(const struct problem_options *common, const void *own, struct input **inputs,
                  struct error *error)
{
    const struct bfs_options *options = own;
    const bool ok = options->path ? add_file(options, inputs, error)
                                  : add_problems(common, options, inputs, error);
    /* Ends OpenMP's threads, which a forked worker would wait for in vain. */
    omp_pause_resource_all(omp_pause_soft);
    return ok;
}

static bool verify(struct audit *audit, struct error *error)
{
    (void)error;
    const struct solved_graph *solved = audit->task->input->data;
    const int32_t *levels = audit->answer;
    for (uint32_t vertex = 0; vertex < solved->graph.vertex_count; vertex++)
        if (levels[vertex] != solved->levels[vertex]) {
            SET_TEXT(audit->fault, "vertex %" PRIu64 " has level %" PRId32 ", not %" PRId32,
                     graph_number_of(&solved->graph, vertex), levels[vertex],
                     solved->levels[vertex]);
            break;
        }
    return true;
}

static void describe(const void *own, const struct input *inputs, cJSON *description)
{
    const struct bfs_options *options = own;
    json_add_text(description, "graph_file", options->path);
    json_add_text(description, "graph_format", options->format);
    cJSON *graphs = cJSON_AddArrayToObject(description, "graphs");
    for (const struct input *input = inputs; input; input = input->next) {
        const struct solved_graph *solved = input->data;
        const struct graph *graph = &solved->graph;
        cJSON *item = cJSON_CreateObject();
        json_add_text(item, "workload_id", input->tasks->id);
        json_add_text(item, "problem", input->problem);
        cJSON_AddNumberToObject(item, "vertices", graph->vertex_count);
        cJSON_AddNumberToObject(item, "arcs", (double)graph->arc_count);
        cJSON_AddBoolToObject(item, "undirected", graph->is_undirected);
        cJSON_AddNumberToObject(item, "source", (double)graph_number_of(graph, graph->source));
        cJSON_AddNumberToObject(item, "reached", solved->reached);
        cJSON_AddNumberToObject(item, "depth", solved->depth);
        cJSON_AddItemToArray(graphs, item);
    }
}

static void summarize(const cJSON *description, char *title, size_t size)
{
    const char *path = json_text(description, "graph_file");
    if (path)
        message_append(title, size, ", ", "%s", basename(path));
}

static void write_matrix_market(const struct input *input, FILE *file)
{
    graph_write_matrix_market(graph_of(input), file);
}

static void write_rodinia(const struct input *input, FILE *file)
{
    graph_write_rodinia(graph_of(input), file);
}

#define FIELD(name) .offset = offsetof(struct bfs_options, name)

static const struct option_spec file_options[] = {
    {"graph", .kind = OPTION_PATH, FIELD(path), .value_name = "FILE",
     .help = "A graph from Rodinia, Matrix Market, DIMACS or METIS, or an edge list; plain or "
             "gzip; - is standard input.",
     .key = "graph", .excludes = "problem size", .sets_work = true,
     .why_not_both = "--problem and --size are for generated graphs; --graph reads a whole file"},
    {"graph-format", .kind = OPTION_TEXT, FIELD(format), .value_name = "FORMAT",
     .help = "The file's format (default: by its first lines, and then by its name).",
     .key = "graph_format", .choices = graph_format_names},
    {"undirected", .kind = OPTION_FLAG, FIELD(is_undirected),
     .help = "Follow each of the file's arcs both ways.", .key = "undirected"},
    {0},
};

static const struct option_spec search_options[] = {
    {"source", .kind = OPTION_NUMBER, FIELD(source), .value_name = "VERTEX",
     .help = "Start here, by the file's own numbers (default: the file's source, or else its "
             "lowest vertex).",
     .key = "source", .highest = (double)INT64_MAX},
    {0},
};

static const struct term words[] = {
    {"task", "graph"},       {"tasks", "graphs"},
    {"size", "vertices"},    {"size axis", "vertices"},
    {"answers", "levels"},   {"work item", "edge"},
    {"work items", "edges"}, {0},
};

static const char *const examples[] = {
    "swbench run --workload bfs --problem kronecker --size 1048576 --kernel all",
    "swbench generate --workload bfs --problem grid --size 1000000 >grid.mtx",
    NULL,
};

const struct workload bfs_workload = {
    .name = "bfs",
    .title = "Breadth-first search",
    .unit = "GTEPS",
    .unit_meaning = "billions of traversed edges a second",
    .unit_work = 1e9,
    .is_exact = true,
    .problems = graph_problems,
    .words = words,
    .field_names =
        (const struct term[]){{"tally_0", "pulled_levels"}, {"tally_1", "submissions"}, {0}},
    .examples = examples,
    .parts = (const struct part[]){{"graph", "mtx", write_matrix_market},
                                   {"rodinia", "txt", write_rodinia},
                                   {0}},
    .groups = (const struct option_group[]){{"Graph file", file_options, .names_input_files = true},
                                            {"Search", .options = search_options},
                                            {0}},
    .defaults = &(const struct bfs_options){.source = -1},
    .options_size = sizeof(struct bfs_options),
    .build = build,
    .free = free_solved,
    .verify = verify,
    .describe = describe,
    .summarize = summarize,
};
