/* An OpenCL driver that passes PoCL's devices off as GPUs, so that they really compute.
 * A link to it, NAME, plays the driver that NAME.txt describes:
 *
 *     PLATFORM|VERSION|EXTENSIONS        the last say how it reports a GPU's address
 *     NAME|VENDOR ID|PCI ADDRESS         a line for each GPU
 */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GPUS_MAX = 8
};

static struct {
    char name[64], version[64], extensions[128];
    struct gpu {
        char name[64];
        cl_uint vendor;
        cl_device_pci_bus_info_khr address;
    } gpus[GPUS_MAX];
    cl_device_id ids[GPUS_MAX];
    cl_uint count;
    cl_platform_id platform;
    cl_icd_dispatch pocl, own;
} driver;

static cl_int answer(const void *data, size_t bytes, size_t size, void *value, size_t *needed)
{
    if (value && size < bytes)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, data, bytes);
    if (needed)
        *needed = bytes;
    return CL_SUCCESS;
}

#define TEXT(text) answer(text, strlen(text) + 1, size, value, needed)
#define DATA(data) answer(&(data), sizeof(data), size, value, needed)

static cl_int platform_info(cl_platform_id platform, cl_platform_info name, size_t size,
                            void *value, size_t *needed)
{
    return name == CL_PLATFORM_NAME
               ? TEXT(driver.name)
               : driver.pocl.clGetPlatformInfo(platform, name, size, value, needed);
}

static cl_int device_ids(cl_platform_id platform, cl_device_type type, cl_uint room,
                         cl_device_id *ids, cl_uint *count)
{
    return type & CL_DEVICE_TYPE_GPU
               ? driver.pocl.clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, room, ids, count)
               : CL_DEVICE_NOT_FOUND;
}

static cl_int device_info(cl_device_id id, cl_device_info name, size_t size, void *value,
                          size_t *needed)
{
    const struct gpu *gpu = driver.gpus;
    while (driver.ids[gpu - driver.gpus] != id)
        gpu++;
    const cl_device_type type = CL_DEVICE_TYPE_GPU;
    const cl_uchar topology[24] = {1, [21] = (cl_uchar)gpu->address.pci_bus,
                                   (cl_uchar)gpu->address.pci_device,
                                   (cl_uchar)gpu->address.pci_function};
    switch (name) {
    case CL_DEVICE_TYPE:
        return DATA(type);
    case CL_DEVICE_NAME:
        return TEXT(gpu->name);
    case CL_DEVICE_VENDOR_ID:
        return DATA(gpu->vendor);
    case CL_DRIVER_VERSION:
        return TEXT(driver.version);
    case CL_DEVICE_EXTENSIONS:
        return TEXT(driver.extensions);
    case CL_DEVICE_PCI_BUS_INFO_KHR:
        return DATA(gpu->address);
    case CL_DEVICE_TOPOLOGY_AMD:
        return DATA(topology);
    default:
        return driver.pocl.clGetDeviceInfo(id, name, size, value, needed);
    }
}

static void read_description(void)
{
    Dl_info self;
    char path[PATH_MAX], devices[GPUS_MAX * sizeof "pthread "] = "", *end = devices;
    dladdr(&driver, &self);
    snprintf(path, sizeof path, "%s.txt", self.dli_fname);
    FILE *file = fopen(path, "r");
    if (!file || fscanf(file, "%63[^|]|%63[^|]|%127[^\n]", driver.name, driver.version,
                        driver.extensions) != 3)
        abort();
    for (struct gpu *gpu = driver.gpus; driver.count < GPUS_MAX; gpu++, driver.count++) {
        cl_device_pci_bus_info_khr *at = &gpu->address;
        if (fscanf(file, " %63[^|]|%x|%x:%x:%x.%x", gpu->name, &gpu->vendor, &at->pci_domain,
                   &at->pci_bus, &at->pci_device, &at->pci_function) != 6)
            break;
        end = stpcpy(end, driver.count ? " pthread" : "pthread");
    }
    fclose(file);
    setenv("POCL_DEVICES", devices, 1);
}

/* Every OpenCL object starts with the address of its table of functions. */
static void start(void)
{
    read_description();
    void *(*find)(const char *) =
        dlsym(dlopen("libpocl.so.2", RTLD_NOW), "clGetExtensionFunctionAddress");
    ((clIcdGetPlatformIDsKHR_fn)find("clIcdGetPlatformIDsKHR"))(1, &driver.platform, NULL);
    driver.pocl = driver.own = **(cl_icd_dispatch **)driver.platform;
    driver.own.clGetPlatformInfo = platform_info;
    driver.own.clGetDeviceIDs = device_ids;
    driver.own.clGetDeviceInfo = device_info;
    driver.pocl.clGetDeviceIDs(driver.platform, CL_DEVICE_TYPE_ALL, GPUS_MAX, driver.ids, NULL);
    *(cl_icd_dispatch **)driver.platform = &driver.own;
    for (cl_uint i = 0; i < driver.count; i++)
        *(cl_icd_dispatch **)driver.ids[i] = &driver.own;
}

/* The loaders of CUDA and ROCm would not have found us in a folder named without its last slash. */
static cl_int platform_ids(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    const char *folder = getenv("OCL_ICD_VENDORS");
    if (!folder || folder[strlen(folder) - 1] != '/')
        return CL_PLATFORM_NOT_FOUND_KHR;
    if (!driver.platform)
        start();
    if (room > 0)
        platforms[0] = driver.platform;
    if (count)
        *count = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *func_name)
{
    return strcmp(func_name, "clIcdGetPlatformIDsKHR") == 0 ? (void *)platform_ids
           : strcmp(func_name, "clGetPlatformInfo") == 0    ? (void *)platform_info
                                                            : NULL;
}
