#define ENGINE md_baseline_double
#define LANES 2
#define IS_DOUBLE 1
#include "kernels/md/cpu/engine_body.h"
