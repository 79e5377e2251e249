#define ENGINE md_avx2_single
#define LANES 8
#define IS_DOUBLE 0
#include "kernels/md/cpu/engine_body.h"
