#include "kernels/md/cpu/engine.h"

extern const struct engine md_plain_single, md_plain_double, md_baseline_single, md_baseline_double,
    md_avx2_single, md_avx2_double, md_avx512bw_single, md_avx512bw_double;

const struct engine *plain_engine(bool is_double)
{
    return is_double ? &md_plain_double : &md_plain_single;
}

const struct engine *vector_engine(bool is_double, enum isa isa)
{
#if defined(__x86_64__)
    if (isa == ISA_AVX512BW)
        return is_double ? &md_avx512bw_double : &md_avx512bw_single;
    if (isa == ISA_AVX2)
        return __builtin_cpu_supports("fma") ? is_double ? &md_avx2_double : &md_avx2_single : NULL;
#endif
    (void)isa;
    return is_double ? &md_baseline_double : &md_baseline_single;
}

/* They come nearly in order. */
static void insert_run(struct candidates *candidates, struct span run)
{
    struct span *at = &candidates->runs[candidates->run_count++];
    for (; at > candidates->runs && at[-1].first > run.first; at--)
        *at = at[-1];
    *at = run;
}

static void merge_runs(struct candidates *candidates)
{
    struct span *last = candidates->runs;
    candidates->cluster_count = last->end - last->first;
    for (const struct span *run = last + 1; run < candidates->runs + candidates->run_count; run++) {
        if (run->first > last->end) {
            *++last = *run;
            candidates->cluster_count += run->end - run->first;
        } else if (run->end > last->end) {
            candidates->cluster_count += run->end - last->end;
            last->end = run->end;
        }
    }
    candidates->run_count = (size_t)(last + 1 - candidates->runs);
}

/* A cluster may go on from one row of cells to later ones. */
void find_candidates(const struct cells *cells, uint32_t cluster, uint32_t lanes,
                     struct candidates *candidates)
{
    const uint32_t end = MIN((cluster + 1) * lanes, cells->count), along = cells->grid.cells[0];
    const int shift = __builtin_ctz(lanes);
    candidates->run_count = 0;
    for (uint32_t at = cluster * lanes; at < end;) {
        const uint32_t first_cell = cells->homes[cells->order[at]];
        at = MIN(cells->starts[(size_t)(first_cell / along + 1) * along], end);
        struct span runs[RUNS_MAX];
        const size_t count =
            cells_around(cells, first_cell, cells->homes[cells->order[at - 1]], runs);
        for (const struct span *run = runs; run < runs + count; run++)
            insert_run(candidates,
                       (struct span){run->first >> shift, ((run->end - 1) >> shift) + 1});
    }
    merge_runs(candidates);
}
