/* The CPU at its fastest: OpenMP threads that meet once in each iteration. */
#include <omp.h>
#include <stdlib.h>

#include "kernels/clean/simd/canvas.h"
#include "kernels/threads.h"
#include "support/memory.h"

enum {
    STREAM_ROUNDS = 10,
    STREAM_ROUND_PIXELS = 1 << 23, /* at least: a few milliseconds */
    STREAM_PIECE_SEGMENTS = 128,
};

struct simd {
    struct canvas canvas;
    bool is_naive;
    int threads;
    size_t footprint; /* the mean of the last run */

    /* Each thread's peak, for even and for odd iterations: one may be read while the other is
     * written. */
    struct proposal {
        _Alignas(64) struct peak peaks[2];
    } proposals[THREADS_MAX];
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    kernel_add(kernels, "portable", "subtracts and searches in one vectorized pass");
    kernel_add(kernels, "naive", "searches the whole image, then subtracts");
    for (int i = 0; i < kernels->count; i++) {
        threads_offer(&kernels->items[i], device);
        isa_offer(&kernels->items[i], ISA_BASELINE);
    }
}

static void close_solver(void *state)
{
    struct simd *simd = state;
    canvas_free(&simd->canvas);
    free(simd);
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    struct simd *simd = allocate_aligned(1, sizeof *simd, error);
    if (!simd)
        return NULL;
    simd->footprint = mean_footprint(deconvolution_of(input), NULL);
    if (canvas_load(&simd->canvas, deconvolution_of(input), error))
        return simd;
    close_solver(simd);
    return NULL;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)task;
    struct simd *simd = state;
    enum isa isa;
    if (!settings_choose_form(settings, &simd->is_naive, error) ||
        !isa_choose(settings, &isa, error) || !threads_choose(settings, error))
        return false;
    simd->canvas.loop = segment_loop_for(isa);
    simd->threads = settings->tunables[TUNABLE_THREADS];
    return true;
}

static bool reset(void *state, struct error *error)
{
    (void)error;
    const struct simd *simd = state;
    const struct image *dirty = &simd->canvas.problem->dirty;
    plane_copy(simd->canvas.residual, plane_of(dirty), dirty, simd->threads);
    return true;
}

/* Every thread calls this, and all get the image's peak. Rows have one owner each, so a tie between
 * threads is between rows. */
static struct peak agree_on_peak(struct simd *simd, struct share share, uint32_t iteration)
{
    simd->proposals[share.thread].peaks[iteration % 2] = canvas_peak(&simd->canvas, share);
#pragma omp barrier
    struct peak best = {0};
    for (size_t thread = 0; thread < share.threads; thread++) {
        const struct peak peak = simd->proposals[thread].peaks[iteration % 2];
        if (fabsf(peak.value) > fabsf(best.value) ||
            (fabsf(peak.value) == fabsf(best.value) && peak.at.y < best.at.y))
            best = peak;
    }
    return best;
}

static void iterate(struct simd *simd, struct solution *solution)
{
    const struct deconvolution *problem = simd->canvas.problem;
    struct share share = {(size_t)omp_get_thread_num(), (size_t)omp_get_num_threads(), false};
    for (uint32_t iteration = 0; iteration < problem->iterations; iteration++) {
        if (iteration == 0 || simd->is_naive)
            canvas_search(&simd->canvas, share);
        const struct peak peak = agree_on_peak(simd, share, iteration);
        if (!peak_is_taken(problem, peak.value))
            return;
        const struct component taken = component_of(problem, peak);
        if (share.thread == 0)
            solution->components[solution->count++] = taken;
        share.goes_backward = !simd->is_naive && !share.goes_backward;
        canvas_subtract(&simd->canvas, share, taken, !simd->is_naive);
    }
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    (void)error;
    struct simd *simd = state;
    const struct deconvolution *problem = deconvolution_of(task->input);
    struct solution *solution = answer;
    solution->count = 0;
#pragma omp parallel num_threads(simd->threads)
    iterate(simd, solution);

    const struct image residual = solution_residual(problem, solution);
    plane_copy(plane_of(&residual), simd->canvas.residual, &residual, simd->threads);
    simd->footprint = mean_footprint(problem, solution);
    report_ending(problem, solution, report);
    report->underfilled = residual.height < (size_t)simd->threads * BLOCK_ROWS;
    return true;
}

/* One thread's part of as many pixels as an iteration changes, to and fro. */
static void stream(const struct simd *simd, size_t passes)
{
    const size_t all = DIVIDE_UP(simd->footprint, SEGMENT_PIXELS);
    const size_t thread = (size_t)omp_get_thread_num(), threads = (size_t)omp_get_num_threads();
    const size_t first = all * thread / threads, end = all * (thread + 1) / threads;
    const size_t pieces = DIVIDE_UP(end - first, STREAM_PIECE_SEGMENTS);
    for (size_t pass = 0; pass < passes; pass++)
        for (size_t turn = 0; turn < pieces; turn++) {
            const size_t start =
                first + (pass % 2 ? pieces - 1 - turn : turn) * STREAM_PIECE_SEGMENTS;
            simd->canvas.loop(&(struct segments){
                MIN(end - start, STREAM_PIECE_SEGMENTS),
                simd->canvas.residual.pixels + start * SEGMENT_PIXELS,
                simd->canvas.psf.pixels + start * SEGMENT_PIXELS, .flux = pass % 2 ? 1 : -1});
        }
}

/* What memory allows: subtracting alone, from pixels that lie in one piece, and with no waiting. */
static bool measure_ceiling(void *state, double *rate, struct error *error)
{
    (void)error;
    const struct simd *simd = state;
    const size_t pixels = MAX(simd->footprint, (size_t)SEGMENT_PIXELS);
    const size_t passes = 2 * DIVIDE_UP(STREAM_ROUND_PIXELS / 2, pixels) * (size_t)simd->threads;
    double least_s = INFINITY;
    for (int round = 0; round < STREAM_ROUNDS; round++) {
        const double start_s = now_s();
#pragma omp parallel num_threads(simd->threads)
        stream(simd, passes);
        least_s = fmin(least_s, now_s() - start_s);
    }
    *rate = rate_of_iteration(simd->canvas.problem, least_s / (double)passes);
    return true;
}

const struct solver clean_simd_solver = {
    .workload = "clean",
    .family = "simd",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .reset = reset,
    .run = run,
    .measure_ceiling = measure_ceiling,
    .close = close_solver,
};
