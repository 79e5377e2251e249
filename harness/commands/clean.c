#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/cli/command.h"
#include "harness/devices/axes.h"
#include "harness/measure/solve.h"
#include "support/save.h"
#include "workloads/clean/products.h"

/* Of the first peak. Below it, a residual that rises again is only rounding. */
static const double NEGLIGIBLE_SHARE = 1e-4;

struct command_options {
    struct solve_options solve;
    const char *folder;
    bool force;
};

struct path {
    char text[PATH_MAX + 32];
};

static struct path path_of(const struct command_options *options, enum product product)
{
    struct path path;
    SET_TEXT(path.text, "%s/%s", options->folder, product_names[product]);
    return path;
}

static bool check_outputs(const struct command_options *options, const struct agenda *agenda,
                          struct error *error)
{
    for (enum product product = 0; product < PRODUCT_COUNT; product++) {
        const struct path path = path_of(options, product);
        if (agenda_reads(agenda, path.text))
            return fail_input(error, "%s is an input; name another folder with -o", path.text);
        if (access(path.text, F_OK) != 0) {
            if (errno != ENOENT)
                return save_fail(path.text, error);
        } else if (!options->force) {
            return fail_input(error, "%s exists; --force replaces it", path.text);
        } else if (!save_check_regular(path.text, error)) {
            return false;
        }
    }
    return true;
}

/* Before the work, so that none is lost. `*is_new` tells whether the folder had to be made. */
static bool open_folder(const struct command_options *options, const struct agenda *agenda,
                        bool *is_new, struct error *error)
{
    if (!save_check_folder(options->folder, error) || !check_outputs(options, agenda, error))
        return false;
    *is_new = mkdir(options->folder, ACCESSPERMS) == 0;
    return *is_new || (errno == EEXIST && access(options->folder, W_OK | X_OK) == 0) ||
           save_fail(options->folder, error);
}

/* All or none: what was written before a failure is taken away again. */
static bool save_all(const struct command_options *options, const struct products *products,
                     struct error *error)
{
    enum product saved = 0;
    while (saved < PRODUCT_COUNT &&
           product_save(products, saved, path_of(options, saved).text, error))
        saved++;
    for (enum product product = 0; product < saved; product++)
        if (saved == PRODUCT_COUNT)
            fprintf(stderr, "Wrote %s\n", path_of(options, product).text);
        else
            unlink(path_of(options, product).text);
    return saved == PRODUCT_COUNT;
}

static bool write_images(const struct command_options *options,
                         const struct observation *observation, const struct solution *solution,
                         struct error *error)
{
    struct products products;
    const bool ok = products_make(&products, observation, solution, error) &&
                    save_all(options, &products, error);
    if (ok)
        products_print_beam(&products, stderr);
    products_free(&products);
    return ok;
}

/* Fails if the run was stopped for diverging, and warns if it was on its way there. */
static bool tell_ending(const struct deconvolution *problem, const struct solution *solution,
                        struct error *error)
{
    const struct image residual = solution_residual(problem, solution);
    const float last = fabsf(image_peak(&residual, problem->window).value);
    double flux = 0, lowest = last;
    uint32_t lowest_after = solution->count;
    for (uint32_t i = 0; i < solution->count; i++) {
        const double peak = fabsf(solution->components[i].flux) / problem->gain;
        flux += solution->components[i].flux;
        lowest_after = peak < lowest ? i : lowest_after;
        lowest = fmin(peak, lowest);
    }
    if (last > divergence_limit(problem))
        return fail(error,
                    "CLEAN diverges: the peak has grown from %g to %g in %u iterations, and was "
                    "lowest after %u; check the PSF, or lower --gain or --iterations",
                    problem->first_peak, last, solution->count, lowest_after);
    fprintf(stderr, "%u components with a flux of %g; the residual's peak is %g%s\n",
            solution->count, flux, last,
            problem->threshold > 0 && last > problem->threshold
                ? ", above the threshold: --iterations ran out"
                : "");
    if (last > 2 * lowest && last > NEGLIGIBLE_SHARE * problem->first_peak)
        fprintf(stderr,
                "warning: CLEAN is diverging: the peak was down to %g after %u iterations\n",
                lowest, lowest_after);
    return true;
}

static bool take_solution(const void *context, const struct task *task, const void *answer,
                          struct error *error)
{
    const struct command_options *options = context;
    const struct observation *observation = task->input->data;
    const struct solution *solution = answer;
    if (!tell_ending(&observation->problem, solution, error) ||
        (options->folder && !write_images(options, observation, solution, error)))
        return false;
    printf("x\ty\tflux\n");
    for (const struct component *taken = solution->components;
         taken < solution->components + solution->count; taken++)
        printf("%u\t%u\t%.9g\n", taken->at.x, taken->at.y, taken->flux);
    return true;
}

static void warn_of_other_scale(const struct observation *observation)
{
    const struct fits_header *dirty = &observation->dirty_header, *psf = &observation->psf_header;
    const double own = hypot(dirty->scale.matrix[0][0], dirty->scale.matrix[1][0]);
    const double other = hypot(psf->scale.matrix[0][0], psf->scale.matrix[1][0]);
    if (dirty->has_scale && psf->has_scale && fabs(other / own - 1) > 0.01)
        fprintf(stderr,
                "warning: the PSF's pixels are %g arcsec wide and the image's %g; it is used as it "
                "is\n",
                3600 * other, 3600 * own);
}

/* The default preset's images would pass for the user's own. */
static bool build_from_files(struct agenda *agenda, const struct given_flags *given,
                             struct error *error)
{
    const bool may_have_files = flag_is_given(given, "dirty") || flag_is_given(given, "preset");
    if (may_have_files && !agenda_build(agenda, error))
        return false;
    if (!may_have_files || agenda->items->inputs->problem)
        return fail_input(error, "clean needs --dirty FILE and --psf FILE");
    warn_of_other_scale(agenda->items->inputs->data);
    return true;
}

static bool run_clean(const struct invocation *invocation, struct error *error)
{
    const struct command_options *options = invocation->options;
    const struct solve_request request = {&options->solve, .checked_tasks = 1,
                                          .take = take_solution, .context = options};
    struct agenda agenda;
    bool made_folder = false;
    const bool ok =
        agenda_resolve(&agenda, &invocation->workloads, &invocation->given, NULL, error) &&
        build_from_files(&agenda, &invocation->given, error) &&
        (!options->folder || open_folder(options, &agenda, &made_folder, error)) &&
        solve(&agenda, &request, error);
    if (!ok && made_folder)
        rmdir(options->folder);
    agenda_free(&agenda);
    return ok;
}

#define FIELD(name) .offset = offsetof(struct command_options, name)

static const struct option_spec output_options[] = {
    {"output", 'o', OPTION_PATH, FIELD(folder), .value_name = "DIR",
     .help = "Also write model.fits, residual.fits and restored.fits into this folder."},
    {"force", .kind = OPTION_FLAG, FIELD(force), .help = "Replace files that exist."},
    {0},
};

const struct command clean_command = {
    .name = "clean",
    .position = 44,
    .summary = "Deconvolve a radio image with Hogbom's CLEAN",
    .description =
        "Prints the components as TSV with the columns x, y and flux, one row for each iteration. "
        "Pixels count from 0, and x runs along the first axis. The restored image uses the beam in "
        "the header, or else one fitted to the PSF.\n"
        "It runs on one of the selected devices: a GPU if there is one, and otherwise the CPU. The "
        "answer is checked in double precision. A wrong one, or a run that diverges, ends with "
        "exit "
        "status 1 and writes nothing.",
    .examples =
        (const char *const[]){
            "swbench clean --dirty dirty.fits --psf psf.fits -o cleaned >components.tsv",
            "swbench clean --dirty d.fits.gz --psf p.fits --mask m.fits --threshold 0.002 "
            "--iterations 50000",
            NULL},
    .groups =
        (const struct option_group[]){
            {"Output", .options = output_options},
            {"Device", selection_options, FIELD(solve.selection)},
            {"Settings", tunable_options, FIELD(solve.tunables)},
            {"Running", solve_options, FIELD(solve)},
            {0},
        },
    .workload = &clean_workload,
    .options_size = sizeof(struct command_options),
    .run = run_clean,
};
