#include "harness/sweep/options.h"

#include <string.h>

#include "harness/devices/together.h"
#include "harness/measure/trial.h"
#include "support/basics.h"
#include "support/save.h"

static const double DEFAULT_BUDGET_S = 600, DEFAULT_PRECISION_PERCENT = 1;

/* A preset's budget is sized for the preset's own work. What flags ask for may take this long. */
static const double REQUESTED_WORK_LIMIT_S = 3600;

/* A --timeout meant for runs should not hide devices that are slow to list. */
static const double LISTING_TIMEOUT_MIN_S = 2;

static const char *const energy_names[] = {
    [ENERGY_NONE] = "none", [ENERGY_BEST] = "best", [ENERGY_ALL] = "all", NULL};

#define FIELD(name) .offset = offsetof(struct sweep_options, name)

const struct option_spec timeout_options[] = {
    {"timeout", .kind = OPTION_REAL, FIELD(timeout_s), .value_name = "SECONDS",
     .help = "Stop a run or a device's set-up that takes longer (default: 120 s plus 20 times "
             "what is expected).",
     .key = "timeout_s", .lowest = 0.001, .highest = 1e7},
    {0},
};

const struct option_spec measurement_options[] = {
    {"repeats", .kind = OPTION_NUMBER, FIELD(repeats), .value_name = "N",
     .help = "Timed runs of each configuration (default: until --precision is reached).",
     .key = "repeats", .sets_work = true, .lowest = 1, .highest = SAMPLES_MAX},
    {"precision", .kind = OPTION_REAL, FIELD(precision_percent), .value_name = "PERCENT",
     .help = "Repeat until the median's 95% interval is within this of it (default: the preset's, "
             "or 1).",
     .key = "precision", .lowest = 0.01, .highest = 100},
    {"budget", .kind = OPTION_REAL, FIELD(budget_s), .value_name = "SECONDS",
     .help = "Time for each workload on each device of each backend; what would overrun it is "
             "skipped (default: "
             "the preset's).",
     .key = "budget_s", .lowest = 0.001, .highest = 1e7},
    {"counters", .kind = OPTION_TEXT_LIST, FIELD(counters), .value_name = "EVENTS",
     .help = "PAPI events to count in one more run, or none (default: cycles, instructions, "
             "cache and branch misses).",
     .key = "counters"},
    {"energy", .kind = OPTION_TEXT, FIELD(energy), .value_name = "WHICH",
     .help = "Settings whose power to measure, at a second each (default: each task's best).",
     .key = "energy", .choices = energy_names},
    {"tuning", .kind = OPTION_PATH, FIELD(tuning_path), .value_name = "FILE",
     .help = "Use the kernels and settings that 'swbench tune' found.", .excludes = SETTING_FLAGS,
     .why_not_both = "--tuning chooses the kernel and its settings; leave out --kernel, "
                     "--work-group, --lanes, --rows, --threads and --groups"},
    {"interleave-all", .kind = OPTION_FLAG, FIELD(interleave_all), .key = "interleave_all"},
    {"verbose", 'v', OPTION_FLAG, FIELD(verbose),
     .help = "Say on standard error how each configuration ran, and why it fell back if it did."},
    {0},
};

const struct option_group sweep_option_groups[] = {{.options = selection_options, FIELD(selection)},
                                                   {.options = axis_options, FIELD(axes)},
                                                   {.options = measurement_options},
                                                   {.options = timeout_options},
                                                   {0}};

static bool sets_work(const struct given_flags *flags)
{
    for (size_t i = 0; i < flags->count; i++)
        if (flags->specs[i]->sets_work)
            return true;
    return false;
}

static bool resolve_counters(struct text_list *names, struct method *method, struct error *error)
{
    const char *only = names->count == 1 ? names->values[0] : "";
    method->counters = strcasecmp(only, "none") == 0 ? NULL : names;
    if (strcasecmp(only, "default") == 0)
        names->count = 0;
    return counters_check_names(names->values, names->count, error);
}

static enum energy_scope energy_named(const char *name)
{
    for (enum energy_scope scope = 0; name && energy_names[scope]; scope++)
        if (strcmp(name, energy_names[scope]) == 0)
            return scope;
    return ENERGY_BEST;
}

static double positive_or(double value, double otherwise)
{
    return value > 0 ? value : otherwise;
}

static struct method choose_method(const struct sweep_options *options,
                                   const struct sweep_options *given,
                                   const struct given_flags *flags)
{
    const bool adapts = given->precision_percent > 0;
    const double budget_s =
        positive_or(given->budget_s, positive_or(options->budget_s, DEFAULT_BUDGET_S));
    const bool is_lenient = given->budget_s == 0 && sets_work(flags);
    return (struct method){
        .repeats = adapts ? given->repeats : options->repeats,
        .precision = positive_or(options->precision_percent, DEFAULT_PRECISION_PERCENT) / 100,
        .budget_s = budget_s,
        .limit_s = is_lenient ? MAX(budget_s, REQUESTED_WORK_LIMIT_S) : budget_s,
        .timeout_s = options->timeout_s,
        .interleave_all = options->interleave_all,
        .energy = energy_named(options->energy),
        .is_verbose = options->verbose,
    };
}

bool sweep_setup_resolve(struct sweep_setup *setup, const struct sweep_options *given,
                         const struct workload_flags *workload_flags,
                         const struct given_flags *flags, struct error *error)
{
    memset(setup, 0, sizeof *setup);
    struct sweep_options *options = &setup->options;
    *options = *given;
    options->selection.backends_are_optional = given->selection.backends.count == 0;
    options->selection.given_tunables = axes_given(&given->axes);
    if (!agenda_resolve(&setup->agenda, workload_flags, flags,
                        &(struct preset_target){sweep_option_groups, options, KEYS_ALL}, error))
        return false;
    setup->method = choose_method(options, given, flags);
    return axes_check(&options->axes, error) &&
           resolve_counters(&options->counters, &setup->method, error) &&
           (!given->tuning_path || tuning_read(&setup->tuning, given->tuning_path, error));
}

bool sweep_setup_check_output(const struct sweep_setup *setup, const char *path,
                              struct error *error)
{
    if (agenda_reads(&setup->agenda, path) || is_same_file(path, setup->options.tuning_path))
        return fail_input(error, "%s is one of the inputs; choose another output", path);
    return true;
}

bool sweep_setup_load(struct sweep_setup *setup, struct error *error)
{
    const double timeout_s = setup->method.timeout_s;
    const double listing_s =
        timeout_s > 0 ? MAX(timeout_s, LISTING_TIMEOUT_MIN_S) : DISCOVERY_TIMEOUT_S;
    if (!selection_discover(&setup->options.selection, &setup->agenda,
                            MIN(listing_s, DISCOVERY_TIMEOUT_S), &setup->targets, error) ||
        !agenda_build(&setup->agenda, error))
        return false;

    const struct inventory *inventory = &setup->targets.inventory;
    for (size_t i = 0; i < inventory->absence_count; i++)
        if (!inventory->absences[i].is_foreign)
            fprintf(stderr, "swbench: %s: %s\n", inventory->absences[i].backend->name,
                    inventory->absences[i].reason);
    for (size_t i = 0; i < setup->targets.count; i++)
        tuning_check_target(&setup->tuning, &setup->targets.items[i]);
    return together_gather(&setup->targets, &setup->options.selection, &setup->tuning, error);
}

struct plan_inputs sweep_setup_inputs(const struct sweep_setup *setup)
{
    return (struct plan_inputs){
        .agenda = &setup->agenda,
        .targets = &setup->targets,
        .selection = &setup->options.selection,
        .axes = &setup->options.axes,
        .tuning = &setup->tuning,
        .method = setup->method,
    };
}

void sweep_setup_free(struct sweep_setup *setup)
{
    targets_free(&setup->targets);
    tuning_free(&setup->tuning);
    agenda_free(&setup->agenda);
}
