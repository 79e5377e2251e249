#include "harness/analysis/study/input.h"

#include <stdlib.h>
#include <string.h>

#include "harness/results/shards.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

enum {
    DATASETS_SHOWN_BY_DEFAULT = 4
};

const struct option_spec study_option_specs[] = {
    {.name = "device",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct study_options, devices),
     .value_name = "LIST",
     .help = "The devices to show and to measure portability over: cpu, gpu, part of a name, "
             "vendor or host name, an id, a result file or label, or FILE:PART (default: all)."},
    {.name = "backend",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct study_options, backends),
     .value_name = "LIST",
     .help = "The backends to show (default: all)."},
    {.name = "kernel",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct study_options, kernels),
     .value_name = "LIST",
     .help = "The kernels to show, by name or as auto (default: all)."},
    {.name = "workload",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct study_options, workloads),
     .value_name = "LIST",
     .help = "What to show: workloads' names, all, or datasets' numbers (default: the first four "
             "datasets of each workload; export takes all)."},
    {0},
};

const struct option_spec study_device_specs[] = {
    {.name = "name-device",
     .kind = OPTION_PATH_LIST,
     .offset = offsetof(struct study_options, names),
     .value_name = "WHICH=NAME",
     .help = "Make these results one device of this name, apart from all others."},
    {.name = "join",
     .kind = OPTION_PATH_LIST,
     .offset = offsetof(struct study_options, joins),
     .value_name = "WHICH",
     .help = "Count these devices as one."},
    {.name = "split",
     .kind = OPTION_PATH_LIST,
     .offset = offsetof(struct study_options, splits),
     .value_name = "WHICH",
     .help = "Count each run on these devices as a device of its own."},
    {0},
};

static const char *name_of(const struct dataset *dataset)
{
    return dataset->tasks[0]->workload ? dataset->tasks[0]->workload : workloads[0]->name;
}

static void show(struct study_input *input, const struct dataset *dataset)
{
    for (size_t i = 0; i < input->shown_count; i++)
        if (input->shown[i] == dataset)
            return;
    if (input->shown_count < COUNT_OF(input->shown))
        input->shown[input->shown_count++] = dataset;
}

static bool show_wanted(struct study_input *input, const char *word, struct error *error)
{
    const struct study *study = &input->study;
    char *end, names[512] = "all";
    const long number = strtol(word, &end, 10);
    bool is_found = false;
    for (const struct dataset *dataset = study->datasets;
         dataset < study->datasets + study->dataset_count; dataset++) {
        if (*end ? !strcasecmp(word, name_of(dataset)) || !strcasecmp(word, "all")
                 : number == dataset->number) {
            show(input, dataset);
            is_found = true;
        }
        if (dataset == study->datasets || strcmp(name_of(dataset - 1), name_of(dataset)) != 0)
            message_append(names, sizeof names, ", ", "%s", name_of(dataset));
    }
    if (is_found)
        return true;
    return *end ? fail_input(error, "--workload: '%.100s' is not a number, or one of %s", word,
                             names)
                : fail_input(error, "--workload %.100s: the last in these results is %zu", word,
                             study->dataset_count);
}

static void show_first_of_each_workload(struct study_input *input)
{
    const struct dataset *datasets = input->study.datasets;
    input->shown_count = 0;
    input->shows_all = false;
    for (size_t i = 0; i < input->study.dataset_count; i++)
        if (i < DATASETS_SHOWN_BY_DEFAULT ||
            datasets[i - DATASETS_SHOWN_BY_DEFAULT].workload != datasets[i].workload)
            show(input, &datasets[i]);
}

bool study_input_read_all(struct study_input *input, char *const *paths, size_t path_count,
                          const struct study_options *options, struct error *error)
{
    *input = (struct study_input){0};
    if (!results_read_all(&input->results, paths, path_count, NULL, error) ||
        !(input->gaps = shards_describe_gaps(&input->results, error)) ||
        !study_build(&input->study, &input->results, options, error))
        return false;
    input->shows_all = options->workloads.count == 0;
    for (size_t i = 0; input->shows_all && i < input->study.dataset_count; i++)
        show(input, &input->study.datasets[i]);
    for (size_t i = 0; i < options->workloads.count; i++)
        if (!show_wanted(input, options->workloads.values[i], error))
            return false;
    return true;
}

bool study_input_read(struct study_input *input, char *const *paths, size_t path_count,
                      const struct study_options *options, struct error *error)
{
    if (!study_input_read_all(input, paths, path_count, options, error))
        return false;
    if (input->results.record_count == 0)
        return fail_input(error, "%s%s no records", paths[0],
                          path_count > 1 ? " and the other files hold" : " holds");
    if (options->workloads.count == 0)
        show_first_of_each_workload(input);
    return true;
}

static bool is_shown(const struct study_input *input, const struct entry *entry)
{
    for (size_t i = 0; i < input->shown_count; i++)
        if (input->shown[i]->platforms->entries->dataset == entry->dataset)
            return true;
    return input->shows_all;
}

bool study_input_shows(const struct study_input *input, const struct dataset *dataset)
{
    return is_shown(input, dataset->platforms->entries);
}

bool study_input_view(const struct study_input *input, struct results *view, struct error *error)
{
    const struct results *all = &input->results;
    const struct study *study = &input->study;
    *view = (struct results){.runs = all->runs, .run_count = all->run_count};
    if (!(view->records = allocate(all->record_count, sizeof *view->records, error)))
        return false;
    for (size_t i = 0; i < study->entry_count + study->replacement_count; i++) {
        const struct entry *entry = i < study->entry_count
                                        ? &study->entries[i]
                                        : &study->replacements[i - study->entry_count].old;
        if (is_shown(input, entry))
            view->records[entry->record - all->records] = *entry->record;
    }
    for (size_t i = 0; i < all->record_count; i++)
        if (view->records[i].run)
            view->records[view->record_count++] = view->records[i];
    return true;
}

void study_input_free(struct study_input *input)
{
    study_free(&input->study);
    free(input->gaps);
    results_free(&input->results);
}
