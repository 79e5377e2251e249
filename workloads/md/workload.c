#include "workloads/md/workload.h"

#include <stdlib.h>

#include "support/hash.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/random.h"
#include "workloads/md/boltzmann.h"
#include "workloads/md/system_file.h"

enum {
    USUAL_PARTICLES = 4000,
    ALL_PAIRS_UNASKED_MAX = 16384,
    FORECAST_STEPS_MIN = 8, /* with lists: about as long as one lasts */
};

static const double TEMPERATURE_MAX = 1e6, CUTOFF_MIN = 0.5;
static const char ALL_PAIRS[] = "all-pairs", LISTS[] = "lists";

static void free_experiment(void *data)
{
    struct experiment *experiment = data;
    if (!experiment->is_view)
        system_free(&experiment->simulation.start);
    free(experiment);
}

static struct input *add_input(struct input **inputs, const struct simulation *simulation,
                               bool is_view, struct error *error)
{
    struct experiment *experiment = allocate(1, sizeof *experiment, error);
    if (!experiment)
        return NULL;
    experiment->simulation = *simulation;
    experiment->is_view = is_view;
    return input_add(inputs, &md_workload, experiment, 1, error);
}

/* A run of no steps still finds the forces once. */
static void measure_task(struct input *input)
{
    const struct simulation *simulation = simulation_of(input);
    input->answer_words = outcome_bytes(simulation) / sizeof(uint32_t);
    input->tasks->size = simulation->start.count;
    input->tasks->work = (uint64_t)simulation->start.count * MAX(simulation->steps, 1);
    input->tasks->condition = simulation->temperature;
}

/* The sizes and temperatures of one generated problem are one dataset, and a file is its own. */
static void identify(struct input *input)
{
    const struct simulation *simulation = simulation_of(input);
    const struct system *start = &simulation->start;
    char recipe[256];
    SET_TEXT(recipe, "md %a %a %u %u %u %u %d", simulation->cutoff, simulation->timestep,
             simulation->steps, simulation->seed, simulation->thermostat_every,
             simulation->row_every, simulation->is_double);
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, recipe);
    hash_finish(&hash, input->dataset_id);
    hash_bytes(&hash, start->box, sizeof start->box);
    hash_bytes(&hash, start->places, start->count * sizeof(triple));
    hash_bytes(&hash, start->velocities, start->count * sizeof(triple));
    if (simulation->thermostat_every)
        hash_bytes(&hash, &simulation->temperature, sizeof simulation->temperature);
    hash_finish(&hash, input->tasks->id);
    if (!input->problem)
        hash_finish(&hash, input->dataset_id);
}

static bool finish_input(struct input *input, struct error *error)
{
    struct experiment *experiment = input->data;
    struct simulation *simulation = &experiment->simulation;
    struct system *start = &simulation->start;
    if ((experiment->has_drawn = !start->velocities)) {
        if (!(start->velocities = allocate(start->count, sizeof(triple), error)))
            return false;
        boltzmann_draw(start->velocities, start->count, simulation->seed, 0,
                       simulation->temperature);
    }
    if (!simulation_prepare(simulation, error))
        return false;
    measure_task(input);
    identify(input);
    return true;
}

static bool read_real(const char *flag, const char *text, double lowest, double highest,
                      double *value, struct error *error)
{
    char *end;
    *value = strtod(text, &end);
    return (end != text && !*end && *value >= lowest && *value <= highest) ||
           fail_input(error, "--%s: '%.100s' is not a number from %g to %g", flag, text, lowest,
                      highest);
}

static bool read_temperature(const struct md_options *options, size_t index, double *temperature,
                             struct error *error)
{
    *temperature = USUAL_TEMPERATURE;
    return options->temperatures.count == 0 ||
           read_real("temperature", options->temperatures.values[index], 0, TEMPERATURE_MAX,
                     temperature, error);
}

/* All but the start, at the first temperature. */
static bool read_options(const struct md_options *options, long seed, struct simulation *simulation,
                         struct error *error)
{
    *simulation = (struct simulation){
        .cutoff = USUAL_CUTOFF,
        .timestep = options->timestep,
        .steps = (uint32_t)options->steps,
        .seed = (uint32_t)random_next(&(struct random){(uint64_t)seed}),
        .thermostat_every = (uint32_t)options->thermostat_every,
        .row_every = (uint32_t)(options->row_every ? options->row_every : MAX(options->steps, 1)),
        .is_double = options->float_bits == 64,
        .keeps_frames = options->keeps_frames,
    };
    if (options->float_bits != 32 && options->float_bits != 64)
        return fail_input(error, "--float: %ld is neither 32 nor 64", options->float_bits);
    if (options->cutoff && strcasecmp(options->cutoff, "none") == 0)
        simulation->cutoff = INFINITY;
    else if (options->cutoff &&
             !read_real("cutoff", options->cutoff, CUTOFF_MIN, 1e6, &simulation->cutoff, error))
        return false;
    return read_temperature(options, 0, &simulation->temperature, error);
}

static bool add_file(struct input **inputs, const struct md_options *options,
                     const struct simulation *settings, struct error *error)
{
    if (options->temperatures.count > 1)
        return fail_input(error, "--input takes one --temperature");
    struct input *input = add_input(inputs, settings, false, error);
    if (!input)
        return false;
    struct simulation *simulation = &((struct experiment *)input->data)->simulation;
    if (!system_read(&simulation->start, options->path, error))
        return false;
    if (!options->cutoff && simulation->start.cutoff != 0)
        simulation->cutoff = simulation->start.cutoff;
    if ((simulation->cutoff >= CUTOFF_MIN ||
         fail_input(error, "the cut-off in Pair Coeffs is under %g", CUTOFF_MIN)) &&
        finish_input(input, error))
        return true;
    error_prefix(error, "%s", options->path);
    return false;
}

/* One for each temperature. */
static bool add_crystals(struct input **inputs, const struct md_options *options,
                         struct simulation settings, long size, struct error *error)
{
    for (size_t i = 0; i < MAX(options->temperatures.count, 1); i++) {
        struct input *input = read_temperature(options, i, &settings.temperature, error)
                                  ? add_input(inputs, &settings, false, error)
                                  : NULL;
        if (!input)
            return false;
        struct experiment *experiment = input->data;
        input->problem = has_cutoff(&settings) ? LISTS : ALL_PAIRS;
        SET_TEXT(experiment->task_name, "temperature %g", settings.temperature);
        input->tasks->name = options->temperatures.count > 1 ? experiment->task_name : NULL;
        if (!system_make_crystal(&experiment->simulation.start, (uint32_t)size, error) ||
            !finish_input(input, error)) {
            error_prefix(error, "%ld particles", size);
            return false;
        }
    }
    return true;
}

static bool add_problems(struct input **inputs, const struct problem_options *common,
                         const struct md_options *options, struct simulation settings,
                         struct error *error)
{
    const bool has_lists = text_list_has(&common->problems, LISTS) && has_cutoff(&settings);
    const bool has_all_pairs =
        text_list_has(&common->problems, ALL_PAIRS) && !(options->cutoff && has_cutoff(&settings));
    if (!has_lists && !has_all_pairs)
        return fail_input(error, "--cutoff %s contradicts --problem %s", options->cutoff,
                          common->problems.values[0]);
    const struct number_list sizes =
        problem_sizes(common, &(struct number_list){{USUAL_PARTICLES}, 1});
    if (!system_check_count(sizes.values[0], error) ||
        !system_check_count(sizes.values[sizes.count - 1], error))
        return false;

    struct simulation uncut = settings;
    uncut.cutoff = INFINITY;
    for (const long *size = sizes.values; size < sizes.values + sizes.count; size++) {
        /* Of both problems, a size gets those that it suits. */
        const bool is_small = crystal_shortest_edge((uint32_t)*size) < 2 * settings.cutoff;
        const bool is_large = *size > ALL_PAIRS_UNASKED_MAX;
        if ((has_all_pairs && !(has_lists && is_large) &&
             !add_crystals(inputs, options, uncut, *size, error)) ||
            (has_lists && !(has_all_pairs && is_small) &&
             !add_crystals(inputs, options, settings, *size, error)))
            return false;
    }
    return true;
}

static bool build(const struct problem_options *common, const void *given, struct input **inputs,
                  struct error *error)
{
    const struct md_options *options = given;
    struct simulation settings;
    return read_options(options, common->seed, &settings, error) &&
           (options->path ? add_file(inputs, options, &settings, error)
                          : add_problems(inputs, common, options, settings, error));
}

/* The same particles, for fewer steps. */
static bool shrink(const struct task *task, double work, struct input **inputs, struct error *error)
{
    struct simulation part = *simulation_of(task->input);
    const double steps =
        fmax(work / part.start.count, has_cutoff(&part) ? FORECAST_STEPS_MIN : part.early_step);
    if (steps >= part.steps)
        return true;
    part.steps = (uint32_t)steps;
    part.early_step = MIN(part.early_step, part.steps);
    struct input *input = add_input(inputs, &part, true, error);
    if (input)
        measure_task(input);
    return input;
}

static void describe(const void *given, const struct input *inputs, cJSON *description)
{
    (void)inputs;
    const struct md_options *options = given;
    char temperatures[256] = "";
    for (size_t i = 0; i < options->temperatures.count; i++)
        message_append(temperatures, sizeof temperatures, ", ", "%s",
                       options->temperatures.values[i]);
    json_add_text(description, "input_file", options->path);
    json_add_text(description, "cutoff", options->cutoff);
    json_add_text(description, "temperature", temperatures[0] ? temperatures : NULL);
    cJSON_AddNumberToObject(description, "steps", (double)options->steps);
    cJSON_AddNumberToObject(description, "timestep", options->timestep);
    cJSON_AddNumberToObject(description, "thermostat", (double)options->thermostat_every);
    cJSON_AddNumberToObject(description, "thermo", (double)options->row_every);
    cJSON_AddNumberToObject(description, "float", (double)options->float_bits);
}

static void summarize(const cJSON *description, char *title, size_t size)
{
    if (json_number(description, "float") > 0)
        message_append(title, size, ", ", "%.0f steps in %s precision",
                       json_number(description, "steps"),
                       json_number(description, "float") == 64 ? "double" : "single");
    static const char *const texts[] = {"cutoff", "temperature"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        const char *text = cJSON_GetStringValue(json_member(description, texts[i]));
        if (text)
            message_append(title, size, ", ", "%s %.60s", texts[i], text);
    }
    if (json_number(description, "thermostat") > 0)
        message_append(title, size, ", ", "thermostat every %.0f",
                       json_number(description, "thermostat"));
}

static void write_xyz(const struct input *input, FILE *file)
{
    system_print_xyz(file, &simulation_of(input)->start, "step=0");
}

static void write_lammps(const struct input *input, FILE *file)
{
    system_print_lammps(file, &simulation_of(input)->start);
}

#define FIELD(name) .offset = offsetof(struct md_options, name)

static const struct option_spec file_options[] = {
    {"input", .kind = OPTION_PATH, FIELD(path), .value_name = "FILE",
     .help = "The start: a LAMMPS data file or extended XYZ, plain or gzip (default: a crystal).",
     .key = "input", .excludes = "size problem", .sets_work = true,
     .why_not_both = "--size and --problem are for generated crystals; --input takes a file's "
                     "particles, and --cutoff none all their pairs"},
    {0},
};

static const struct option_spec run_options[] = {
    {"steps", .kind = OPTION_NUMBER, FIELD(steps), .value_name = "N",
     .help = "How many steps to take (default: 100).", .key = "steps", .highest = STEPS_MAX,
     .sets_work = true},
    {"timestep", .kind = OPTION_REAL, FIELD(timestep), .value_name = "T",
     .help = "The length of a step, in reduced units (default: 0.005).", .key = "timestep",
     .lowest = 1e-9, .highest = 1000},
    {"cutoff", .kind = OPTION_TEXT, FIELD(cutoff), .value_name = "R",
     .help = "Ignore pairs this far apart, which is at most half the box; none takes all pairs "
             "(default: a data file's, or 2.5).",
     .key = "cutoff"},
    {"temperature", .kind = OPTION_TEXT_LIST, FIELD(temperatures), .value_name = "LIST",
     .help = "Of the thermostat, and of a start that has no velocities. A benchmark takes several "
             "(default: 1.44).",
     .key = "temperature"},
    {"thermostat", .kind = OPTION_NUMBER, FIELD(thermostat_every), .value_name = "EVERY",
     .help = "Redraw all velocities after every so many steps (default: 0, never).",
     .key = "thermostat", .highest = STEPS_MAX},
    {"thermo", .kind = OPTION_NUMBER, FIELD(row_every), .value_name = "EVERY",
     .help = "Report after every so many steps (default: 0, only the first and the last).",
     .key = "thermo", .highest = STEPS_MAX},
    {"float", .kind = OPTION_NUMBER, FIELD(float_bits), .value_name = "BITS",
     .help = "The precision: 32 or 64 (default: 32).", .key = "float"},
    {0},
};

static const struct term words[] = {
    {"task", "system"},
    {"tasks", "systems"},
    {"size", "particle count"},
    {"size of a task", "particle count"},
    {"size axis", "particles"},
    {"condition", "temperature"},
    {"answers", "trajectories"},
    {"work item", "particle-step"},
    {"work items", "particle-steps"},
    {"dataset", "particles"},
    {0},
};

static const struct term field_names[] = {
    {"tally_0", "forces_s"},
    {"tally_1", "lists_s"},
    {"tally_2", "integration_s"},
    {"tally_3", "list_builds"},
    {"condition", "start_temperature"},
    {0},
};

static const char *const examples[] = {
    "swbench run --workload md --problem lists --size 108000 --temperature 0.5,1.44,3",
    "swbench generate --workload md --problem lists --size 32000 --part lammps >melt.data",
    NULL,
};

const struct workload md_workload = {
    .name = "md",
    .title = "Lennard-Jones molecular dynamics",
    .unit = "Msteps/s",
    .unit_meaning = "millions of particle-steps a second",
    .unit_work = 1e6,
    .problems = (const char *const[]){ALL_PAIRS, LISTS, NULL},
    .words = words,
    .field_names = field_names,
    .phases = (const char *const[]){"Forces", "Lists", "Integration", NULL},
    .examples = examples,
    .parts = (const struct part[]){{"particles", "xyz", write_xyz},
                                   {"lammps", "data", write_lammps},
                                   {0}},
    .groups = (const struct option_group[]){{"Particles", file_options, .names_input_files = true},
                                            {"Dynamics", .options = run_options},
                                            {0}},
    .defaults =
        &(const struct md_options){.timestep = USUAL_TIMESTEP, .steps = 100, .float_bits = 32},
    .options_size = sizeof(struct md_options),
    .build = build,
    .free = free_experiment,
    .verify = md_verify,
    .shrink = shrink,
    .describe = describe,
    .summarize = summarize,
};
