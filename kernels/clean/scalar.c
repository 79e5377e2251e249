/* The baseline: plain C on one thread, with no vectors. */
#include <stdlib.h>
#include <string.h>

#include "kernels/clean/solvers.h"
#include "support/memory.h"

struct scalar {
    bool is_naive;
    struct peak row_peaks[];
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    (void)device;
    kernel_add(kernels, "portable", "plain C, one thread; searches only the rows that changed");
    kernel_add(kernels, "naive", "plain C, one thread; searches the whole image, then subtracts");
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    const size_t rows = deconvolution_of(input)->dirty.height;
    return allocate(1, sizeof(struct scalar) + rows * sizeof(struct peak), error);
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)task;
    struct scalar *scalar = state;
    memset(settings->tunables, 0, sizeof settings->tunables);
    settings->isa[0] = '\0';
    return settings_choose_form(settings, &scalar->is_naive, error);
}

static struct peak row_peak(const struct deconvolution *problem, const struct image *residual,
                            uint32_t y)
{
    const size_t start = image_index(residual, (struct point){0, y});
    const struct image row = {residual->width, 1, residual->pixels + start};
    struct peak peak = image_peak(&row, problem->window ? problem->window + start : NULL);
    peak.at.y = y;
    return peak;
}

static struct peak first_of_largest(const struct peak *peaks, size_t count)
{
    struct peak best = peaks[0];
    for (size_t i = 1; i < count; i++)
        if (fabsf(peaks[i].value) > fabsf(best.value))
            best = peaks[i];
    return best;
}

static void subtract_from_row(const struct deconvolution *problem, const struct image *residual,
                              struct component taken, uint32_t y)
{
    const struct footprint covered = footprint_at(problem, taken.at);
    const struct point start = {covered.left, y};
    float *pixels = &residual->pixels[image_index(residual, start)];
    const float *psf =
        &problem->psf.pixels[image_index(&problem->psf, point_in_psf(problem, start, taken.at))];
    for (uint32_t i = 0; i < covered.right - covered.left; i++)
        pixels[i] -= taken.flux * psf[i];
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)error;
    struct scalar *scalar = state;
    const struct deconvolution *problem = deconvolution_of(task->input);
    struct solution *solution = answer;
    const struct image residual = solution_residual(problem, solution);
    memcpy(residual.pixels, problem->dirty.pixels, image_area(&residual) * sizeof(float));
    for (uint32_t y = 0; y < residual.height && !scalar->is_naive; y++)
        scalar->row_peaks[y] = row_peak(problem, &residual, y);

    for (solution->count = 0; solution->count < problem->iterations;) {
        const struct peak peak = scalar->is_naive
                                     ? image_peak(&residual, problem->window)
                                     : first_of_largest(scalar->row_peaks, residual.height);
        if (!peak_is_taken(problem, peak.value))
            break;
        const struct component taken = component_of(problem, peak);
        solution->components[solution->count++] = taken;
        const struct footprint covered = footprint_at(problem, peak.at);
        for (uint32_t y = covered.top; y < covered.bottom; y++) {
            subtract_from_row(problem, &residual, taken, y);
            if (!scalar->is_naive)
                scalar->row_peaks[y] = row_peak(problem, &residual, y);
        }
    }
    report_ending(problem, solution, report);
    return true;
}

const struct solver clean_scalar_solver = {
    .workload = "clean",
    .family = "scalar",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .close = free,
};
