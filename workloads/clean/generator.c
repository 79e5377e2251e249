/* Only operations that IEEE 754 rounds in one way are used, and make/clean.mk keeps the compiler
 * from fusing them. */
#include "workloads/clean/generator.h"

#include <math.h>
#include <stdlib.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/random.h"

enum {
    ARMS = 3,
    ANTENNAS_PER_ARM = 16,
    ANTENNAS = ARMS * ANTENNAS_PER_ARM,
    SOURCES = 64,
};

/* Steps along x and y, about 120 degrees apart. */
static const int ARM_STEPS[ARMS][2] = {{0, 2}, {2, -1}, {-2, -1}};

/* In turns of phase for each step. It makes the main lobe about seven pixels wide. */
static const double ARM_LENGTH = 0.04;

static const float NOISE = 0.002F; /* either way, where the brightest source is 1 */

static double random_fraction(struct random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* By its series, since the last bit of libm's differs between machines. */
static double sine_of_turns(double turns)
{
    const double angle = 2 * M_PI * (turns - floor(turns + 0.5));
    double sum = 0, term = angle;
    for (int power = 1; power < 24; power += 2) {
        sum += term;
        term *= -angle * angle / ((power + 1) * (power + 2));
    }
    return sum;
}

/* The sum of one arm's voltages for a source that lies some steps along it. */
struct voltage {
    float real, imaginary;
};

/* Fills `pattern` from -reach to reach. */
static void build_arm(struct voltage *pattern, long reach, struct random *random)
{
    for (int antenna = 0; antenna < ANTENNAS_PER_ARM; antenna++) {
        const double distance = ARM_LENGTH * (antenna + random_fraction(random)) / ANTENNAS_PER_ARM;
        for (long step = -reach; step <= reach; step++) {
            pattern[step].real += (float)sine_of_turns(distance * (double)step + 0.25);
            pattern[step].imaginary += (float)sine_of_turns(distance * (double)step);
        }
    }
}

/* The power of all antennas together, less that of each alone, is the sum over the baselines. */
static float response(struct voltage *const patterns[ARMS], long x, long y)
{
    struct voltage sum = {0};
    for (int arm = 0; arm < ARMS; arm++) {
        const struct voltage *own = &patterns[arm][ARM_STEPS[arm][0] * x + ARM_STEPS[arm][1] * y];
        sum.real += own->real;
        sum.imaginary += own->imaginary;
    }
    return (sum.real * sum.real + sum.imaginary * sum.imaginary - ANTENNAS) /
           (ANTENNAS * (ANTENNAS - 1));
}

static bool draw_psf(const struct image *psf, struct random *random, struct error *error)
{
    const long side = psf->width, half = side / 2, reach = 3 * half;
    struct voltage *room = allocate(ARMS * (size_t)(2 * reach + 1), sizeof *room, error);
    if (!room)
        return false;
    struct voltage *patterns[ARMS];
    for (int arm = 0; arm < ARMS; arm++) {
        patterns[arm] = room + arm * (2 * reach + 1) + reach;
        build_arm(patterns[arm], reach, random);
    }
    for (long y = 0; y < side; y++)
        for (long x = 0; x < side; x++)
            psf->pixels[y * side + x] = response(patterns, x - half, y - half);
    free(room);
    return true;
}

struct source {
    long right, down; /* from the image's middle */
    float flux;
};

static void add_to_row(float *row, long y, struct source source, const struct image *psf)
{
    const long side = psf->width;
    if (y - source.down < 0 || y - source.down >= side)
        return;
    const float *seen = psf->pixels + (y - source.down) * side;
    const long first = MAX(source.right, 0), end = MIN(side + source.right, side);
#pragma omp simd
    for (long x = first; x < end; x++)
        row[x] += source.flux * seen[x - source.right];
}

static void draw_dirty(const struct image *dirty, const struct image *psf, struct random *random)
{
    const long side = dirty->width;
    struct source sources[SOURCES];
    for (int i = 0; i < SOURCES; i++) {
        sources[i].right = random_below(random, dirty->width) - side / 2;
        sources[i].down = random_below(random, dirty->height) - side / 2;
        sources[i].flux = 8 / (float)(8 + i);
    }
    for (long y = 0; y < side; y++) {
        float *row = dirty->pixels + y * side;
        for (long x = 0; x < side; x++)
            row[x] = NOISE * (float)(2 * random_fraction(random) - 1);
        for (int i = 0; i < SOURCES; i++)
            add_to_row(row, y, sources[i], psf);
    }
}

bool generate_observation(uint64_t side, uint64_t seed, struct image *dirty, struct image *psf,
                          struct error *error)
{
    struct random random = {seed};
    if (!image_create(dirty, side, side, error) || !image_create(psf, side, side, error) ||
        !draw_psf(psf, &random, error))
        return false;
    draw_dirty(dirty, psf, &random);
    return true;
}
