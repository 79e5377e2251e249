enum {
    VECTOR_BYTES = 16,
    BLOCK_COLUMNS = 4,
};
#include "kernels/smith_waterman/simd/look_up/portable.h"

#define TARGET portable_baseline
#include "kernels/smith_waterman/simd/target.h"
