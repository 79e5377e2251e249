#include "harness/cli/command.h"
#include "harness/present/text/survey.h"

struct devices_options {
    struct text_list backends, counters;
    bool json;
};

static bool run_devices(const struct invocation *invocation, struct error *error)
{
    const struct devices_options *options = invocation->options;
    struct survey survey;
    bool ok = survey_take(&survey, &options->backends, &options->counters, error);
    if (ok && options->json)
        ok = survey_print_json(&survey, error);
    else if (ok)
        survey_print(&survey);
    survey_free(&survey);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct devices_options, name)

static const struct option_spec devices_options[] = {
    {"json", .kind = OPTION_FLAG, FIELD(json), .help = "Print JSON, for scripts."},
    {"backend", .kind = OPTION_TEXT_LIST, FIELD(backends), .value_name = "NAMES",
     .help = "Backends to list (default: all)."},
    {"counters", .kind = OPTION_TEXT_LIST, FIELD(counters), .value_name = "EVENTS",
     .help = "PAPI events to try (default: those that 'run' counts)."},
    {0},
};

const struct command devices_command = {
    .name = "devices",
    .position = 10,
    .summary = "List backends, devices, kernels and counters",
    .description = "Lists each backend's devices with their limits, kernels and tunables, and the "
                   "counters and energy sensors that work here. Whatever is unavailable, or was "
                   "left out of this build, is listed with the reason.\n"
                   "The number in front of a device is what --device takes.",
    .examples = (const char *const[]){"swbench devices", "swbench devices --backend vulkan --json",
                                      "swbench devices --counters PAPI_L2_TCM", NULL},
    .groups = (const struct option_group[]){{"Options", .options = devices_options}, {0}},
    .options_size = sizeof(struct devices_options),
    .run = run_devices,
};
