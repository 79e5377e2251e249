#include "harness/analysis/study/input.h"

#include <stdlib.h>
#include <string.h>

#include "harness/results/shards.h"
#include "support/basics.h"
#include "support/message.h"

enum {
    DATASETS_SHOWN_BY_DEFAULT = 4
};

const struct option_spec study_option_specs[] = {
    {.name = "device",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct study_options, devices),
     .value_name = "LIST",
     .help = "The devices to show and to measure portability over: cpu, gpu, or part of a name, "
             "vendor or host name (default: all)."},
    {.name = "workload",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct study_options, workloads),
     .value_name = "LIST",
     .help =
         "The workloads to show, by name, as all, or by the numbers that their different inputs "
         "are given (default: the first four of each name)."},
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

static bool choose_datasets(struct study_input *input, const struct text_list *words,
                            struct error *error)
{
    const struct dataset *datasets = input->study.datasets;
    for (size_t i = 0; words->count == 0 && i < input->study.dataset_count; i++)
        if (i < DATASETS_SHOWN_BY_DEFAULT ||
            datasets[i - DATASETS_SHOWN_BY_DEFAULT].workload != datasets[i].workload)
            show(input, &datasets[i]);
    for (size_t i = 0; i < words->count; i++)
        if (!show_wanted(input, words->values[i], error))
            return false;
    return true;
}

bool study_input_read(struct study_input *input, char *const *paths, size_t path_count,
                      const struct study_options *options, struct error *error)
{
    *input = (struct study_input){0};
    if (!results_read_all(&input->results, paths, path_count, NULL, error))
        return false;
    if (input->results.record_count == 0)
        return fail_input(error, "%s%s no records", paths[0],
                          path_count > 1 ? " and the other files hold" : " holds");
    input->gaps = shards_describe_gaps(&input->results, error);
    return input->gaps &&
           study_build(&input->study, &input->results, options->devices.values,
                       options->devices.count, error) &&
           choose_datasets(input, &options->workloads, error);
}

void study_input_free(struct study_input *input)
{
    study_free(&input->study);
    free(input->gaps);
    results_free(&input->results);
}
