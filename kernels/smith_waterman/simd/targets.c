#include "kernels/smith_waterman/simd/targets.h"

#include <string.h>

#include "support/basics.h"
#include "support/message.h"

struct tier {
    const char *isa;
    bool is_present;
    const struct cpu_kernels *tuned, *portable;
};

/* Best first. */
struct tiers {
    struct tier list[3];
    size_t count;
};

static struct tiers list_tiers(void)
{
#if defined(__x86_64__)
    const struct cpu_kernels *tuned_512 =
        __builtin_cpu_is("intel") ? &tuned_avx512bw_intel : &tuned_avx512bw;
    return (struct tiers){
        {{"avx512bw", __builtin_cpu_supports("avx512bw"), tuned_512, &portable_avx512bw},
         {"avx2", __builtin_cpu_supports("avx2"), &tuned_avx2, &portable_avx2},
         {"sse2", true, NULL, &portable_baseline}},
        3};
#elif defined(__aarch64__)
    return (struct tiers){{{"neon", true, &tuned_neon, &portable_baseline}}, 1};
#else
    return (struct tiers){{{"baseline", true, NULL, &portable_baseline}}, 1};
#endif
}

void target_list_isas(struct kernel_info *kernel)
{
    const struct tiers tiers = list_tiers();
    for (const struct tier *tier = tiers.list; tier < tiers.list + tiers.count; tier++) {
        if (!tier->tuned && strcmp(kernel->name, "tuned") == 0)
            continue;
        message_append(kernel->isas, sizeof kernel->isas, ", ", "%s", tier->isa);
        if (tier->is_present)
            message_append(kernel->present_isas, sizeof kernel->present_isas, ", ", "%s",
                           tier->isa);
    }
}

static const struct tier *find_tier(const struct tiers *tiers, const char *isa, struct error *error)
{
    bool is_allowed = isa[0] == '\0';
    for (size_t i = 0; i < tiers->count; i++) {
        const struct tier *tier = &tiers->list[i];
        is_allowed = is_allowed || strcmp(isa, tier->isa) == 0;
        if (is_allowed && tier->is_present)
            return tier;
    }
    struct kernel_info portable = {.name = "portable"};
    target_list_isas(&portable);
    error_set(error, ERROR_UNSUPPORTED, "no instruction set named %s; choose from %s", isa,
              portable.present_isas);
    return NULL;
}

const struct cpu_kernels *target_choose(struct settings *settings, struct error *error)
{
    const struct tiers tiers = list_tiers();
    const struct tier *tier = find_tier(&tiers, settings->isa, error);
    if (!tier)
        return NULL;
    SET_TEXT(settings->isa, "%s", tier->isa);
    if (settings->kernel[0] == '\0')
        SET_TEXT(settings->kernel, "%s", tier->tuned ? "tuned" : "portable");

    if (strcmp(settings->kernel, "portable") == 0)
        return tier->portable;
    if (strcmp(settings->kernel, "tuned") != 0)
        error_set(error, ERROR_UNSUPPORTED, "no kernel named %s; choose tuned or portable",
                  settings->kernel);
    else if (!tier->tuned)
        error_set(error, ERROR_UNSUPPORTED,
                  "the tuned kernel needs AVX2 or NEON; only portable runs on %s", tier->isa);
    else
        return tier->tuned;
    return NULL;
}
