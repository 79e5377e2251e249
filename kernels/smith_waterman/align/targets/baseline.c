enum {
    VECTOR_BYTES = 16
};
#include "kernels/vector/portable.h"

#define TARGET sweep_baseline
#include "kernels/smith_waterman/align/target.h"
