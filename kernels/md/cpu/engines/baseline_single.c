#define ENGINE md_baseline_single
#define LANES 4
#define IS_DOUBLE 0
#include "kernels/md/cpu/engine_body.h"
