/* A simulation on the CPU. Places and velocities are kept, and integrated, in double precision,
 * whichever precision the engine finds forces in. */
#pragma once

#include "kernels/md/cpu/engine.h"
#include "kernels/md/solvers.h"

struct ensemble {
    struct scene scene;
    const struct engine *engine;
    int threads;

    /* In the scene's order. Between steps, velocities are half a step ahead of the forces. */
    double *velocities[3], *anchors[3]; /* the places when the lists were built */
    uint32_t *numbers;                  /* in the start's order */
    double *spare;                      /* to sort into */
    uint32_t *spare_numbers;

    struct block *blocks;
    size_t block_count;
};

/* It must be freed even after a failure. */
bool ensemble_create(struct ensemble *ensemble, const struct simulation *simulation,
                     struct error *error);
void ensemble_free(struct ensemble *ensemble);

bool ensemble_configure(struct ensemble *ensemble, const struct engine *engine, int threads,
                        struct error *error);

/* Puts the particles back at the start, and packs them. */
void ensemble_restart(struct ensemble *ensemble);

/* Sorts the particles by cell, and builds their lists. */
bool ensemble_rebuild(struct ensemble *ensemble, struct error *error);

/* Finds all forces, and if asked each block's potential and virial. */
void ensemble_pull(struct ensemble *ensemble, bool measures);

/* steps.c: from the start to the last step. */
bool ensemble_run(struct ensemble *ensemble, const struct outcome *outcome,
                  struct run_report *report, struct error *error);

/* Lists reach this far beyond the cut-off, and last until a particle has moved half as far. */
#define CPU_SKIN 0.3

#define PRAGMA(text) _Pragma(#text)
#define FOR_EACH_BLOCK(ensemble, ...)                                                              \
    PRAGMA(omp parallel for schedule(static) num_threads((ensemble)->threads) __VA_ARGS__)         \
    for (struct block *block = (ensemble)->blocks;                                                 \
         block < (ensemble)->blocks + (ensemble)->block_count; block++)
