#include "harness/analysis/study/excerpt.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/study/totals.h"
#include "support/basics.h"
#include "support/memory.h"

struct candidate {
    const struct platform *platform;
    double rate; /* 0 if nothing was measured */
    size_t turn; /* among those of its model */
};

static double best_rate(const struct platform *platform, const struct dataset *dataset)
{
    double rate = 0;
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct total total =
            choice_total(&(struct choice){.series = &platform->series[i]}, dataset);
        rate = fmax(rate, total_rate(&total).median);
    }
    return rate;
}

static int model_order(const struct candidate *a, const struct candidate *b)
{
    return strcmp(a->platform->device->model.text, b->platform->device->model.text);
}

static int by_place(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return COMPARE(a->platform, b->platform);
}

static int falling_rate(const struct candidate *a, const struct candidate *b)
{
    return a->rate != b->rate ? COMPARE(b->rate, a->rate) : by_place(a, b);
}

static int by_model(const void *left, const void *right)
{
    const int order = model_order(left, right);
    return order ? order : falling_rate(left, right);
}

static int by_turn(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return a->turn != b->turn ? COMPARE(a->turn, b->turn) : falling_rate(a, b);
}

static void sort_by_turn(struct candidate *candidates, size_t count)
{
    qsort(candidates, count, sizeof *candidates, by_model);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && model_order(&candidates[first], &candidates[end]) == 0)
            end++;
        for (size_t i = first; i < end; i++)
            candidates[i].turn = MIN(2 * (i - first), 2 * (end - 1 - i) + 1);
    }
    qsort(candidates, count, sizeof *candidates, by_turn);
}

bool dataset_excerpt(struct dataset *excerpt, const struct dataset *dataset, size_t count,
                     struct error *error)
{
    struct candidate *candidates = allocate(dataset->platform_count, sizeof *candidates, error);
    if (!candidates)
        return false;
    for (size_t i = 0; i < dataset->platform_count; i++)
        candidates[i] = (struct candidate){&dataset->platforms[i],
                                           .rate = best_rate(&dataset->platforms[i], dataset)};
    sort_by_turn(candidates, dataset->platform_count);
    qsort(candidates, count, sizeof *candidates, by_place);

    struct platform *platforms = allocate(count, sizeof *platforms, error);
    for (size_t i = 0; platforms && i < count; i++)
        platforms[i] = *candidates[i].platform;
    free(candidates);
    *excerpt = *dataset;
    excerpt->platforms = platforms;
    excerpt->platform_count = count;
    excerpt->simulation_count = 0;
    return platforms;
}
