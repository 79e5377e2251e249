enum {
    VECTOR_BYTES = 64,
    BLOCK_COLUMNS = 10,
};
#include "kernels/cpu/vector/portable.h"

#define TARGET portable_avx512bw
#include "kernels/cpu/target.h"
