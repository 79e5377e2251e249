enum {
    VECTOR_BYTES = 64,
    BLOCK_COLUMNS = 10,
};
#include "kernels/smith_waterman/simd/look_up/portable.h"

#define TARGET portable_avx512bw
#include "kernels/smith_waterman/simd/target.h"
