/* Compiles the embedded OpenCL C. */
#include <stdlib.h>
#include <string.h>

#include "backends/opencl/opencl.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

bool opencl_compose(const struct compute *compute, struct compute_program *program,
                    struct error *error)
{
    static const char *const shuffle_lines[] = {[SHUFFLE_NONE] = "",
                                                [SHUFFLE_KHR] = "",
                                                [SHUFFLE_PTX] = "#define NVIDIA_PTX\n",
                                                [SHUFFLE_INTEL] = "#define INTEL_SHUFFLE\n",
                                                [SHUFFLE_AMD] = "#define AMD_PERMUTE\n"};
    const struct opencl_device *device = &((const struct opencl *)compute)->device;
    const struct program_spec *spec = &program->spec;
    const enum shuffle_kind shuffle = spec->shuffles ? device->shuffle : SHUFFLE_NONE;
    /* With no more registers than this, 512 invocations fit one of NVIDIA's multiprocessors. */
    const bool caps_registers = shuffle == SHUFFLE_PTX && spec->work_group <= 256;
    SET_TEXT(program->options, "-cl-std=%s%s", spec->shuffles ? device->subgroup_language : "CL1.2",
             caps_registers ? " -cl-nv-maxrregcount=128" : "");

    char lines[128];
    SET_TEXT(lines, "%s%s", shuffle_lines[shuffle],
             compute->device.is_software ? "#define ON_CPU\n" : "");
    if (spec->shuffles && device->can_require_subgroup_size)
        message_append(lines, sizeof lines, "", "#define REQUIRED_SUBGROUP_SIZE %u\n",
                       compute->device.shuffle_width);
    program->suffix = ".cl";
    return program_load_source(program, lines, program->suffix, error);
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

static bool compile(const struct opencl *opencl, struct compute_program *program,
                    struct error *error)
{
    const char *source = program->code;
    cl_int status;
    cl_program unit =
        DYNAMIC(clCreateProgramWithSource)(opencl->context, 1, &source, NULL, &status);
    if (!opencl_check(status, "clCreateProgramWithSource", error))
        return false;

    if (DYNAMIC(clBuildProgram)(unit, 1, &opencl->device.id, program->options, NULL, NULL) !=
        CL_SUCCESS) {
        fail_with_log(unit, opencl->device.id, program->spec.source, error);
    } else {
        program->handle = DYNAMIC(clCreateKernel)(unit, "run", &status);
        opencl_check(status, "clCreateKernel", error);
    }
    DYNAMIC(clReleaseProgram)(unit);
    return program->handle;
}

/* NVIDIA's driver says 256 of every kernel, and runs the size that the kernel requires. */
static bool find_max_work_group(const struct opencl *opencl, struct compute_program *program,
                                struct error *error)
{
    size_t limit = 0;
    if (opencl->compute.device.vendor_id == VENDOR_NVIDIA)
        return true;
    if (!CL_CALL(clGetKernelWorkGroupInfo, program->handle, opencl->device.id,
                 CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL))
        return false;
    program->max_work_group = (uint32_t)MIN(limit, program->max_work_group);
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

bool opencl_build(struct compute *compute, struct compute_program *program, struct error *error)
{
    const struct opencl *opencl = (const struct opencl *)compute;
    return compile(opencl, program, error) && find_max_work_group(opencl, program, error) &&
           (program->spec.work_group > program->max_work_group ||
            check_subgroups(opencl, &program->spec, program->handle, error));
}

void opencl_free_program(struct compute *compute, void *program)
{
    (void)compute;
    DYNAMIC(clReleaseKernel)(program);
}
