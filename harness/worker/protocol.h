/* What passes between worker.c, in the parent, and serve.c, in the child. The child sends one
 * reply when it has loaded the input, then one for each request. */
#pragma once

#include "harness/worker/worker.h"

struct request {
    enum request_kind {
        REQUEST_CONFIGURE,
        REQUEST_RUN,
        REQUEST_COUNTERS,
        REQUEST_POWER,
        REQUEST_CEILING,
    } kind;
    struct settings settings;
    const struct task *task; /* the child inherited it at the same address */
};

struct reply {
    bool succeeded;
    bool is_spent; /* the solver can now only be closed */
    uint64_t peak_memory_bytes;
};

/* Memory that both processes map. It is the child's from a request until the reply. */
struct exchange {
    struct error error;
    struct run_result run;
    struct counter_values counters;
    double watts, ceiling_rate;
    _Alignas(64) uint32_t answer[];
};

struct serve_context {
    const struct worker_setup *setup;
    struct exchange *exchange;
};

/* The child's whole life; `context` is a struct serve_context. */
void serve(int socket, void *context);
