/* Which compiled kernels this CPU can run. */
#pragma once

#include "kernels/settings.h"
#include "kernels/smith_waterman/simd/kernels.h"

/* Fills in the instruction sets of the kernel that has this `name`, parted by commas. */
void target_list_isas(struct kernel_info *kernel);

/* The best kernels for `settings->kernel` at or below `settings->isa`; either may be empty. Writes
 * both names back. */
const struct cpu_kernels *target_choose(struct settings *settings, struct error *error);
