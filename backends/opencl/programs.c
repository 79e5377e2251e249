/* Compiles the embedded OpenCL C. */
#include <stdlib.h>
#include <string.h>

#include "backends/opencl/opencl.h"
#include "support/basics.h"
#include "support/memory.h"

struct options {
    char text[512];
};

static void define(struct options *options, const char *name, long value)
{
    const size_t used = strlen(options->text);
    snprintf(options->text + used, sizeof options->text - used, " -D%s=%ld", name, value);
}

static struct options options_for(const struct opencl *opencl, const struct program_spec *spec)
{
    const struct opencl_device *device = &opencl->device;
    struct options options;
    /* With no more registers than this, 512 invocations fit one of NVIDIA's multiprocessors. */
    const bool caps_registers =
        spec->shuffles && device->shuffle == SHUFFLE_PTX && spec->work_group <= 256;
    SET_TEXT(options.text, "-cl-std=%s%s", spec->shuffles ? device->subgroup_language : "CL1.2",
             caps_registers ? " -cl-nv-maxrregcount=128" : "");
    define(&options, "WORK_GROUP", spec->work_group);
    define(&options, "SHUFFLE", spec->shuffles);
    for (const struct compute_constant *constant = spec->constants; constant->name; constant++)
        define(&options, constant->name, constant->value);
    if (spec->shuffles && device->shuffle == SHUFFLE_PTX)
        define(&options, "NVIDIA_PTX", 1);
    if (spec->shuffles && device->shuffle == SHUFFLE_INTEL)
        define(&options, "INTEL_SHUFFLE", 1);
    if (device->can_require_subgroup_size && spec->shuffles)
        define(&options, "REQUIRED_SUBGROUP_SIZE", opencl->compute.device.shuffle_width);
    return options;
}

static bool fail_with_log(cl_program program, cl_device_id device, const char *name,
                          struct error *error)
{
    size_t size = 0;
    DYNAMIC(clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);
    char *log = allocate(size + 1, 1, error);
    if (!log)
        return false;
    DYNAMIC(clGetProgramBuildInfo)(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    error_set(error, ERROR_FAILED, "the driver cannot compile %s: %s", name, log);
    free(log);
    return false;
}

static cl_kernel compile(const struct opencl *opencl, const struct program_spec *spec,
                         struct error *error)
{
    const struct asset *asset = program_asset(spec, ".cl", error);
    if (!asset)
        return NULL;
    const char *source = asset->data;
    cl_int status;
    cl_program program =
        DYNAMIC(clCreateProgramWithSource)(opencl->context, 1, &source, NULL, &status);
    if (!opencl_check(status, "clCreateProgramWithSource", error))
        return NULL;

    cl_kernel kernel = NULL;
    const struct options options = options_for(opencl, spec);
    if (DYNAMIC(clBuildProgram)(program, 1, &opencl->device.id, options.text, NULL, NULL) !=
        CL_SUCCESS) {
        fail_with_log(program, opencl->device.id, spec->source, error);
    } else {
        kernel = DYNAMIC(clCreateKernel)(program, "run", &status);
        opencl_check(status, "clCreateKernel", error);
    }
    DYNAMIC(clReleaseProgram)(program);
    return kernel;
}

/* NVIDIA's driver says 256 of every kernel, and runs the size that the kernel requires. */
static bool check_work_group(const struct opencl *opencl, const struct program_spec *spec,
                             cl_kernel kernel, struct error *error)
{
    size_t limit = 0;
    if (opencl->compute.device.vendor_id == VENDOR_NVIDIA)
        return true;
    if (!CL_CALL(clGetKernelWorkGroupInfo, kernel, opencl->device.id, CL_KERNEL_WORK_GROUP_SIZE,
                 sizeof limit, &limit, NULL))
        return false;
    if (spec->work_group > limit)
        return fail_unsupported(error, "work-group size %u is over this kernel's limit of %zu",
                                spec->work_group, limit);
    return true;
}

/* A compiler that cannot be told the sub-group size may choose it anew for each kernel. */
static bool check_subgroups(const struct opencl *opencl, const struct program_spec *spec,
                            cl_kernel kernel, struct error *error)
{
    const struct opencl_device *device = &opencl->device;
    if (!spec->shuffles || device->shuffle != SHUFFLE_KHR ||
        strcmp(opencl->compute.device.api, "OpenCL 2.1") < 0)
        return true;
    const size_t work_group = spec->work_group;
    size_t size = 0;
    if (!CL_CALL(clGetKernelSubGroupInfo, kernel, device->id,
                 CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, sizeof work_group, &work_group,
                 sizeof size, &size, NULL))
        return false;
    if (size != opencl->compute.device.shuffle_width)
        return fail_unsupported(error, "the driver gave this kernel sub-groups of %zu, not %u",
                                size, opencl->compute.device.shuffle_width);
    return true;
}

void *opencl_build(struct compute *compute, const struct program_spec *spec, struct error *error)
{
    const struct opencl *opencl = (const struct opencl *)compute;
    cl_kernel kernel = compile(opencl, spec, error);
    if (!kernel || (check_work_group(opencl, spec, kernel, error) &&
                    check_subgroups(opencl, spec, kernel, error)))
        return kernel;
    opencl_free_program(compute, kernel);
    return NULL;
}

void opencl_free_program(struct compute *compute, void *program)
{
    (void)compute;
    DYNAMIC(clReleaseKernel)(program);
}
