/* Other machines' rates for the page's tasks. */
#include <string.h>

#include "harness/present/web/web.h"
#include "harness/results/results.h"
#include "support/web_kit.h"

/* One entry for each device and backend, which is its best. */
static void offer(cJSON *published, const struct record *record)
{
    char name[512];
    SET_TEXT(name, "%s, %s", record->device.name, record->backend);
    cJSON *entry = published->child;
    while (entry && strcmp(json_text(entry, "name"), name) != 0)
        entry = entry->next;
    if (entry && json_number(entry, "rate") >= record->rate.median)
        return;
    cJSON_Delete(cJSON_DetachItemViaPointer(published, entry));
    entry = cJSON_CreateObject();
    json_add_text(entry, "name", name);
    json_add_text(entry, "kernel", or_empty(record->kernel));
    cJSON_AddNumberToObject(entry, "rate", record->rate.median);
    cJSON_AddItemToArray(published, entry);
}

static void add_to_task(const cJSON *task, const struct results *results)
{
    for (const struct record *record = results->records;
         record < results->records + results->record_count; record++)
        if (record->status == STATUS_OK && strcmp(record->workload_id, json_text(task, "id")) == 0)
            offer(json_member(task, "published"), record);
}

static bool add_files(const cJSON *data, char *const *paths, size_t count, struct error *error)
{
    struct results results = {0};
    const bool ok = results_read_all(&results, paths, count, NULL, error);
    for (const cJSON *job = json_member(data, "jobs")->child; ok && job; job = job->next)
        for (const cJSON *task = json_member(job, "tasks")->child; task; task = task->next)
            add_to_task(task, &results);
    results_free(&results);
    return ok;
}

bool web_add_published(cJSON *data, char *const *paths, size_t count, struct error *error)
{
    char path[PATH_MAX];
    if (count > 0)
        return add_files(data, paths, count, error);
    return web_kit_find("published.json.gz", path, error) &&
           add_files(data, (char *const[]){path}, 1, error);
}
