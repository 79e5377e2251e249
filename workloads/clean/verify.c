/* Rounding may settle a near tie either way, and two right answers part there for good. So an
 * answer is not compared with another, but replayed in double precision on a sample of pixels. */
#include <float.h>

#include "support/random.h"
#include "workloads/clean/workload.h"

enum {
    SAMPLES_MIN = 8, /* of each kind */
    SAMPLES_MAX = 2048,
    STEPS_MAX = 2000000, /* of replaying, for each kind */
};

struct replay {
    struct audit *audit;
    const struct deconvolution *problem;
    const struct solution *solution;
    struct image residual;
};

static bool is_open(const struct deconvolution *problem, struct point at)
{
    return at.x < problem->dirty.width && at.y < problem->dirty.height &&
           (!problem->window || problem->window[image_index(&problem->dirty, at)]);
}

/* Twice the most that single precision can lose of a value, even if it flushes tiny ones to zero.
 */
static double rounding(double value)
{
    return FLT_EPSILON * fabs(value) + 2 * FLT_MIN;
}

/* Follows one pixel through every iteration, with a bound on how far a solver's may have strayed.
 */
static void replay_pixel(const struct replay *replay, struct point at)
{
    const struct deconvolution *problem = replay->problem;
    char(*fault)[REASON_SIZE] = &replay->audit->fault;
    const bool competes = is_open(problem, at);
    double value = problem->dirty.pixels[image_index(&problem->dirty, at)], doubt = 0;
    for (uint32_t i = 0; i < replay->solution->count && !**fault; i++) {
        const struct component *taken = &replay->solution->components[i];
        const double peak = (double)taken->flux / problem->gain;
        const double allowed = doubt + rounding(taken->flux) / problem->gain;
        if (taken->at.x == at.x && taken->at.y == at.y && fabs(value - peak) > allowed)
            SET_TEXT(*fault, "component %u is for a peak of %.9g, but its pixel held %.9g", i, peak,
                     value);
        else if (competes && fabs(value) - fabs(peak) > allowed)
            SET_TEXT(*fault, "component %u is for a peak of %.9g, but pixel %u, %u held %.9g", i,
                     peak, at.x, at.y, value);
        const double change = (double)taken->flux * psf_value(problem, at, taken->at);
        value -= change;
        doubt += rounding(change) + rounding(value);
    }
    const double reported = replay->residual.pixels[image_index(&replay->residual, at)];
    if (!**fault && fabs(reported - value) > doubt)
        SET_TEXT(*fault, "the residual at %u, %u is %.9g, but the components leave %.9g", at.x,
                 at.y, reported, value);
}

/* The components' own pixels; a diagonal, which meets every row and column; and pixels at random.
 */
static void replay_samples(const struct replay *replay)
{
    const struct image *residual = &replay->residual;
    const uint64_t count = replay->solution->count;
    const uint64_t samples = MAX(MIN(STEPS_MAX / (count + 1), SAMPLES_MAX), SAMPLES_MIN);
    const uint64_t taken = MIN(samples, count);
    for (uint64_t i = 1; i <= taken; i++)
        replay_pixel(replay, replay->solution->components[i * count / taken - 1].at);

    struct random random = {count};
    for (uint64_t i = 0; i < samples && !audit_is_over(replay->audit); i++) {
        replay_pixel(replay,
                     (struct point){(uint32_t)(i * (residual->width - 1) / (samples - 1)),
                                    (uint32_t)(i * (residual->height - 1) / (samples - 1))});
        replay_pixel(replay,
                     image_point(residual, random_below(&random, (uint32_t)image_area(residual))));
    }
}

static bool check_components(const struct replay *replay)
{
    const struct deconvolution *problem = replay->problem;
    char(*fault)[REASON_SIZE] = &replay->audit->fault;
    if (replay->solution->count > problem->iterations)
        SET_TEXT(*fault, "there are %u components, from %u iterations", replay->solution->count,
                 problem->iterations);
    for (uint32_t i = 0; i < replay->solution->count && !**fault; i++) {
        const struct component *taken = &replay->solution->components[i];
        const double peak = fabs((double)taken->flux / problem->gain);
        const double allowed = rounding(taken->flux) / problem->gain;
        if (!is_open(problem, taken->at))
            SET_TEXT(*fault, "component %u is at %u, %u, which may not be chosen", i, taken->at.x,
                     taken->at.y);
        else if (!(peak + allowed > problem->threshold &&
                   peak - allowed <= divergence_limit(problem)) ||
                 isinf(peak))
            SET_TEXT(*fault, "component %u is for a peak of %.9g, which should have ended the run",
                     i, peak);
    }
    return !**fault;
}

static bool check_blanks(const struct replay *replay)
{
    const struct image *dirty = &replay->problem->dirty;
    for (size_t i = 0; i < image_area(dirty); i++) {
        const float left = replay->residual.pixels[i];
        if (isnan(dirty->pixels[i]) ? !isnan(left) : !isfinite(left)) {
            const struct point at = image_point(dirty, i);
            SET_TEXT(replay->audit->fault, "the residual at %u, %u is %g, where the image has %g",
                     at.x, at.y, left, dirty->pixels[i]);
            return false;
        }
    }
    return true;
}

bool clean_verify(struct audit *audit, struct error *error)
{
    (void)error;
    const struct deconvolution *problem = deconvolution_of(audit->task->input);
    const struct solution *solution = audit->answer;
    const struct replay replay = {audit, problem, solution, solution_residual(problem, solution)};
    if (!check_components(&replay) || !check_blanks(&replay))
        return true;

    /* A source that a solver never saw is the peak of what it leaves. */
    const struct peak last = image_peak(&replay.residual, problem->window);
    if (solution->count < problem->iterations && peak_is_taken(problem, last.value))
        SET_TEXT(audit->fault, "it stopped after %u iterations, with a peak of %.9g left",
                 solution->count, last.value);
    replay_pixel(&replay, last.at);
    replay_pixel(&replay, image_peak(&problem->dirty, problem->window).at);
    replay_samples(&replay);
    return true;
}
