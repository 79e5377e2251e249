#include "workloads/clean/workload.h"

#include <stdlib.h>

#include "support/hash.h"
#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"
#include "workloads/clean/generator.h"

enum {
    /* With fewer, a forecast would time little but the reading back of the residual. */
    FORECAST_ITERATIONS_MIN = 16
};

struct clean_options {
    const char *dirty_path, *psf_path, *mask_path;
    double gain, threshold;
    long iterations;
};

static void free_observation(void *data)
{
    struct observation *observation = data;
    if (!observation->is_view) {
        deconvolution_free(&observation->problem);
        free(observation->dirty_header.cards);
        free(observation->psf_header.cards);
    }
    free(observation);
}

static struct input *add_input(struct input **inputs, struct observation contents,
                               struct error *error)
{
    struct observation *observation = allocate(1, sizeof *observation, error);
    if (!observation)
        return NULL;
    *observation = contents;
    return input_add(inputs, &clean_workload, observation, 1, error);
}

static struct input *add_empty_input(struct input **inputs, const struct clean_options *options,
                                     struct error *error)
{
    const struct deconvolution problem = {.gain = (float)options->gain,
                                          .threshold = (float)options->threshold,
                                          .iterations = (uint32_t)options->iterations};
    return add_input(inputs, (struct observation){.problem = problem}, error);
}

static void measure_task(struct input *input)
{
    const struct deconvolution *problem = deconvolution_of(input);
    input->answer_words = solution_words(problem);
    input->tasks->size = MAX(problem->dirty.width, problem->dirty.height);
    input->tasks->work = image_area(&problem->dirty) * problem->iterations;
}

static void hash_image(struct hash *hash, const struct image *image)
{
    hash_number(hash, (int32_t)image->width);
    hash_number(hash, (int32_t)image->height);
    hash_numbers(hash, (const int32_t *)image->pixels, image_area(image));
}

/* The generated sizes of one seed are one dataset, and a user's images are one of their own. */
static void identify(struct input *input, long seed)
{
    const struct deconvolution *problem = deconvolution_of(input);
    char recipe[256];
    SET_TEXT(recipe, "clean %s %ld %a %a %u", or_empty(input->problem), seed, problem->gain,
             problem->threshold, problem->iterations);
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, recipe);
    if (problem->window)
        hash_bytes(&hash, problem->window, image_area(&problem->dirty));
    hash_finish(&hash, input->dataset_id);
    hash_image(&hash, &problem->dirty);
    hash_image(&hash, &problem->psf);
    hash_finish(&hash, input->tasks->id);
    if (!input->problem)
        hash_finish(&hash, input->dataset_id);
}

/* Passes on a verdict, with the name of its subject in front of any message. */
static bool about(const char *subject, bool ok, struct error *error)
{
    if (!ok)
        error_prefix(error, "%s", subject);
    return ok;
}

static bool load_mask(struct deconvolution *problem, const char *path, struct error *error)
{
    struct image mask = {0};
    struct fits_header header = {0};
    const bool ok =
        fits_load(path, &mask, &header, error) && deconvolution_apply_mask(problem, &mask, error);
    free(mask.pixels);
    free(header.cards);
    return about(path, ok, error);
}

static bool finish_input(struct input *input, const struct clean_options *options, long seed,
                         struct error *error)
{
    struct deconvolution *problem = &((struct observation *)input->data)->problem;
    if (!about(or_empty(options->psf_path), deconvolution_prepare_psf(problem, error), error) ||
        !about(or_empty(options->dirty_path), deconvolution_prepare_dirty(problem, error), error) ||
        (options->mask_path && !load_mask(problem, options->mask_path, error)))
        return false;
    measure_task(input);
    identify(input, seed);
    return true;
}

static bool add_files(struct input **inputs, const struct clean_options *options,
                      struct error *error)
{
    if (!options->dirty_path || !options->psf_path)
        return fail_input(error, "--dirty and --psf go together; give both");
    struct input *input = add_empty_input(inputs, options, error);
    if (!input)
        return false;
    struct observation *seen = input->data;
    return about(options->dirty_path,
                 fits_load(options->dirty_path, &seen->problem.dirty, &seen->dirty_header, error),
                 error) &&
           about(options->psf_path,
                 fits_load(options->psf_path, &seen->problem.psf, &seen->psf_header, error),
                 error) &&
           finish_input(input, options, 0, error);
}

static bool add_generated(struct input **inputs, const struct clean_options *options, long side,
                          long seed, struct error *error)
{
    struct input *input = add_empty_input(inputs, options, error);
    if (!input)
        return false;
    struct deconvolution *problem = &((struct observation *)input->data)->problem;
    input->problem = clean_workload.problems[0];
    return generate_observation((uint64_t)side, (uint64_t)seed, &problem->dirty, &problem->psf,
                                error) &&
           finish_input(input, options, seed, error);
}

static bool build(const struct problem_options *common, const void *given, struct input **inputs,
                  struct error *error)
{
    const struct clean_options *options = given;
    if (!((float)options->gain > 0 && options->gain <= 1))
        return fail_input(error, "--gain: %g is not above 0 and at most 1", options->gain);
    if (options->dirty_path || options->psf_path)
        return add_files(inputs, options, error);

    static const struct number_list usual = {{1024}, 1};
    const struct number_list sizes = problem_sizes(common, &usual);
    for (size_t i = 0; i < sizes.count; i++)
        if (!image_check_size((uint64_t)sizes.values[i], (uint64_t)sizes.values[i], error))
            return about("--size", false, error);
    for (size_t i = 0; i < sizes.count; i++)
        if (!add_generated(inputs, options, sizes.values[i], common->seed, error))
            return false;
    return true;
}

/* The same images, for fewer iterations. */
static bool shrink(const struct task *task, double work, struct input **inputs, struct error *error)
{
    struct observation part = *(const struct observation *)task->input->data;
    const double iterations =
        fmax(work / (double)image_area(&part.problem.dirty), FORECAST_ITERATIONS_MIN);
    if (iterations >= part.problem.iterations)
        return true;
    part.problem.iterations = (uint32_t)iterations;
    part.is_view = true;
    struct input *input = add_input(inputs, part, error);
    if (input)
        measure_task(input);
    return input;
}

static void describe(const void *given, const struct input *inputs, cJSON *description)
{
    (void)inputs;
    const struct clean_options *options = given;
    json_add_text(description, "dirty_file", options->dirty_path);
    json_add_text(description, "psf_file", options->psf_path);
    json_add_text(description, "mask_file", options->mask_path);
    cJSON_AddNumberToObject(description, "gain", options->gain);
    cJSON_AddNumberToObject(description, "iterations", (double)options->iterations);
    cJSON_AddNumberToObject(description, "threshold", options->threshold);
}

static void summarize(const cJSON *description, char *title, size_t size)
{
    if (json_number(description, "iterations") > 0)
        message_append(title, size, ", ", "%.0f iterations at gain %g",
                       json_number(description, "iterations"), json_number(description, "gain"));
    if (json_number(description, "threshold") > 0)
        message_append(title, size, ", ", "down to %g", json_number(description, "threshold"));
}

/* The field is made up: a pixel is a second of arc, as other tools need one to be something. */
static void print_generated(FILE *file, const struct image *image)
{
    const uint32_t middle = image->width / 2 + 1;
    const struct fits_card cards[] = {
        fits_text_card("BUNIT", "JY/BEAM", NULL),
        fits_text_card("CTYPE1", "RA---SIN", NULL),
        fits_number_card("CRPIX1", middle, NULL),
        fits_number_card("CRVAL1", 180, NULL),
        fits_number_card("CDELT1", -1 / 3600.0, NULL),
        fits_text_card("CUNIT1", "deg", NULL),
        fits_text_card("CTYPE2", "DEC--SIN", NULL),
        fits_number_card("CRPIX2", middle, NULL),
        fits_number_card("CRVAL2", 45, NULL),
        fits_number_card("CDELT2", 1 / 3600.0, NULL),
        fits_text_card("CUNIT2", "deg", NULL),
        fits_number_card("EQUINOX", 2000, NULL),
        {""},
    };
    fits_print(file, image, &(struct fits_header){.axis_count = 2}, cards);
}

static void write_dirty(const struct input *input, FILE *file)
{
    print_generated(file, &deconvolution_of(input)->dirty);
}

static void write_psf(const struct input *input, FILE *file)
{
    print_generated(file, &deconvolution_of(input)->psf);
}

#define FIELD(name) .offset = offsetof(struct clean_options, name)

static const struct option_spec file_options[] = {
    {"dirty", .kind = OPTION_PATH, FIELD(dirty_path), .value_name = "FILE",
     .help = "The dirty image: one plane of FITS, plain or gzip (default: generated).",
     .key = "dirty", .excludes = "size", .sets_work = true,
     .why_not_both = "--size is for generated images; --dirty takes a file's as it is"},
    {"psf", .kind = OPTION_PATH, FIELD(psf_path), .value_name = "FILE",
     .help = "Its point-spread function, of any size and scale. The peak is its centre.",
     .key = "psf"},
    {"mask", .kind = OPTION_PATH, FIELD(mask_path), .value_name = "FILE",
     .help = "Look for peaks only where this image is neither zero nor NaN (default: everywhere).",
     .key = "mask"},
    {0},
};

static const struct option_spec loop_options[] = {
    {"gain", .kind = OPTION_REAL, FIELD(gain), .value_name = "G",
     .help = "The share of a peak that an iteration takes, above 0 and at most 1 (default: 0.1).",
     .key = "gain"},
    {"iterations", .kind = OPTION_NUMBER, FIELD(iterations), .value_name = "N",
     .help = "Stop after this many (default: 1000).", .key = "iterations", .lowest = 1,
     .highest = ITERATIONS_MAX, .sets_work = true},
    {"threshold", .kind = OPTION_REAL, FIELD(threshold), .value_name = "T",
     .help = "Stop once no peak's magnitude is above this, in the image's unit (default: 0).",
     .key = "threshold", .highest = 1e30},
    {0},
};

static const struct term words[] = {
    {"task", "image"},
    {"tasks", "images"},
    {"size", "image side"},
    {"size of a task", "side"},
    {"size axis", "image side (pixels)"},
    {"answers", "components"},
    {"work item", "pixel"},
    {"work items", "pixels"},
    {"dataset", "images"},
    {0},
};

const struct workload clean_workload = {
    .name = "clean",
    .title = "Hogbom CLEAN",
    .unit = "Gpixels/s",
    .unit_meaning = "billions of the image's pixels times iterations, a second",
    .unit_work = 1e9,
    .problems = (const char *const[]){"full", NULL},
    .words = words,
    .examples = (const char *const[]){"swbench run --workload clean --size 4096 --device gpu "
                                      "--work-group all --groups all",
                                      "swbench generate --workload clean --size 512 -o sky", NULL},
    .parts = (const struct part[]){{"dirty", "fits", write_dirty}, {"psf", "fits", write_psf}, {0}},
    .groups = (const struct option_group[]){{"Images", file_options, .names_input_files = true},
                                            {"Deconvolution", .options = loop_options},
                                            {0}},
    .defaults = &(const struct clean_options){.gain = 0.1, .iterations = 1000},
    .options_size = sizeof(struct clean_options),
    .build = build,
    .free = free_observation,
    .verify = clean_verify,
    .shrink = shrink,
    .describe = describe,
    .summarize = summarize,
};
