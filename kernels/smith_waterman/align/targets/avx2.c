#include "kernels/vector/avx2.h"

#define TARGET sweep_avx2
#include "kernels/smith_waterman/align/target.h"
