/* Result files are published, so only variables on a fixed list are recorded. */
#include "harness/probes/provenance.h"

#include <string.h>
#include <unistd.h>

#include "support/basics.h"

// clang-format off
static const char *const steering_prefixes[] = {
    /* OpenMP, and which libraries are loaded */
    "OMP_", "GOMP_", "KMP_", "LD_LIBRARY_PATH", "LD_PRELOAD",
    /* The loaders, PoCL and Intel's CPU runtime */
    "OCL_", "OPENCL_", "VK_", "WGPU_", "POCL_", "CL_CONFIG_",
    /* Mesa */
    "MESA_", "GALLIUM_", "GALLIVM_", "LP_", "LVP_", "NIR_", "RUSTICL_", "RADV_", "ACO_", "ANV_",
    "NVK_", "NAK_", "DRI_PRIME",
    /* NVIDIA, AMD and Intel */
    "CUDA_", "NVRTC_", "__GL_", "__NV_",
    "AMD_", "GPU_", "HIP_", "HIPRTC_", "HSA_", "ROC_", "ROCR_",
    "INTEL_", "IGC_", "NEO_", "ONEAPI_DEVICE_", "SYCL_", "ZE_",
};
// clang-format on

/* A prefix may be some service's too. */
static const char *const secret_words[] = {"AUTH",  "CREDENTIAL", "KEY",  "LICENSE",
                                           "PASSW", "SECRET",     "TOKEN"};

static bool is_recorded(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(secret_words); i++)
        if (strcasestr(name, secret_words[i]))
            return false;
    for (size_t i = 0; i < COUNT_OF(steering_prefixes); i++)
        if (strncmp(name, steering_prefixes[i], strlen(steering_prefixes[i])) == 0)
            return true;
    return false;
}

static bool add_variable(cJSON *object, const char *assignment)
{
    char name[128];
    const size_t length = strcspn(assignment, "=");
    SET_TEXT(name, "%.*s", (int)length, assignment);
    if (length >= sizeof name || !assignment[length] || !is_recorded(name) ||
        cJSON_GetObjectItemCaseSensitive(object, name))
        return true;
    return cJSON_AddStringToObject(object, name, assignment + length + 1);
}

cJSON *provenance_environment(struct error *error)
{
    cJSON *object = cJSON_CreateObject();
    bool is_complete = object != NULL;
    for (char **assignment = environ; is_complete && *assignment; assignment++)
        is_complete = add_variable(object, *assignment);
    if (is_complete)
        return object;
    cJSON_Delete(object);
    error_set(error, ERROR_FAILED, "out of memory");
    return NULL;
}
