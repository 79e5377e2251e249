#include "kernels/smith_waterman/simd/look_up/neon.h"

#define TARGET tuned_neon
#include "kernels/smith_waterman/simd/target.h"
