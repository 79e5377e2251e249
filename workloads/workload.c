#include "workloads/workload.h"

#include <stdlib.h>

#include "support/hash.h"
#include "support/interrupt.h"
#include "support/memory.h"

const struct workload general_workload = {.name = "general", .unit = "rate", .unit_work = 1e9};

const struct workload *workload_named(const char *name)
{
    for (const struct workload *const *workload = workloads; *workload; workload++)
        if (!name || strcmp(name, (*workload)->name) == 0)
            return *workload;
    return &general_workload;
}

static int by_value(const void *left, const void *right)
{
    return COMPARE(*(const long *)left, *(const long *)right);
}

struct number_list problem_sizes(const struct problem_options *common,
                                 const struct number_list *usual)
{
    struct number_list all = common->sizes.count ? common->sizes : *usual, sizes = {0};
    qsort(all.values, all.count, sizeof *all.values, by_value);
    for (size_t i = 0; i < all.count; i++)
        if (i == 0 || all.values[i] != all.values[i - 1])
            sizes.values[sizes.count++] = all.values[i];
    return sizes;
}

struct input *input_add(struct input **inputs, const struct workload *workload, void *data,
                        size_t task_count, struct error *error)
{
    while (*inputs)
        inputs = &(*inputs)->next;
    struct input *input = *inputs = allocate(1, sizeof *input, error);
    if (!input) {
        workload->free(data);
        return NULL;
    }
    *input =
        (struct input){workload, data, .tasks = allocate(task_count, sizeof(struct task), error)};
    if (!input->tasks)
        return NULL;
    for (; input->task_count < task_count; input->task_count++)
        input->tasks[input->task_count] = (struct task){input, .index = input->task_count};
    return input;
}

void inputs_free(struct input *inputs)
{
    for (struct input *next; inputs; inputs = next) {
        next = inputs->next;
        inputs->workload->free(inputs->data);
        free(inputs->tasks);
        free(inputs);
    }
}

/* The order of equal tasks is part of every plan_id. */
static int by_size(const void *left, const void *right)
{
    const struct task *a = *(const struct task *const *)left;
    const struct task *b = *(const struct task *const *)right;
    return a->size != b->size ? COMPARE(a->size, b->size) : COMPARE(b, a);
}

const struct task **input_tasks_by_size(const struct input *input, struct error *error)
{
    const struct task **tasks = allocate(input->task_count, sizeof(struct task *), error);
    if (!tasks)
        return NULL;
    for (size_t i = 0; i < input->task_count; i++)
        tasks[i] = &input->tasks[i];
    qsort(tasks, input->task_count, sizeof(struct task *), by_size);
    return tasks;
}

void answer_hash(const struct input *input, const void *answer, char hash[HASH_TEXT_SIZE])
{
    struct hash state;
    hash_start(&state);
    hash_numbers(&state, answer, input->answer_words);
    hash_finish(&state, hash);
}

bool audit_is_over(const struct audit *audit)
{
    return audit->fault[0] || interrupt_pending() ||
           (audit->deadline_s > 0 && now_s() > audit->deadline_s);
}
