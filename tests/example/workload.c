#include <inttypes.h>
#include <stdlib.h>

#include "support/hash.h"
#include "support/memory.h"
#include "support/random.h"
#include "tests/example/vector_sum.h"

struct sum_options {
    long bound;
};

static bool add_vector(struct input **inputs, const char *problem, size_t length, long seed,
                       long bound, struct error *error)
{
    if (length > INT32_MAX)
        return fail_input(error, "--size: a vector has at most %d words", INT32_MAX);
    uint32_t *words = allocate(length, sizeof *words, error);
    struct input *input = words ? input_add(inputs, &vector_sum_workload, words, 1, error) : NULL;
    if (!input)
        return false;
    struct random random = {(uint64_t)seed};
    const bool is_ramp = strcmp(problem, "ramp") == 0;
    for (size_t i = 0; i < length; i++)
        words[i] = is_ramp ? (uint32_t)(i % (size_t)bound) : random_below(&random, (uint32_t)bound);

    input->problem = problem;
    input->answer_words = 1;
    input->tasks->size = input->tasks->work = length;

    /* All sizes of a problem are one dataset, so the size comes last. */
    char recipe[128];
    SET_TEXT(recipe, "vector-sum %s %ld %ld", problem, seed, bound);
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, recipe);
    hash_finish(&hash, input->dataset_id);
    hash_number(&hash, (int32_t)length);
    hash_finish(&hash, input->tasks->id);
    return true;
}

static bool build(const struct problem_options *common, const void *options, struct input **inputs,
                  struct error *error)
{
    static const struct number_list usual = {{1 << 16, 1 << 20}, 2};
    const struct number_list *sizes = common->sizes.count ? &common->sizes : &usual;
    for (size_t p = 0; p < common->problems.count; p++)
        for (size_t s = 0; s < sizes->count; s++)
            if (!add_vector(inputs, common->problems.values[p], (size_t)sizes->values[s],
                            common->seed, ((const struct sum_options *)options)->bound, error))
                return false;
    return true;
}

static bool verify(struct audit *audit, struct error *error)
{
    (void)error;
    const uint32_t *words = audit->task->input->data, *answer = audit->answer;
    uint64_t sum = 0;
    for (size_t i = audit->task->size; i-- > 0;)
        sum += words[i];
    if (*answer != (uint32_t)sum)
        SET_TEXT(audit->fault, "the sum is %" PRIu32 ", not %" PRIu32, *answer, (uint32_t)sum);
    return true;
}

static void write_vector(const struct input *input, FILE *file)
{
    for (size_t i = 0; i < input->tasks->size; i++)
        fprintf(file, "%" PRIu32 "\n", ((const uint32_t *)input->data)[i]);
}

static const struct option_spec options[] = {
    {"bound", .kind = OPTION_NUMBER, .offset = offsetof(struct sum_options, bound),
     .value_name = "N", .help = "Every word is below this (default: 1000000).", .key = "bound",
     .lowest = 1, .highest = UINT32_MAX},
    {0},
};

const struct workload vector_sum_workload = {
    .name = "vector-sum",
    .title = "Vector sum",
    .unit = "Gwords/s",
    .unit_meaning = "billions of words added a second",
    .unit_work = 1e9,
    .is_exact = true,
    .problems = (const char *const[]){"random", "ramp", NULL},
    .words = (const struct term[]){{"task", "vector"}, {"tasks", "vectors"}, {0}},
    .parts = (const struct part[]){{"vector", "txt", write_vector}, {0}},
    .groups = (const struct option_group[]){{"Vectors", .options = options}, {0}},
    .defaults = &(const struct sum_options){1000000},
    .options_size = sizeof(struct sum_options),
    .build = build,
    .free = free,
    .verify = verify,
};
