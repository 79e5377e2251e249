/* Which compiled kernels this CPU can run. */
#pragma once

#include "kernels/settings.h"
#include "kernels/smith_waterman/simd/kernels.h"

/* The instruction sets of this architecture that have the kernel, parted by commas. */
void target_list_isas(const char *kernel, char *text, size_t size);

/* The best kernels for `settings->kernel` at or below `settings->isa`; either may be empty. Writes
 * both names back. */
const struct cpu_kernels *target_choose(struct settings *settings, struct error *error);
