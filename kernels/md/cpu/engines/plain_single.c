#define ENGINE md_plain_single
#define LANES 1
#define IS_DOUBLE 0
#include "kernels/md/cpu/engine_body.h"
