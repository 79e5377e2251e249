/* What the page can run, and all of its result file that does not depend on the visitor. */
#include <stdlib.h>
#include <string.h>

#include "harness/measure/solve.h"
#include "harness/present/web/web.h"
#include "harness/probes/provenance.h"
#include "harness/results/results.h"
#include "support/display.h"
#include "support/message.h"

static cJSON *blank_record(const struct task *task, struct error *error)
{
    const struct input *input = task->input;
    struct results blanks = {0};
    const struct record *blank = results_add_record(&blanks, error);
    if (!blank)
        return NULL;
    struct record record = *blank; /* it only borrows its texts */
    record.workload = (char *)input->workload->name;
    record.problem = (char *)input->problem;
    record.workload_id = (char *)task->id;
    record.task_name = (char *)task->name;
    record.size = task->size;
    record.work = task->work;
    record.condition = task->condition;
    record.dataset_id = (char *)input->dataset_id;
    record.dataset_size = input->dataset_size;
    record.unit = (char *)input->workload->unit;
    record.backend = (char *)web_backend()->name;
    record.is_gpu_api = true;
    record.status = STATUS_SKIPPED;
    cJSON *object = record_to_json(&record);
    results_free(&blanks);
    if (!object)
        error_set(error, ERROR_FAILED, "out of memory");
    return object;
}

static bool add_task(cJSON *tasks, const struct task *task, struct error *error)
{
    cJSON *entry = cJSON_CreateObject(), *record = blank_record(task, error);
    cJSON_AddItemToArray(tasks, entry);
    json_add_text(entry, "id", task->id);
    const struct input *input = task->input;
    struct phrase title = task_phrase(task);
    if (input->dataset_size)
        message_append(title.text, sizeof title.text, ", ", "%s %s",
                       display_count((double)input->dataset_size).text,
                       workload_phrase(input->workload, "{data items}").text);
    else if (task->name)
        message_append(title.text, sizeof title.text, ", ", "%s", task->name);
    json_add_text(entry, "title", title.text);
    cJSON_AddArrayToObject(entry, "published");
    return record && cJSON_AddItemToObject(entry, "record", record);
}

static bool take_checksum(const void *tasks, const struct task *task, const void *answer,
                          struct error *error)
{
    (void)error;
    char checksum[HASH_TEXT_SIZE];
    answer_hash(task->input, answer, checksum);
    json_add_text(cJSON_GetArrayItem(tasks, (int)(task - task->input->tasks)), "checksum",
                  checksum);
    return true;
}

/* Where a verifier only samples an answer, `run` has the other backends' checksums to go by. The
 * page has no other backend, so it gets one from this machine's CPU. */
static bool add_checksums(cJSON *tasks, const struct agenda *agenda, const struct agenda_item *item,
                          struct input *input, struct error *error)
{
    struct agenda alone = *agenda;
    alone.count = 1;
    alone.items[0] = *item;
    alone.items[0].inputs = input;
    struct solve_options options = {
        .selection = {.devices = {{"cpu"}, 1}, .backends_are_optional = true}};
    struct text_list *names = &options.selection.backends;
    for (const struct backend *const *backend = backends; *backend; backend++)
        if (strcmp((*backend)->family, FAMILY_GPU) != 0)
            names->values[names->count++] = (*backend)->name;
    const struct solve_request request = {&options, input->task_count, .take = take_checksum,
                                          .context = tasks};
    return solve(&alone, &request, error);
}

static bool add_job(cJSON *jobs, const struct agenda *agenda, const struct agenda_item *item,
                    struct input *input, struct error *error)
{
    const struct workload *workload = item->workload;
    char *recipe = web_recipe(item, input, error);
    if (!recipe)
        return false;
    cJSON *job = cJSON_CreateObject();
    cJSON_AddItemToArray(jobs, job);
    json_add_text(job, "title", workload->title);
    json_add_text(job, "unit", workload->unit);
    json_add_text(job, "unit_meaning", workload->unit_meaning);
    json_add_text(job, "recipe", recipe);
    free(recipe);
    cJSON *names = cJSON_AddObjectToObject(job, "field_names");
    for (const struct term *term = workload->field_names; term && term->general; term++)
        json_add_text(names, term->general, term->own);

    cJSON *tasks = cJSON_AddArrayToObject(job, "tasks");
    for (size_t i = 0; i < input->task_count; i++)
        if (!add_task(tasks, &input->tasks[i], error))
            return false;
    return !workload->verify_words || add_checksums(tasks, agenda, item, input, error);
}

bool web_add_jobs(cJSON *data, const struct agenda *agenda, char *const *words, struct error *error)
{
    cJSON *build = provenance_build(error);
    if (!build)
        return false;
    cJSON *run = cJSON_AddObjectToObject(data, "run"),
          *command = cJSON_AddArrayToObject(run, "command");
    cJSON_AddItemToObject(run, "build", build);
    for (char *const *word = words; *word; word++)
        cJSON_AddItemToArray(command, cJSON_CreateString(*word));
    agenda_describe(agenda, run);
    json_add_text(data, "default_workload", workloads[0]->name);

    cJSON *jobs = cJSON_AddArrayToObject(data, "jobs");
    for (const struct agenda_item *item = agenda->items; item < agenda->items + agenda->count;
         item++)
        for (struct input *input = item->inputs; input; input = input->next)
            if (!add_job(jobs, agenda, item, input, error))
                return false;
    return true;
}
