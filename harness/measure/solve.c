#include "harness/measure/solve.h"

#include "harness/devices/axes.h"
#include "harness/devices/tuning.h"
#include "harness/measure/reproducer.h"
#include "harness/measure/verifier.h"
#include "harness/worker/worker.h"

#define FIELD(name) .offset = offsetof(struct solve_options, name)

const struct option_spec solve_options[] = {
    {"tuning", .kind = OPTION_PATH, FIELD(tuning_path), .value_name = "FILE",
     .help = "Use the kernel and settings that 'swbench tune' found.", .excludes = SETTING_FLAGS,
     .why_not_both = "--tuning chooses the kernel and its settings; give one or the other"},
    {"timeout", .kind = OPTION_REAL, FIELD(timeout_s), .value_name = "SECONDS", .lowest = 0.001,
     .highest = 1e7, .help = "Give up on an answer that takes longer (default: no limit)."},
    {"verbose", 'v', OPTION_FLAG, FIELD(verbose),
     .help = "Say on standard error where and how each answer was computed."},
    {0},
};

struct solving {
    const struct solve_request *request;
    const struct agenda *agenda;
    struct tuning tuning;
    const struct target *target;
    const struct kernel_info *kernel;
    struct verifier verifier;
    struct worker *worker;
};

/* A guess at what the user would choose, as bits from the weightiest down. */
static unsigned preference(const struct solve_options *options, const struct device *device,
                           const struct kernel_info *kernel)
{
    bool takes_given_tunables = true, is_parallel = device->info.is_software;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
        const bool has_tunable = kernel->choices[tunable][0] != 0;
        takes_given_tunables &= has_tunable || !options->tunables[tunable];
        is_parallel |= has_tunable;
    }
    const bool merits[] = {!kernel->unavailable[0], takes_given_tunables,
                           device_is_accelerator(device), is_parallel, !device->info.is_software};
    unsigned bits = 1;
    for (size_t i = 0; i < COUNT_OF(merits); i++)
        bits = bits << 1 | merits[i];
    return bits;
}

static bool choose_target(struct solving *solving, const struct targets *targets,
                          struct error *error)
{
    const struct solve_options *options = solving->request->options;
    unsigned best = 0;
    for (const struct target *target = targets->items; target < targets->items + targets->count;
         target++) {
        const struct kernel_info *kernels[KERNELS_MAX];
        const size_t count = selection_kernels(&options->selection.kernels, target, kernels);
        for (size_t k = 0; k < count; k++) {
            const unsigned candidate = preference(options, target->device, kernels[k]);
            if (candidate > best) {
                best = candidate;
                solving->target = target;
                solving->kernel = kernels[k];
            }
        }
    }
    if (!solving->kernel)
        return fail_input(error, "no selected device has a kernel to run");
    if (solving->kernel->unavailable[0])
        return fail_input(error, "%s cannot run the kernel %s: %s",
                          solving->target->device->info.name, solving->kernel->name,
                          solving->kernel->unavailable);
    return true;
}

static struct settings settings_for(const struct solving *solving, const struct task *task)
{
    const struct solve_options *options = solving->request->options;
    struct settings settings = selection_settings(&options->selection, solving->kernel);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        settings.tunables[tunable] = (int)options->tunables[tunable];
    tuning_apply(&solving->tuning, solving->target, task, &settings);
    return settings;
}

static const char *name_of(const struct task *task)
{
    return task->name ? task->name : task->input->workload->name;
}

static void tell_settings(const struct device *device, const struct task *task,
                          const struct run_result *result)
{
    const struct settings *settings = &result->settings;
    fprintf(stderr, "%s: %s on %s (%s): %.3g s", name_of(task), device->backend->name,
            device->info.name, settings_describe(settings).text, result->wall_s);
    if (task->input->workload->is_exact)
        fprintf(stderr, ", checksum %s", result->hash);
    fputc('\n', stderr);
    if (settings->fallback[0])
        fprintf(stderr, "%s: fallback: %s\n", name_of(task), settings->fallback);
}

static bool check_answer(struct solving *solving, const struct task *task,
                         const struct run_result *result, struct error *error)
{
    const struct input *input = task->input;
    const size_t period = DIVIDE_UP(input->task_count, solving->request->checked_tasks);
    char fault[REASON_SIZE] = "";
    if ((size_t)(task - input->tasks) % period == 0 &&
        !verifier_check(&solving->verifier, task, worker_answer(solving->worker), result->hash,
                        fault, error))
        return false;
    if (!fault[0])
        return true;
    reproducer_print(solving->agenda, &solving->request->options->selection, solving->target, task,
                     &result->settings);
    return fail(error, "wrong %s for %.100s: %s",
                workload_phrase(input->workload, "{answers}").text, name_of(task), fault);
}

static bool solve_task(struct solving *solving, const struct task *task, struct error *error)
{
    const struct solve_request *request = solving->request;
    const struct device *device = solving->target->device;
    const struct settings settings = settings_for(solving, task);
    struct run_result result;
    if (!worker_run(solving->worker, &settings, task, &result, error) ||
        !check_answer(solving, task, &result, error)) {
        error_prefix(error, "%s on %s", device->backend->name, device->info.name);
        return false;
    }
    if (request->options->verbose)
        tell_settings(device, task, &result);
    return request->take(request->context, task, worker_answer(solving->worker), error);
}

static bool solve_tasks(struct solving *solving, const struct input *input, struct error *error)
{
    const struct solve_options *options = solving->request->options;
    const struct worker_setup setup = {solving->target, input, selection_caps(&options->selection),
                                       .timeout_s = options->timeout_s};
    tuning_check_target(&solving->tuning, solving->target);
    bool ok = (solving->worker = worker_create(&setup, error));
    for (size_t i = 0; ok && i < input->task_count && !ferror(stdout); i++)
        ok = solve_task(solving, &input->tasks[i], error);
    worker_destroy(solving->worker);
    return ok;
}

bool solve(const struct agenda *agenda, const struct solve_request *request, struct error *error)
{
    const struct solve_options *options = request->options;
    struct solving solving = {request, agenda, .verifier.work_max = request->checked_work};
    struct targets targets = {0};
    struct selection selection = options->selection;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        selection.given_tunables |= options->tunables[tunable] ? 1U << tunable : 0;
    const bool ok =
        (!options->tuning_path || tuning_read(&solving.tuning, options->tuning_path, error)) &&
        selection_discover(&selection, agenda, DISCOVERY_TIMEOUT_S, &targets, error) &&
        choose_target(&solving, &targets, error) &&
        solve_tasks(&solving, agenda->items->inputs, error);
    verifier_free(&solving.verifier);
    targets_free(&targets);
    tuning_free(&solving.tuning);
    return ok;
}
