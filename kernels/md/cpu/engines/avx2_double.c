#define ENGINE md_avx2_double
#define LANES 4
#define IS_DOUBLE 1
#include "kernels/md/cpu/engine_body.h"
