/* A workload is a kind of computation, such as a database search. It says what is computed and what
 * a right answer is, and knows no device. Its options build inputs; a solver loads one input, and
 * is timed on each of that input's tasks. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "support/basics.h"
#include "support/options.h"

struct cJSON;

enum {
    WORKLOADS_MAX = 8,
    TALLIES_MAX = 4,
    REASON_SIZE = 1024,
};

/* One timed computation. */
struct task {
    const struct input *input;
    size_t index;            /* for the workload's own use */
    const char *name;        /* may be NULL */
    uint64_t size;           /* its place on the workload's size axis */
    uint64_t work;           /* what its rate counts, whatever a kernel chooses to do */
    double condition;        /* its place on a second axis, if `field_names` has a name for that */
    char id[HASH_TEXT_SIZE]; /* a record's workload_id: a hash of all that the answer depends on */
};

/* What a device holds before the clock starts. */
struct input {
    const struct workload *workload;
    void *data;
    const char *problem; /* NULL if the workload has only one */

    /* Tasks are totalled, and drawn along the size axis, only where their inputs share this id. */
    char dataset_id[HASH_TEXT_SIZE];
    uint64_t dataset_size; /* of the data that all those tasks share; 0 if they share none */
    bool is_scaled_up;     /* it repeats the tasks of the input before it, on more data */

    /* An answer is this many 32-bit words. Spare ones follow it, which a solver may use. */
    size_t answer_words, spare_words;

    struct task *tasks;
    size_t task_count;
    struct input *next;
};

/* The options that every workload has. The problems are spelled as the workload spells them, and
 * are all of its own unless the user chose. No sizes leaves the choice to the workload. */
struct problem_options {
    struct text_list problems;
    struct number_list sizes;
    long seed;
};

/* One answer under examination. */
struct audit {
    const struct task *task;
    const void *answer;
    double work, work_max;   /* recomputed so far, and about the most that may be */
    double deadline_s;       /* by `now_s`; 0 is none */
    char fault[REASON_SIZE]; /* empty until something is found wrong */
};

/* Where the harness has a general word, a workload may have its own. NULL ends a table. */
struct term {
    const char *general, *own;
};

/* A file that `generate` writes for each input. */
struct part {
    const char *name, *extension;
    void (*write)(const struct input *input, FILE *file); /* the caller checks for errors */
};

struct workload {
    const char *name;
    const char *title;               /* "Breadth-first search" */
    const char *unit, *unit_meaning; /* of a rate: "GTEPS", "billions of edges a second" */
    double unit_work;                /* a second, at a rate of 1 */
    bool is_exact;                   /* every right answer has the same bits, and so a checksum */

    /* Any of these may be NULL. The lists of texts end with NULL. */
    const char *const *problems;
    const struct term *words;       /* for `workload_phrase` */
    const struct term *field_names; /* in result and tuning files; a tally needs one to be saved */
    const char *const *phases;      /* titles of the first tallies, if those are seconds of a run */
    const char *const *examples;    /* command lines, for --help */
    const struct part *parts;       /* the first goes to standard output by default */

    /* Its own options, which fill a struct of its own. It may have none. */
    const struct option_group *groups;
    const void *defaults;
    size_t options_size;

    /* Adds its inputs to the list with `input_add`, smallest first; they may borrow from both sets
     * of options. It leaves no threads, because the caller forks afterwards. */
    bool (*build)(const struct problem_options *common, const void *options, struct input **inputs,
                  struct error *error);
    void (*free)(void *data);

    /* Finds faults at a small part of the cost of the task, and fails only for lack of memory. */
    bool (*verify)(struct audit *audit, struct error *error);
    /* Checks some words of the answer in full. An exact workload whose `verify` only samples needs
     * this, to settle which of two answers that both passed is wrong. */
    bool (*verify_words)(struct audit *audit, size_t first, size_t end, struct error *error);

    /* The rest are optional. */

    /* Adds an input whose one task is like this one but about `work` in size, to forecast speed
     * with; or nothing, if this one is no larger. The new input may borrow from the old. */
    bool (*shrink)(const struct task *task, double work, struct input **inputs,
                   struct error *error);
    /* Adds an input without tasks that borrows a part of this one's data: what the answer's words
     * from `first_word` on depend on, up to about `share` of `dataset_size`, and at least one
     * word's. Any of the whole's tasks can be solved on it. With this, devices can share a task. */
    bool (*slice)(const struct input *whole, size_t first_word, double share, struct input **slices,
                  struct error *error);
    /* Adds to a result file's object what it takes to build these inputs again. A member whose
     * name ends in _file names the user's files, and is null if none was given. */
    void (*describe)(const void *options, const struct input *inputs, struct cJSON *description);
    /* Appends what a dataset's title should say of that object. */
    void (*summarize)(const struct cJSON *description, char *title, size_t size);
};

/* Ended by NULL. The first is the default, and the one that files of version 1 hold. */
extern const struct workload *const workloads[];

/* It has only the general words and names, which is enough to present any results. */
extern const struct workload general_workload;

/* No name is the default workload, and one that this build lacks is the general one. */
const struct workload *workload_named(const char *name);

/* The sizes that were chosen, or else the usual ones: rising, and each once. */
struct number_list problem_sizes(const struct problem_options *common,
                                 const struct number_list *usual);

/* Appends an input with room for its tasks, which owns `data` whether or not this succeeds. */
struct input *input_add(struct input **inputs, const struct workload *workload, void *data,
                        size_t task_count, struct error *error);
void inputs_free(struct input *inputs);

/* The input's tasks by rising size, and of equal ones the last first. The caller frees the list. */
const struct task **input_tasks_by_size(const struct input *input, struct error *error);

/* The hash of an answer; for an exact workload, a record's checksum. */
void answer_hash(const struct input *input, const void *answer, char hash[HASH_TEXT_SIZE]);

/* The room that a solver needs for an answer. */
static inline size_t answer_bytes(const struct input *input)
{
    return (input->answer_words + input->spare_words) * sizeof(uint32_t);
}

/* Whether a verifier should stop: it has found a fault, its time is up, or we are interrupted. It
 * should ask several times a second, and find no fault with what it left unfinished. */
bool audit_is_over(const struct audit *audit);
