#include "kernels/smith_waterman/solvers.h"

const struct solver *const smith_waterman_solvers[] = {
    &search_scalar_solver,
    &search_simd_solver,
    &search_gpu_solver,
#if WITH_PARASAIL
    &search_parasail_solver,
#endif
#if WITH_VERILATOR
    &search_fpga_solver,
#endif
    NULL,
};
