/* The loader starts every installed driver at once, so one that aborts would take the others with
 * it. We show it a folder that holds a single driver's file instead. */
#include <glob.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/gpu/environment.h"
#include "backends/opencl/opencl.h"
#include "backends/opencl/pocl_cache.h"
#include "support/basics.h"

enum {
    PLATFORMS_MAX = 16
};

bool opencl_check(cl_int status, const char *call, struct error *error)
{
    switch (status) {
    case CL_SUCCESS:
        return true;
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
        return fail(error, "%s: out of memory (OpenCL error %d)", call, status);
    case CL_OUT_OF_RESOURCES:
        return fail(error, "%s: the device is out of resources or was lost (OpenCL error %d)", call,
                    status);
    default:
        return fail(error, "%s failed with OpenCL error %d", call, status);
    }
}

static bool is_pocl(cl_platform_id platform)
{
    char name[128] = "";
    DYNAMIC(clGetPlatformInfo)(platform, CL_PLATFORM_NAME, sizeof name, name, NULL);
    return strcmp(name, "Portable Computing Language") == 0;
}

/* Some loaders list a library's platform once for each time that it is registered. */
static bool is_repeat(const cl_platform_id *platforms, cl_uint index)
{
    for (cl_uint i = 0; i < index; i++)
        if (platforms[i] == platforms[index])
            return true;
    return false;
}

static bool find_devices(int driver, cl_device_id ids[DEVICES_MAX], int *count, struct error *error)
{
    struct error cache_error;
    const bool has_cache = driver == ALL_DRIVERS || pocl_provide_cache(&cache_error);
    bool needs_cache = false;

    cl_platform_id platforms[PLATFORMS_MAX];
    cl_uint platform_count = 0;
    cl_int status = DYNAMIC(clGetPlatformIDs)(PLATFORMS_MAX, platforms, &platform_count);
    if (status == CL_PLATFORM_NOT_FOUND_KHR)
        return true;
    if (!opencl_check(status, "clGetPlatformIDs", error))
        return false;

    for (cl_uint i = 0; i < MIN(platform_count, PLATFORMS_MAX) && *count < DEVICES_MAX; i++) {
        if (is_repeat(platforms, i))
            continue;
        needs_cache |= is_pocl(platforms[i]);
        const cl_uint room = (cl_uint)(DEVICES_MAX - *count);
        cl_uint found = 0;
        status =
            DYNAMIC(clGetDeviceIDs)(platforms[i], CL_DEVICE_TYPE_ALL, room, ids + *count, &found);
        if (status == CL_DEVICE_NOT_FOUND)
            continue;
        if (!opencl_check(status, "clGetDeviceIDs", error))
            return false;
        *count += (int)MIN(found, room);
    }
    return *count > 0 || has_cache || !needs_cache || fail(error, "%s", cache_error.message);
}

static bool find_devices_of(const char *icd_file, cl_device_id ids[DEVICES_MAX], int *count,
                            struct error *error)
{
    char folder[PATH_MAX], vendors[PATH_MAX], link[PATH_MAX], target[PATH_MAX];
    SET_TEXT(folder, "%s/swbench-XXXXXX", environment_or("TMPDIR", "/tmp"));
    if (!realpath(icd_file, target))
        return fail(error, "cannot read %s: %m", icd_file);
    if (!mkdtemp(folder))
        return fail(error, "cannot create %s: %m", folder);
    /* The loaders of CUDA and ROCm put no slash between the folder and a file's name. */
    SET_TEXT(vendors, "%s/", folder);
    SET_TEXT(link, "%sdriver.icd", vendors);

    char *before = environment_replace("OCL_ICD_VENDORS", vendors);
    const bool ok = symlink(target, link) == 0 ? find_devices(0, ids, count, error)
                                               : fail(error, "cannot create %s: %m", link);
    environment_restore("OCL_ICD_VENDORS", before);
    unlink(link);
    rmdir(folder);
    return ok;
}

bool opencl_load_driver(int driver, int *driver_count, cl_device_id ids[DEVICES_MAX], int *count,
                        struct error *error)
{
    if (!dynamic_load("the OpenCL loader", "libOpenCL.so.1", "clGetKernelSubGroupInfo", error))
        return false;

    /* Where the user named the drivers, or they are not in the usual place, the loader decides. */
    char pattern[PATH_MAX];
    SET_TEXT(pattern, "%s/*.icd",
             environment_or("OCL_ICD_VENDORS",
                            environment_or("OPENCL_VENDOR_PATH", "/etc/OpenCL/vendors")));
    glob_t files = {0};
    if (!getenv("OCL_ICD_FILENAMES"))
        glob(pattern, 0, NULL, &files);

    *count = 0;
    *driver_count = (int)MAX(files.gl_pathc, 1);
    const bool ok = files.gl_pathv && (size_t)driver < files.gl_pathc
                        ? find_devices_of(files.gl_pathv[driver], ids, count, error)
                        : find_devices(driver, ids, count, error);
    globfree(&files);
    return ok;
}
