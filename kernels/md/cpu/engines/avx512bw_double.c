#define ENGINE md_avx512bw_double
#define LANES 8
#define IS_DOUBLE 1
#include "kernels/md/cpu/engine_body.h"
