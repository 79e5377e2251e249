#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "harness/cli/command.h"
#include "harness/sweep/options.h"
#include "support/interrupt.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/save.h"

struct kernels_options {
    struct sweep_options sweep;
    const char *folder, *task_id;
    bool checks;
};

struct job {
    const struct kernels_options *options;
    struct sweep_setup setup;
    struct plan plan;
    struct verifier verifier;
    size_t selected, written, failed;
};

/* One name always means the same programs, so writing to a folder again mixes nothing up. */
static void name_folder(const struct job *job, const struct configuration *configuration,
                        char path[PATH_MAX])
{
    const struct device *device = configuration->target->device;
    const struct settings *request = &configuration->request;
    snprintf(path, PATH_MAX, "%s/%s%d-%s", job->options->folder, device->backend->name,
             device->number, request->kernel);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        if (request->tunables[tunable])
            message_append(path, PATH_MAX, "-", "%s%d", tunable_infos[tunable].key,
                           request->tunables[tunable]);
    message_append(path, PATH_MAX, "-", "%s", configuration->task->id);
}

static bool attempt(const struct job *job, struct trial *trial, struct error *error)
{
    struct worker *worker = trial->runner->worker;
    struct error cause;
    if (job->options->checks)
        return trial_rehearse(trial, error);
    if (!worker_configure(worker, &trial->request, trial->task, &cause))
        trial_end(trial, worker_facts(worker).failure, "%s", cause.message);
    return interrupt_check(error);
}

static void tell(struct job *job, const struct trial *trial, const char *path)
{
    const struct device *device = trial->runner->target->device;
    const bool is_ok = trial->status == STATUS_OK;
    job->written += is_ok;
    job->failed += !is_ok && trial->status != STATUS_UNSUPPORTED;
    printf("%s: %s on %s, %s: %s%s%s\n", path, device->backend->name, device->info.name,
           task_phrase(trial->task).text,
           is_ok && !job->options->checks ? "written" : status_name(trial->status),
           is_ok ? "" : ": ", trial->reason);
    fflush(stdout);
}

/* Each has a worker of its own, so that its folder gets every program, from the first on. */
static bool write_programs(struct job *job, const struct configuration *configuration,
                           struct error *error)
{
    const struct task *task = configuration->task;
    char path[PATH_MAX];
    name_folder(job, configuration, path);
    if (!save_folder(path, error))
        return false;

    struct worker_setup setup =
        plan_worker_setup(&job->plan.inputs, configuration->target, task->input);
    setup.dump_folder = path;
    setup.counters = NULL;
    struct runner runner = {configuration->target, task->input, worker_create(&setup, error),
                            &job->verifier, .timeout_s = job->setup.method.timeout_s};
    struct trial trial = {&runner, task, .request = configuration->request};
    const bool ok = runner.worker && attempt(job, &trial, error);
    if (ok)
        tell(job, &trial, path);
    worker_destroy(runner.worker);
    return ok;
}

static bool is_selected(const struct job *job, const struct configuration *configuration)
{
    const struct target *target = configuration->target;
    const char *task_id = job->options->task_id;
    return target->device->backend->dump_programs &&
           !target_kernel(target, configuration->request.kernel)->unavailable[0] &&
           (!task_id || strcmp(task_id, configuration->task->id) == 0);
}

static bool write_all(struct job *job, struct error *error)
{
    for (size_t i = 0; i < job->plan.count; i++)
        if (is_selected(job, &job->plan.configurations[i])) {
            job->selected++;
            if (!write_programs(job, &job->plan.configurations[i], error))
                return false;
        }
    if (job->selected == 0)
        return fail_input(
            error,
            "nothing that is selected has programs: only the available kernels of GPU APIs do%s",
            job->options->task_id ? ", and --task must be one of these inputs'" : "");
    return (job->failed == 0 && job->written > 0) ||
           fail(error, "%zu of %zu configurations failed", job->failed ?: job->selected,
                job->selected);
}

static bool make_plan(struct job *job, const struct invocation *invocation, struct error *error)
{
    const struct kernels_options *options = job->options;
    if (!options->folder)
        return fail_input(error, "kernels needs a folder to write to: give it with -o");
    if (!save_check_folder(options->folder, error) ||
        !sweep_setup_resolve(&job->setup, &options->sweep, &invocation->workloads,
                             &invocation->given, error))
        return false;
    job->setup.options.selection.takes_stand_ins = !options->checks;
    if (!sweep_setup_load(&job->setup, error))
        return false;
    const struct plan_inputs inputs = sweep_setup_inputs(&job->setup);
    return plan_build(&job->plan, &inputs, error);
}

static bool run(const struct invocation *invocation, struct error *error)
{
    struct job *job = allocate(1, sizeof *job, error);
    if (!job)
        return false;
    job->options = invocation->options;
    const bool ok = make_plan(job, invocation, error) && write_all(job, error);
    verifier_free(&job->verifier);
    plan_free(&job->plan);
    sweep_setup_free(&job->setup);
    free(job);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct kernels_options, name)

static const struct option_spec output_options[] = {
    {"output", 'o', OPTION_PATH, FIELD(folder), .value_name = "DIR",
     .help = "Where each configuration gets a folder."},
    {"task", .kind = OPTION_TEXT, FIELD(task_id), .value_name = "ID",
     .help = "Take only the task whose records have this workload_id."},
    {"check", .kind = OPTION_FLAG, FIELD(checks),
     .help = "Also run each configuration once, and verify its answer."},
    {0},
};

const struct command kernels_command = {
    .name = "kernels",
    .position = 75,
    .summary = "Write the GPU programs as their drivers get them",
    .description =
        "Writes the programs of each configuration that 'run' would measure with the same flags: "
        "source or SPIR-V, and beside each a text file with its options, constants and "
        "dispatches.\n"
        "For webgpu it also writes WGSL, once 'make web-kit' has fetched the translator. If cuda, "
        "hip, sycl or webgpu is named and has no device, its programs are written for typical "
        "GPUs.",
    .examples =
        (const char *const[]){
            "swbench kernels --backend vulkan --work-group auto -o programs",
            "swbench kernels --backend cuda,hip --kernel all --size 567 -o programs", NULL},
    .groups =
        (const struct option_group[]){{"Output", .options = output_options},
                                      {"Selection", selection_options, FIELD(sweep.selection)},
                                      {AXES_TITLE, axis_options, FIELD(sweep.axes)},
                                      {"Failing devices", timeout_options, FIELD(sweep)},
                                      {0}},
    .takes = TAKES_ANY_WORKLOAD,
    .options_size = sizeof(struct kernels_options),
    .run = run,
};
