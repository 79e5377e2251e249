#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "harness/cli/command.h"
#include "harness/devices/axes.h"
#include "harness/measure/solve.h"
#include "support/memory.h"
#include "support/save.h"
#include "workloads/md/system_file.h"
#include "workloads/md/workload.h"

struct command_options {
    struct solve_options solve;
    const char *path;
    bool force;
};

/* Before the work, so that none is lost. */
static bool check_output(const struct command_options *options, const struct agenda *agenda,
                         struct error *error)
{
    const char *path = options->path;
    if (is_standard_output(path))
        return fail_input(error, "the table goes to standard output; name a file with -o");
    if (agenda_reads(agenda, path) || is_same_file(path, options->solve.tuning_path))
        return fail_input(error, "%s is an input; name another file with -o", path);
    if (!save_check_regular(path, error))
        return false;
    if (access(path, F_OK) == 0)
        return options->force || fail_input(error, "%s exists; --force replaces it", path);
    char folder[PATH_MAX];
    SET_TEXT(folder, "%s", path);
    return access(dirname(folder), W_OK | X_OK) == 0 || save_fail(path, error);
}

static bool print_trajectory(FILE *out, const void *context, struct error *error)
{
    const struct outcome *outcome = context;
    const struct simulation *simulation = outcome->simulation;
    struct system frame = simulation->start;
    frame.places = allocate(frame.count, sizeof(triple), error);
    frame.velocities = frame.places ? allocate(frame.count, sizeof(triple), error) : NULL;
    const bool ok = frame.velocities;
    for (uint32_t row = 0; ok && row < row_count(simulation) && !ferror(out); row++) {
        for (uint32_t i = 0; i < frame.count; i++) {
            outcome_place(outcome, frame_start(simulation, row) + i, frame.places[i]);
            outcome_vector(outcome, frame_start(simulation, row) + i, frame.velocities[i]);
        }
        const uint32_t step = step_of_row(simulation, row);
        char remark[128];
        SET_TEXT(remark, "step=%u Time=%#.10g energy=%#.15g", step, step * simulation->timestep,
                 outcome->rows[row].potential);
        system_print_xyz(out, &frame, remark);
    }
    free(frame.places);
    free(frame.velocities);
    return ok;
}

static bool take_outcome(const void *context, const struct task *task, const void *answer,
                         struct error *error)
{
    const struct command_options *options = context;
    const struct outcome outcome = outcome_of(simulation_of(task->input), answer);
    const int digits = outcome.simulation->is_double ? 13 : 9;
    printf("step\ttemperature\tpotential\tkinetic\ttotal\tpressure\n");
    for (uint32_t row = 0; row < row_count(outcome.simulation) && !ferror(stdout); row++) {
        const struct thermo thermo = outcome_thermo(&outcome, row);
        printf("%u\t%.*g\t%.*g\t%.*g\t%.*g\t%.*g\n", thermo.step, digits, thermo.temperature,
               digits, thermo.potential, digits, thermo.kinetic, digits, thermo.total, digits,
               thermo.pressure);
    }
    if (!options->path)
        return true;
    if (!save(options->path, (struct content){print_trajectory, &outcome}, error))
        return false;
    fprintf(stderr, "Wrote %s\n", options->path);
    return true;
}

/* A benchmark has many systems, and this command one. The default preset's are not the user's. */
static bool narrow_to_one(struct agenda_item *item, const struct given_flags *given,
                          struct error *error)
{
    const struct md_options *options = item->options;
    struct problem_options *common = &item->common;
    if (!flag_is_given(given, "preset"))
        common->sizes.count = 0;
    if (common->problems.count == 0 && !options->cutoff)
        common->problems = (struct text_list){{"lists"}, 1};
    return options->path ||
           (common->sizes.count <= 1 && options->temperatures.count <= 1 &&
            (common->problems.count <= 1 || options->cutoff)) ||
           fail_input(error, "md takes one temperature, size and problem; 'swbench run --workload "
                             "md' takes several");
}

static void tell_of_input(const struct agenda_item *item)
{
    const struct md_options *options = item->options;
    const struct experiment *experiment = item->inputs->data;
    if (experiment->simulation.start.frames > 1)
        fprintf(stderr, "Starting from the last of %zu frames\n",
                experiment->simulation.start.frames);
    if (!experiment->has_drawn && options->temperatures.count > 0 && !options->thermostat_every)
        fprintf(stderr, "warning: the file has velocities, so --temperature needs --thermostat to "
                        "have any effect\n");
}

static bool run_md(const struct invocation *invocation, struct error *error)
{
    const struct command_options *options = invocation->options;
    const struct solve_request request = {&options->solve, .checked_tasks = 1, .take = take_outcome,
                                          .context = options};
    struct agenda agenda = {0};
    bool ok = agenda_resolve(&agenda, &invocation->workloads, &invocation->given, NULL, error) &&
              narrow_to_one(agenda.items, &invocation->given, error) &&
              (!options->path || check_output(options, &agenda, error));
    if (ok)
        ((struct md_options *)agenda.items->options)->keeps_frames = options->path;
    ok = ok && agenda_build(&agenda, error);
    if (ok)
        tell_of_input(agenda.items);
    ok = ok && solve(&agenda, &request, error);
    agenda_free(&agenda);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct command_options, name)

static const struct option_spec output_options[] = {
    {"output", 'o', OPTION_PATH, FIELD(path), .value_name = "FILE",
     .help = "Also write the trajectory as extended XYZ, with a frame for each row."},
    {"force", .kind = OPTION_FLAG, FIELD(force), .help = "Replace that file if it exists."},
    {0},
};

const struct command md_command = {
    .name = "md",
    .position = 44,
    .summary = "Simulate Lennard-Jones particles",
    .description =
        "Prints TSV with the columns step, temperature, potential, kinetic, total and pressure, "
        "from step 0 on. Energies are for one particle, in reduced units, as LAMMPS's lj/cut gives "
        "them. Without --input it melts a crystal of 4,000 particles.\n"
        "It runs on one of the selected devices: a GPU if there is one, and otherwise the CPU. The "
        "first steps and the last forces are checked in double precision. A wrong answer, or a run "
        "that blows up, ends with exit status 1 and writes nothing.",
    .examples =
        (const char *const[]){
            "swbench md --input melt.data --steps 10000 --thermo 100 -o trajectory.xyz",
            "swbench md --input melt.data --temperature 0.9 --thermostat 50 --steps 2000 --float "
            "64",
            NULL},
    .groups =
        (const struct option_group[]){
            {"Output", .options = output_options},
            {"Device", selection_options, FIELD(solve.selection)},
            {"Settings", tunable_options, FIELD(solve.tunables)},
            {"Running", solve_options, FIELD(solve)},
            {0},
        },
    .workload = &md_workload,
    .options_size = sizeof(struct command_options),
    .run = run_md,
};
