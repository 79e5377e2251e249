#include "kernels/smith_waterman/simd/targets.h"

#include <string.h>

#include "kernels/isa.h"
#include "support/basics.h"

struct tier {
    const struct cpu_kernels *tuned, *portable;
};

static struct tier tier_of(enum isa isa)
{
#if defined(__x86_64__)
    const struct tier tiers[] = {
        [ISA_BASELINE] = {NULL, &portable_baseline},
        [ISA_AVX2] = {&tuned_avx2, &portable_avx2},
        [ISA_AVX512BW] = {__builtin_cpu_is("intel") ? &tuned_avx512bw_intel : &tuned_avx512bw,
                          &portable_avx512bw}};
#elif defined(__aarch64__)
    const struct tier tiers[] = {{&tuned_neon, &portable_baseline}};
#else
    const struct tier tiers[] = {{NULL, &portable_baseline}};
#endif
    return tiers[isa];
}

void target_list_isas(struct kernel_info *kernel)
{
    const bool runs_anywhere = tier_of(ISA_BASELINE).tuned || strcmp(kernel->name, "tuned") != 0;
    isa_offer(kernel, runs_anywhere ? ISA_BASELINE : ISA_AVX2);
}

const struct cpu_kernels *target_choose(struct settings *settings, struct error *error)
{
    enum isa isa;
    if (!isa_choose(settings, &isa, error))
        return NULL;
    const struct tier tier = tier_of(isa);
    if (settings->kernel[0] == '\0')
        SET_TEXT(settings->kernel, "%s", tier.tuned ? "tuned" : "portable");

    if (strcmp(settings->kernel, "portable") == 0)
        return tier.portable;
    if (strcmp(settings->kernel, "tuned") != 0)
        error_set(error, ERROR_UNSUPPORTED, "no kernel named %s; choose tuned or portable",
                  settings->kernel);
    else if (!tier.tuned)
        error_set(error, ERROR_UNSUPPORTED,
                  "the tuned kernel needs AVX2 or NEON; only portable runs on %s", settings->isa);
    else
        return tier.tuned;
    return NULL;
}
