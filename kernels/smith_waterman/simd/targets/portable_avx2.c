enum {
    VECTOR_BYTES = 32,
    BLOCK_COLUMNS = 4,
};
#include "kernels/smith_waterman/simd/look_up/portable.h"

#define TARGET portable_avx2
#include "kernels/smith_waterman/simd/target.h"
