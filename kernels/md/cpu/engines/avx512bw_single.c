#define ENGINE md_avx512bw_single
#define LANES 16
#define IS_DOUBLE 0
#include "kernels/md/cpu/engine_body.h"
