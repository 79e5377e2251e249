#define ONE_PORT_FOR_MAXIMA
#include "kernels/smith_waterman/simd/look_up/avx512bw.h"

#define TARGET tuned_avx512bw_intel
#include "kernels/smith_waterman/simd/target.h"
