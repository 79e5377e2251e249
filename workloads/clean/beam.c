#include "workloads/clean/beam.h"

#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    LOBE_REACH = 256, /* from the centre, in pixels: all that a fit looks at */
    LOBE_SIDE = 2 * LOBE_REACH + 1,
};

static const double LOBE_FLOOR = 0.35;      /* lower down, a PSF is no longer like a Gaussian */
static const double FAINTEST_FIT = 1e-3;    /* what a neighbour of the centre counts as, at least */
static const double LAST_EXPONENT = 18;     /* beyond it, a beam is below single precision */
static const double FULL_WIDTH = 4 * M_LN2; /* the exponent at one full width from the peak */
static const double DEGREE = M_PI / 180;

/* The Gaussian exp(-exponent(x, y)). */
struct ellipse {
    double xx, xy, yy;
};

static double exponent(struct ellipse ellipse, double x, double y)
{
    return ellipse.xx * x * x + 2 * ellipse.xy * x * y + ellipse.yy * y * y;
}

static double determinant(struct ellipse ellipse)
{
    return ellipse.xx * ellipse.yy - ellipse.xy * ellipse.xy;
}

/* The same Gaussian, in coordinates that the matrix takes to its present ones. */
static struct ellipse seen_through(struct ellipse ellipse, const double m[2][2])
{
    return (struct ellipse){exponent(ellipse, m[0][0], m[1][0]),
                            ellipse.xx * m[0][0] * m[0][1] + ellipse.yy * m[1][0] * m[1][1] +
                                ellipse.xy * (m[0][0] * m[1][1] + m[0][1] * m[1][0]),
                            exponent(ellipse, m[0][1], m[1][1])};
}

static struct ellipse ellipse_in_pixels(struct beam beam, const struct pixel_scale *scale)
{
    const double east = sin(beam.angle_deg * DEGREE), north = cos(beam.angle_deg * DEGREE);
    const double to_axes[2][2] = {{east, north}, {north, -east}};
    const struct ellipse upright = {.xx = FULL_WIDTH / (beam.major_deg * beam.major_deg),
                                    .yy = FULL_WIDTH / (beam.minor_deg * beam.minor_deg)};
    return seen_through(seen_through(upright, to_axes), scale->matrix);
}

static struct beam beam_on_sky(struct ellipse in_pixels, const struct pixel_scale *scale)
{
    const double(*m)[2] = scale->matrix;
    const double area = m[0][0] * m[1][1] - m[0][1] * m[1][0];
    const double inverse[2][2] = {{m[1][1] / area, -m[0][1] / area},
                                  {-m[1][0] / area, m[0][0] / area}};
    const struct ellipse sky = seen_through(in_pixels, inverse);
    const double mean = (sky.xx + sky.yy) / 2, spread = hypot((sky.xx - sky.yy) / 2, sky.xy);
    const double angle_deg = atan2(-2 * sky.xy, sky.xx - sky.yy) / 2 / DEGREE;
    return (struct beam){sqrt(FULL_WIDTH / (mean - spread)), sqrt(FULL_WIDTH / (mean + spread)),
                         fmod(angle_deg + 180, 180)};
}

/* The pixels that are joined to the centre and above the floor, as offsets from it. The centre's
 * neighbours always belong, so that a PSF one pixel wide has a fit too. */
struct lobe {
    struct offset {
        int x, y;
    } members[LOBE_SIDE * LOBE_SIDE];
    size_t count;
    bool is_seen[LOBE_SIDE][LOBE_SIDE];
};

static double height_at(const struct deconvolution *problem, struct offset offset)
{
    return psf_value(problem, (struct point){(uint32_t)offset.x, (uint32_t)offset.y},
                     (struct point){0, 0});
}

static void consider(struct lobe *lobe, const struct deconvolution *problem, struct offset offset)
{
    const int distance = MAX(abs(offset.x), abs(offset.y));
    if (distance > LOBE_REACH || lobe->is_seen[LOBE_REACH + offset.y][LOBE_REACH + offset.x])
        return;
    lobe->is_seen[LOBE_REACH + offset.y][LOBE_REACH + offset.x] = true;
    if (distance <= 1 || height_at(problem, offset) > LOBE_FLOOR)
        lobe->members[lobe->count++] = offset;
}

static void find_lobe(struct lobe *lobe, const struct deconvolution *problem)
{
    consider(lobe, problem, (struct offset){0, 0});
    for (size_t i = 0; i < lobe->count; i++) {
        const struct offset from = lobe->members[i];
        for (int way = 0; way < 9 && height_at(problem, from) > LOBE_FLOOR; way++)
            consider(lobe, problem, (struct offset){from.x + way % 3 - 1, from.y + way / 3 - 1});
    }
}

static double volume(const double *a, const double *b, const double *c)
{
    return a[0] * (b[1] * c[2] - b[2] * c[1]) - a[1] * (b[0] * c[2] - b[2] * c[0]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* Least squares on the logarithm, weighted to come close to least squares on the values. */
static struct ellipse fit_lobe(const struct lobe *lobe, const struct deconvolution *problem)
{
    double normal[3][3] = {{0}}, target[3] = {0};
    for (const struct offset *at = lobe->members; at < lobe->members + lobe->count; at++) {
        const double value = fmax(height_at(problem, *at), FAINTEST_FIT), weight = value * value;
        const double terms[3] = {at->x * at->x, 2 * at->x * at->y, at->y * at->y};
        for (int i = 0; i < 3; i++) {
            target[i] -= weight * terms[i] * log(value);
            for (int j = 0; j < 3; j++)
                normal[i][j] += weight * terms[i] * terms[j];
        }
    }
    const double whole = volume(normal[0], normal[1], normal[2]); /* Cramer's rule */
    return (struct ellipse){volume(target, normal[1], normal[2]) / whole,
                            volume(normal[0], target, normal[2]) / whole,
                            volume(normal[0], normal[1], target) / whole};
}

bool beam_fit(const struct deconvolution *problem, const struct pixel_scale *scale,
              struct beam *beam, struct error *error)
{
    struct lobe *lobe = allocate(1, sizeof *lobe, error);
    if (!lobe)
        return false;
    find_lobe(lobe, problem);
    struct ellipse fit = fit_lobe(lobe, problem);
    if (!(fit.xx > 0 && determinant(fit) > 0)) { /* no hill: a circle of the lobe's area */
        const double steepness = -log(LOBE_FLOOR) * M_PI / (double)lobe->count;
        fit = (struct ellipse){steepness, 0, steepness};
    }
    free(lobe);
    *beam = beam_on_sky(fit, scale);
    return true;
}

/* The beam's values as far as they matter, with its peak in the middle. */
struct stamp {
    long reach_x, reach_y;
    float *values;
};

static bool make_stamp(struct stamp *stamp, struct ellipse ellipse, const struct image *image,
                       struct error *error)
{
    const double spread = LAST_EXPONENT / determinant(ellipse);
    stamp->reach_x = (long)fmin(sqrt(spread * ellipse.yy), image->width - 1);
    stamp->reach_y = (long)fmin(sqrt(spread * ellipse.xx), image->height - 1);
    float *next = stamp->values = allocate(
        (size_t)((2 * stamp->reach_x + 1) * (2 * stamp->reach_y + 1)), sizeof(float), error);
    for (long y = -stamp->reach_y; next && y <= stamp->reach_y; y++)
        for (long x = -stamp->reach_x; x <= stamp->reach_x; x++)
            *next++ = (float)exp(-exponent(ellipse, (double)x, (double)y));
    return stamp->values;
}

static void press(const struct stamp *stamp, const struct image *image, struct point at, float flux)
{
    const long left = at.x - stamp->reach_x, top = at.y - stamp->reach_y;
    const long right = MIN(at.x + stamp->reach_x + 1, image->width);
    const long bottom = MIN(at.y + stamp->reach_y + 1, image->height);
    for (long y = MAX(top, 0); y < bottom; y++) {
        const float *values = stamp->values + (y - top) * (2 * stamp->reach_x + 1);
        for (long x = MAX(left, 0); x < right; x++)
            image->pixels[y * image->width + x] += flux * values[x - left];
    }
}

bool beam_restore(const struct image *image, const struct image *model, struct beam beam,
                  const struct pixel_scale *scale, struct error *error)
{
    struct stamp stamp;
    if (!make_stamp(&stamp, ellipse_in_pixels(beam, scale), image, error))
        return false;
    for (size_t i = 0; i < image_area(model); i++)
        if (model->pixels[i] != 0)
            press(&stamp, image, image_point(model, i), model->pixels[i]);
    free(stamp.values);
    return true;
}
