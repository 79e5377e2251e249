#include <inttypes.h>

#include "harness/cli/command.h"
#include "harness/devices/axes.h"
#include "harness/measure/solve.h"
#include "workloads/bfs/workload.h"

static bool print_levels(const void *context, const struct task *task, const void *answer,
                         struct error *error)
{
    (void)context, (void)error;
    const struct graph *graph = graph_of(task->input);
    const int32_t *levels = answer;
    printf("vertex\tlevel\n");
    for (uint32_t vertex = 0; vertex < graph->vertex_count && !ferror(stdout); vertex++)
        printf("%" PRIu64 "\t%" PRId32 "\n", graph_number_of(graph, vertex), levels[vertex]);
    return true;
}

static bool check_graph_is_named(const struct bfs_options *options, struct error *error)
{
    return options->path ||
           fail_input(error, "bfs needs --graph FILE; 'swbench generate --workload bfs' makes one");
}

static bool run_bfs(const struct invocation *invocation, struct error *error)
{
    const struct solve_request request = {invocation->options, .checked_tasks = 1,
                                          .take = print_levels};
    struct agenda agenda = {0};
    const bool ok =
        agenda_resolve(&agenda, &invocation->workloads, &invocation->given, NULL, error) &&
        check_graph_is_named(agenda.items->options, error) && agenda_build(&agenda, error) &&
        solve(&agenda, &request, error);
    agenda_free(&agenda);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct solve_options, name)

const struct command bfs_command = {
    .name = "bfs",
    .position = 44,
    .summary = "Print each vertex's distance from a source",
    .description =
        "Searches a graph breadth first, and prints TSV with the columns vertex and level, in "
        "rising order of the file's own vertex numbers. A vertex that cannot be reached has level "
        "-1. Weights are ignored.\n"
        "The search runs on one of the selected devices: a GPU if there is one, and otherwise the "
        "CPU. Every level is checked against a plain search, and a wrong one ends the command with "
        "exit status 1.",
    .examples =
        (const char *const[]){"swbench bfs --graph roads.gr.gz --source 17",
                              "swbench bfs --graph friends.csv --undirected --backend vulkan -v",
                              NULL},
    .groups =
        (const struct option_group[]){
            {"Device", selection_options, FIELD(selection)},
            {"Settings", tunable_options, FIELD(tunables)},
            {"Running", .options = solve_options},
            {0},
        },
    .workload = &bfs_workload,
    .options_size = sizeof(struct solve_options),
    .run = run_bfs,
};
