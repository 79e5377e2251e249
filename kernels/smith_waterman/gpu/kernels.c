#include "kernels/smith_waterman/gpu/kernels.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/gpu/layout.h"
#include "support/basics.h"

#define FP16_SIGN 0x8000U

static uint32_t encode_int32(int32_t score)
{
    return (uint32_t)score;
}

static uint32_t encode_int16(int32_t score)
{
    return (uint16_t)score;
}

/* The half-precision float whose bits, read as an integer, are the score's magnitude. */
static uint32_t encode_subnormal(int32_t score)
{
    return (score < 0 ? FP16_SIGN : 0) | (uint32_t)abs(score);
}

/* score / 2048 as a half-precision float, for a magnitude below 2048. */
static uint32_t encode_fp16(int32_t score)
{
    if (score == 0)
        return 0;
    const uint32_t magnitude = (uint32_t)abs(score);
    const uint32_t top_bit = 31 - (uint32_t)__builtin_clz(magnitude);
    const uint32_t exponent = top_bit - 11 + 15, fraction = (magnitude << (10 - top_bit)) & 0x3ff;
    return (score < 0 ? FP16_SIGN : 0) | exponent << 10 | fraction;
}

static const struct gpu_kernel dpx_kernel = {
    .name = "dpx",
    .summary = "packed 16-bit lanes on NVIDIA's DPX instructions",
    .arithmetic = "dpx",
    .needs = FEATURE_PTX_DPX,
    .unavailable = "needs CUDA 12 or OpenCL, on an NVIDIA GPU of compute capability 9.0 or later",
    .subjects = 2,
    .scores_per_word = 2,
    .exact_below = 2048,
    .encode = encode_subnormal,
    .padding = FP16_SIGN | FP16_HUGE,
};

static const struct gpu_kernel ptx_fp16_kernel = {
    .name = "fp16",
    .summary = "packed half-precision lanes, in PTX",
    .arithmetic = "ptx_fp16",
    .needs = FEATURE_PTX_FP16,
    .subjects = 2,
    .scores_per_word = 2,
    .exact_below = 2048,
    .encode = encode_fp16,
    .padding = FP16_SIGN | FP16_HUGE,
};

static const struct gpu_kernel fp16_kernel = {
    .name = "fp16",
    .summary = "packed half-precision lanes",
    .arithmetic = "fp16",
    .needs = FEATURE_FP16,
    .unavailable = "the driver has no half-precision arithmetic",
    .subjects = 2,
    .scores_per_word = 2,
    .spare_rows = 2,
    .exact_below = 2048,
    .encode = encode_fp16,
    .padding = FP16_SIGN | FP16_HUGE,
};

static const struct gpu_kernel int16_kernel = {
    .name = "int16",
    .summary = "packed 16-bit integer lanes",
    .arithmetic = "int16",
    .needs = FEATURE_INT16,
    .unavailable = "the driver has no 16-bit integers",
    .subjects = 2,
    .scores_per_word = 2,
    .exact_below = INT16_MAX,
    .encode = encode_int16,
    .padding = (uint16_t)-INT16_HUGE,
};

const struct gpu_kernel portable_kernel = {
    .name = "portable",
    .summary = "32-bit lanes that talk through local memory; needs no extension",
    .arithmetic = "int32",
    .subjects = 1,
    .scores_per_word = 1,
    .exact_below = INT32_MAX,
    .encode = encode_int32,
    .padding = (uint32_t)-INT32_HUGE,
};

static bool is_available(const struct gpu_kernel *kernel, const struct device_info *device)
{
    return (kernel->needs & ~device->features) == 0;
}

/* NVIDIA's compilers take 16-bit integer vectors apart, which loses even to 32-bit lanes.
 * Elsewhere integers are as fast as floats and overflow later. */
static int rank_kernels(const struct device_info *device,
                        const struct gpu_kernel *ranked[KERNELS_MAX])
{
    int count = 0;
    if (device->vendor_id == VENDOR_NVIDIA) {
        ranked[count++] = &dpx_kernel;
        ranked[count++] = is_available(&ptx_fp16_kernel, device) ? &ptx_fp16_kernel : &fp16_kernel;
        ranked[count++] = &portable_kernel;
        ranked[count++] = &int16_kernel;
    } else {
        ranked[count++] = &int16_kernel;
        ranked[count++] = &fp16_kernel;
        ranked[count++] = &portable_kernel;
    }
    return count;
}

void gpu_list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    static const int lanes[] = {4, 8, 16, 32}, rows[] = {8, 12, 16, 20, 24, 28, 32};
    const struct gpu_kernel *ranked[KERNELS_MAX];
    const int count = rank_kernels(device, ranked);
    for (int i = 0; i < count; i++) {
        struct kernel_info *info = kernel_add(kernels, ranked[i]->name, ranked[i]->summary);
        if (!is_available(ranked[i], device))
            SET_TEXT(info->unavailable, "%s", ranked[i]->unavailable);
        kernel_offer_work_groups(info, device);
        memcpy(info->choices[TUNABLE_LANES], lanes, sizeof lanes);
        memcpy(info->choices[TUNABLE_ROWS], rows, sizeof rows);
    }
}

const struct gpu_kernel *gpu_kernel_find(const struct device_info *device, const char *name,
                                         struct error *error)
{
    const bool is_auto = name[0] == '\0' || strcmp(name, "auto") == 0;
    const struct gpu_kernel *ranked[KERNELS_MAX];
    const int count = rank_kernels(device, ranked);
    const char *reason = "this device has no such kernel";
    for (int i = 0; i < count; i++) {
        if (!is_auto && strcmp(name, ranked[i]->name) != 0)
            continue;
        if (is_available(ranked[i], device))
            return ranked[i];
        reason = ranked[i]->unavailable;
    }
    error_set(error, ERROR_UNSUPPORTED, "kernel %s: %s", name, reason);
    return NULL;
}

int32_t gpu_kernel_limit(const struct gpu_kernel *kernel, const struct scoring *scoring)
{
    const struct score_range range = scoring_range(scoring);
    const int32_t largest_cost = MAX(MAX(range.highest, -range.lowest), scoring->gap_open);
    return largest_cost > kernel->exact_below / 4 ? 0 : kernel->exact_below - range.highest;
}
