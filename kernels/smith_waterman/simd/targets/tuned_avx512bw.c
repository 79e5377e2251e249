#define SLOW_MAXIMA /* as on Zen 5 */
#include "kernels/smith_waterman/simd/look_up/avx512bw.h"

#define TARGET tuned_avx512bw
#include "kernels/smith_waterman/simd/target.h"
