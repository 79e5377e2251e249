#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "harness/cli/command.h"
#include "harness/present/text/history.h"
#include "support/memory.h"
#include "support/save.h"

struct history_options {
    struct plot_output figure;
    const char *order_path;
    double threshold_percent;
};

struct paths {
    char **items;
    size_t count, capacity;
};

/* Takes `path`, which is NULL if making it failed. */
static bool add_path(struct paths *paths, char *path, struct error *error)
{
    if (!path || !reserve(&paths->items, &paths->capacity, paths->count + 1, sizeof path, error)) {
        free(path);
        return false;
    }
    paths->items[paths->count++] = path;
    return true;
}

static int is_result_file(const struct dirent *entry)
{
    return fnmatch("*.json?(.gz)", entry->d_name, FNM_EXTMATCH | FNM_PERIOD | FNM_CASEFOLD) == 0;
}

static bool add_folder_or_file(struct paths *paths, const char *path, struct error *error)
{
    struct dirent **entries;
    const int count = scandir(path, &entries, is_result_file, versionsort);
    if (count < 0)
        return errno == ENOTDIR ? add_path(paths, allocate_text(error, "%s", path), error)
                                : fail_input(error, "%s: %s", path, strerror(errno));
    bool added = count > 0 || fail_input(error, "%s holds no .json file", path);
    for (int i = 0; i < count; i++) {
        added = added &&
                add_path(paths, allocate_text(error, "%s/%s", path, entries[i]->d_name), error);
        free(entries[i]);
    }
    free(entries);
    return added;
}

static bool read_results(struct results *results, const struct invocation *invocation,
                         struct error *error)
{
    struct paths paths = {0};
    bool read = true;
    for (int i = 0; read && i < invocation->operand_count; i++)
        read = add_folder_or_file(&paths, invocation->operands[i], error);
    read = read && results_read_all(results, paths.items, paths.count, NULL, error);
    for (size_t i = 0; i < paths.count; i++)
        free(paths.items[i]);
    free(paths.items);
    return read;
}

/* Standard output holds the findings, so the figure's path goes to standard error. */
static bool draw(const struct history *history, const struct plot_output *output,
                 struct error *error)
{
    if (!history_draw(history, output, error))
        return false;
    fflush(stdout);
    plot_print_path(stderr, "history", output);
    return true;
}

static bool run_history(const struct invocation *invocation, struct error *error)
{
    const struct history_options *options = invocation->options;
    struct results results = {0};
    struct history history = {0};
    bool done = (!options->figure.folder || save_check_folder(options->figure.folder, error)) &&
                read_results(&results, invocation, error) &&
                history_build(&history, &results, options->order_path,
                              options->threshold_percent / 100, error);
    if (done)
        history_print(stdout, &history);
    done = done && (!options->figure.folder || draw(&history, &options->figure, error));
    history_free(&history);
    results_free(&results);
    return done;
}

static const struct option_spec options[] = {
    {.name = "output",
     .letter = 'o',
     .kind = OPTION_PATH,
     .offset = offsetof(struct history_options, figure.folder),
     .value_name = "DIR",
     .help = "Also plot speed by commit, as DIR/history.svg."},
    {.name = "format",
     .kind = OPTION_TEXT,
     .offset = offsetof(struct history_options, figure.format),
     .value_name = "FORMAT",
     .help = "Draw the figure in this format (default svg).",
     .choices = plot_formats},
    {.name = "keep-data",
     .kind = OPTION_FLAG,
     .offset = offsetof(struct history_options, figure.keep_data),
     .help = "Leave the figure's gnuplot script and data beside it."},
    {.name = "order",
     .kind = OPTION_PATH,
     .offset = offsetof(struct history_options, order_path),
     .value_name = "FILE",
     .help = "Take only the commits that FILE lists, oldest first (default: all, by the time of "
             "their first run)."},
    {.name = "threshold",
     .kind = OPTION_REAL,
     .offset = offsetof(struct history_options, threshold_percent),
     .value_name = "PERCENT",
     .help = "Count changes in speed larger than this (default 5).",
     .highest = 100},
    {0},
};

const struct command history_command = {
    .name = "history",
    .position = 90,
    .summary = "Find the commits at which speed changed",
    .operands = "DIR|FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .description =
        "Follows each configuration through the result files of many commits, and names "
        "the commits at which a change began that stands out from the noise and lasted "
        "three commits or more. A run's --revision, if it has one, stands for its commit.",
    .examples = (const char *const[]){"swbench history nightly -o figures",
                                      "swbench history nightly --order <(git rev-list --reverse "
                                      "main)",
                                      NULL},
    .groups = (const struct option_group[]){{"Options", .options = options}, {0}},
    .defaults = &(const struct history_options){.figure.format = "svg", .threshold_percent = 5},
    .options_size = sizeof(struct history_options),
    .run = run_history,
};
