/* Programs that are built on threads of their own, while the device works. */
#include <omp.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

#include "backends/gpu/adapter.h"

struct background_build {
    struct compute *compute;
    struct compute_program *program;
    struct background_build
        *earlier; /* which must end first, so that each core has one at a time */
    pthread_t thread;
    sem_t ended; /* whoever takes it gives it back */
    bool ok;
    struct error error;
};

static void await_end(struct background_build *build)
{
    while (sem_wait(&build->ended) != 0) /* a signal */
        continue;
    sem_post(&build->ended);
}

static void *run_build(void *context)
{
    struct background_build *build = context;
    if (build->earlier)
        await_end(build->earlier);
    build->ok = build->compute->adapter->build(build->compute, build->program, &build->error);
    sem_post(&build->ended);
    return NULL;
}

bool background_start(struct compute *compute, struct compute_program *program)
{
    const struct compute_program *earlier = compute->programs;
    for (int cores = omp_get_num_procs(); earlier && cores > 1; cores--)
        earlier = earlier->next;
    struct background_build *build = malloc(sizeof *build);
    if (!build)
        return false;
    *build = (struct background_build){compute, program,
                                       .earlier = earlier ? earlier->background : NULL};
    sem_init(&build->ended, 0, 0);
    if (pthread_create(&build->thread, NULL, run_build, build) != 0) {
        free(build);
        return false;
    }
    program->background = build;
    return true;
}

bool background_await(const struct compute_program *program, struct error *error)
{
    struct background_build *build = program->background;
    if (!build)
        return true;
    await_end(build);
    if (!build->ok)
        *error = build->error;
    return build->ok;
}

void background_free(struct compute_program *program)
{
    if (program->background)
        pthread_join(program->background->thread, NULL);
    free(program->background);
}
