#define ENGINE md_plain_double
#define LANES 1
#define IS_DOUBLE 1
#include "kernels/md/cpu/engine_body.h"
