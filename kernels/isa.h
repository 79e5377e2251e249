/* The instruction set of a kernel that is compiled for several. */
#pragma once

#include "kernels/settings.h"

enum isa {
    ISA_BASELINE, /* what every CPU of the architecture has: SSE2, or NEON */
    ISA_AVX2,
    ISA_AVX512BW,
};

/* Fills in the instruction sets of a kernel that runs under `lowest` and all above it. */
void isa_offer(struct kernel_info *kernel, enum isa lowest);

/* The best that this CPU has at or below `settings->isa`, which may be empty. Writes its name back.
 */
bool isa_choose(struct settings *settings, enum isa *isa, struct error *error);
