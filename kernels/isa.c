#include "kernels/isa.h"

#include <string.h>

#include "support/basics.h"
#include "support/message.h"

struct tier {
    enum isa isa;
    const char *name;
    bool is_present;
};

/* Best first. */
struct tiers {
    struct tier list[3];
    size_t count;
};

static struct tiers list_tiers(void)
{
#if defined(__x86_64__)
    return (struct tiers){{{ISA_AVX512BW, "avx512bw", __builtin_cpu_supports("avx512bw")},
                           {ISA_AVX2, "avx2", __builtin_cpu_supports("avx2")},
                           {ISA_BASELINE, "sse2", true}},
                          3};
#elif defined(__aarch64__)
    return (struct tiers){{{ISA_BASELINE, "neon", true}}, 1};
#else
    return (struct tiers){{{ISA_BASELINE, "baseline", true}}, 1};
#endif
}

void isa_offer(struct kernel_info *kernel, enum isa lowest)
{
    const struct tiers tiers = list_tiers();
    for (const struct tier *tier = tiers.list; tier < tiers.list + tiers.count; tier++) {
        if (tier->isa < lowest)
            continue;
        message_append(kernel->isas, sizeof kernel->isas, ", ", "%s", tier->name);
        if (tier->is_present)
            message_append(kernel->present_isas, sizeof kernel->present_isas, ", ", "%s",
                           tier->name);
    }
}

bool isa_choose(struct settings *settings, enum isa *isa, struct error *error)
{
    const struct tiers tiers = list_tiers();
    bool is_allowed = settings->isa[0] == '\0';
    for (const struct tier *tier = tiers.list; tier < tiers.list + tiers.count; tier++) {
        is_allowed = is_allowed || strcmp(settings->isa, tier->name) == 0;
        if (is_allowed && tier->is_present) {
            SET_TEXT(settings->isa, "%s", tier->name);
            *isa = tier->isa;
            return true;
        }
    }
    struct kernel_info any = {0};
    isa_offer(&any, ISA_BASELINE);
    return fail_unsupported(error, "no instruction set named %s; choose from %s", settings->isa,
                            any.present_isas);
}
