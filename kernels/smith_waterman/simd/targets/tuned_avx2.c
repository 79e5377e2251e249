#include "kernels/smith_waterman/simd/look_up/avx2.h"

#define TARGET tuned_avx2
#include "kernels/smith_waterman/simd/target.h"
