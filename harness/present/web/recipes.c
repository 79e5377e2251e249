/* Spells a workload's options as web/engine/request.c reads them. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "harness/present/web/web.h"
#include "support/text_stream.h"

static const void *field_of(const void *options, const struct option_group *group,
                            const struct option_spec *option)
{
    return (const char *)options + group->offset + option->offset;
}

static bool names_file(const struct option_spec *option, const void *field)
{
    if (option->kind == OPTION_PATH_LIST)
        return ((const struct text_list *)field)->count > 0;
    const char *path = option_is_path(option) ? *(const char *const *)field : NULL;
    return path && (option->kind == OPTION_PATH || access(path, F_OK) == 0);
}

bool web_check_options(const struct agenda *agenda, struct error *error)
{
    for (const struct agenda_item *item = agenda->items; item < agenda->items + agenda->count;
         item++) {
        if (item->common.seed > INT32_MAX)
            return fail_input(error, "--seed: a page takes none above %d", INT32_MAX);
        for (const struct option_group *group = item->workload->groups; group && group->options;
             group++)
            for (const struct option_spec *option = group->options; option->name; option++)
                if (names_file(option, field_of(item->options, group, option)))
                    return fail_input(error,
                                      "--%s names a file, and a page can only generate its inputs",
                                      option->name);
    }
    return true;
}

static void print_numbers(FILE *out, const char *name, const struct number_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        fprintf(out, "%s %ld\n", name, list->values[i]);
}

/* Nothing, if it has its default. Each item of a list gets a line. */
static void print_option(FILE *out, const struct option_spec *option, const void *field,
                         const void *usual)
{
    const struct text_list *texts = field;
    switch (option->kind) {
    case OPTION_FLAG:
        if (*(const bool *)field)
            fprintf(out, "%s true\n", option->name);
        break;
    case OPTION_NUMBER:
        if (*(const long *)field != (usual ? *(const long *)usual : 0))
            fprintf(out, "%s %ld\n", option->name, *(const long *)field);
        break;
    case OPTION_REAL:
        if (memcmp(field, usual ? usual : &(double){0}, sizeof(double)) != 0)
            fprintf(out, "%s %.17g\n", option->name, *(const double *)field);
        break;
    case OPTION_NUMBER_LIST:
        print_numbers(out, option->name, field);
        break;
    case OPTION_TEXT_LIST:
    case OPTION_PATH_LIST:
        for (size_t i = 0; i < texts->count; i++)
            fprintf(out, "%s %s\n", option->name, texts->values[i]);
        break;
    default:
        if (*(const char *const *)field)
            fprintf(out, "%s %s\n", option->name, *(const char *const *)field);
    }
}

/* A workload may round the size that it is asked for. */
static long size_behind(const struct task *task, const struct number_list *asked)
{
    const long size = (long)task->size;
    long nearest = asked->count ? asked->values[0] : size;
    for (size_t i = 1; i < asked->count; i++)
        if (labs(asked->values[i] - size) < labs(nearest - size))
            nearest = asked->values[i];
    return nearest;
}

char *web_recipe(const struct agenda_item *item, const struct input *input, struct error *error)
{
    const struct workload *workload = item->workload;
    struct text_stream recipe;
    if (!text_stream_open(&recipe, error))
        return NULL;
    FILE *out = recipe.file;
    fprintf(out, "workload %s\nseed %ld\n", workload->name, item->common.seed);
    if (input->problem)
        fprintf(out, "problem %s\n", input->problem);
    if (input->task_count == 1)
        fprintf(out, "size %ld\n", size_behind(input->tasks, &item->common.sizes));
    else
        print_numbers(out, "size", &item->common.sizes);
    for (const struct option_group *group = workload->groups; group && group->options; group++)
        for (const struct option_spec *option = group->options; option->name; option++)
            print_option(out, option, field_of(item->options, group, option),
                         workload->defaults ? field_of(workload->defaults, group, option) : NULL);
    return text_stream_finish(&recipe, error);
}
