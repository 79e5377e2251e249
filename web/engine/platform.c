/* What the solvers and the workloads ask of an operating system. Whatever else they refer to, such
 * as the readers of files, is left undefined, and throws if it is called. */
#include <stdlib.h>
#include <string.h>

#include "backends/cpu/host.h"
#include "backends/gpu/adapter.h"
#include "support/interrupt.h"
#include "support/memory_limit.h"
#include "support/source.h"
#include "web/engine/engine.h"

IMPORT(now_ms) double now_ms(void);

double now_s(void)
{
    return now_ms() / 1000;
}

struct memory_limit memory_limit(void)
{
    return (struct memory_limit){MEMORY_BYTES, "that a page may have"};
}

int host_threads(void)
{
    return 1;
}

/* No program is built ahead, since there are no threads. */
bool background_await(const struct compute_program *program, struct error *error)
{
    (void)program, (void)error;
    return true;
}

void background_free(struct compute_program *program)
{
    (void)program;
}

/* To cancel, the page ends the worker. */
bool interrupt_pending(void)
{
    return false;
}

bool interrupt_check(struct error *error)
{
    (void)error;
    return true;
}

/* A built-in matrix is read as lines that have no source. */
void source_close(struct source *source)
{
    (void)source;
}

char *basename(const char *path)
{
    const char *slash = strrchr(path, '/');
    return (char *)(slash ? slash + 1 : path);
}

/* There is one thread, and no comparison sorts. */
static struct {
    int (*compare)(const void *, const void *, void *);
    void *context;
} sorting;

static int compare_in_context(const void *a, const void *b)
{
    return sorting.compare(a, b, sorting.context);
}

void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *context)
{
    sorting.compare = compare;
    sorting.context = context;
    qsort(items, count, size, compare_in_context);
}
