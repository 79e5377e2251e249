/* One job: builds an input, loads it and measures its tasks. An engine serves once, and so frees
 * nothing. */
#include <stdlib.h>
#include <string.h>

#include "support/memory.h"
#include "web/engine/engine.h"

EXPORT(allocate) void *engine_allocate(size_t bytes);
EXPORT(run)
void engine_run(char *text, uint32_t work_group, uint32_t local_bytes, double buffer_bytes,
                double tick_s);

void *engine_allocate(size_t bytes)
{
    return calloc(bytes, 1);
}

/* Its id is a hash of the input, so this proves that the input is the one that swbench builds. */
static const struct task *find_task(const struct input *inputs, const char *id, struct error *error)
{
    for (const struct input *input = inputs; input; input = input->next)
        for (size_t i = 0; i < input->task_count; i++)
            if (strcmp(input->tasks[i].id, id) == 0)
                return &input->tasks[i];
    error_set(error, ERROR_FAILED, "the page has generated another input than swbench did");
    return NULL;
}

static bool load(struct loaded *loaded, const struct input *input, struct error *error)
{
    loaded->solver = solver_find(input->workload, FAMILY_GPU);
    if (!loaded->solver)
        return fail(error, "the engine has no solver for %s", input->workload->name);
    const double start_s = now_s();
    if (!(loaded->state = loaded->solver->load(loaded->compute, input, error)))
        return false;
    browser_finish(loaded->compute);
    loaded->load_s = now_s() - start_s;
    loaded->answer = allocate(input->answer_words + input->spare_words, sizeof(uint32_t), error);
    return loaded->answer;
}

static bool run_job(struct request *request, struct loaded *loaded, struct error *error)
{
    struct input *inputs = NULL;
    note_stage(request->tasks->id, "generating the input");
    if (!request->workload->build(&request->common, request->options, &inputs, error))
        return false;
    for (size_t i = 0; i < request->task_count; i++) {
        const struct wanted_task *wanted = &request->tasks[i];
        const struct task *task = find_task(inputs, wanted->id, error);
        if (!task || (i == 0 && !load(loaded, task->input, error)) ||
            !time_task(loaded, task, wanted->checksum, error))
            return false;
    }
    return true;
}

/* Finishes each task of the request. The limits are the device's, and `tick_s` is the clock's. */
void engine_run(char *text, uint32_t work_group, uint32_t local_bytes, double buffer_bytes,
                double tick_s)
{
    static struct request request;
    struct loaded loaded = {.tick_s = tick_s};
    struct error error;
    if (request_read(&request, text, &error) &&
        (loaded.compute = browser_open(work_group, local_bytes, buffer_bytes, &error)) &&
        run_job(&request, &loaded, &error))
        return;
    /* No id stands for all that are left. */
    finish_task("", error.kind == ERROR_FAILED ? "error" : "unsupported", error.message);
}
