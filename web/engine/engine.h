/* The page's engine: the workloads and their GPU solvers as WebAssembly, in a browser's worker.
 * web/page/worker.js and gpu.js supply what is imported here. */
#pragma once

#include "backends/gpu/compute.h"
#include "kernels/solver.h"

/* An import that fails throws, and the worker then drops the whole engine. */
#define IMPORT(name) __attribute__((import_module("page"), import_name(#name)))
/* These return a promise. wasm-opt's Asyncify suspends the engine until that has settled. */
#define AWAITED(name) __attribute__((import_module("awaited"), import_name(#name)))
#define EXPORT(name) __attribute__((export_name(#name)))

/* The engine tells of a task by naming its fields one by one, and then finishing it. */
IMPORT(note_number) void note_number(const char *field, double value);
IMPORT(note_text) void note_text(const char *field, const char *text);
IMPORT(note_sample) void note_sample(double wall_s);
IMPORT(note_stage) void note_stage(const char *task_id, const char *stage);
IMPORT(finish_task) void finish_task(const char *task_id, const char *status, const char *reason);

/* request.c. A request is lines of a name and a value: the workload, its options, and then `task`
 * with an id and perhaps the checksum of the right answer. */
struct request {
    const struct workload *workload;
    struct problem_options common;
    void *options;
    struct wanted_task {
        const char *id, *checksum;
    } tasks[LIST_MAX];
    size_t task_count;
};

/* The request points into the text. */
bool request_read(struct request *request, char *text, struct error *error);

/* adapter.c */
struct compute *browser_open(uint32_t work_group, uint32_t local_bytes, double buffer_bytes,
                             struct error *error);
/* Waits until the device is idle, unless a read has shown that it is. */
void browser_finish(struct compute *compute);

/* timing.c. Measures one task, and finishes it. */
struct loaded {
    struct compute *compute;
    const struct solver *solver;
    void *state, *answer;
    double load_s, tick_s;
};
bool time_task(const struct loaded *loaded, const struct task *task, const char *checksum,
               struct error *error);
