/* CUDA's driver API and HIP are one interface under two sets of names, and so are their compilers,
 * NVRTC and hipRTC. The little that we need of their headers is here, so no toolkit is needed to
 * build. Every function returns a status, which is 0 for success. */
#pragma once

#include <stddef.h>

#include "support/error.h"

enum flavour {
    FLAVOUR_CUDA,
    FLAVOUR_HIP,
};

enum {
    STATUS_NO_DEVICE = 100,
    STREAM_NON_BLOCKING = 1,
    CAPTURE_THREAD_LOCAL = 1,
    FUNCTION_MAX_THREADS = 0,
};

/* Our name, CUDA's, HIP's, and the parameters. An empty name is not looked up. */
// clang-format off
#define RUNTIME_FUNCTIONS(X) \
    X(init, cuInit, hipInit, unsigned flags) \
    X(get_version, cuDriverGetVersion, hipRuntimeGetVersion, int *version) \
    X(explain, cuGetErrorString, hipDrvGetErrorString, int status, const char **text) \
    X(count_devices, cuDeviceGetCount, hipGetDeviceCount, int *count) \
    X(get_device, cuDeviceGet, hipDeviceGet, int *device, int number) \
    X(get_name, cuDeviceGetName, hipDeviceGetName, char *name, int size, int device) \
    X(get_address, cuDeviceGetPCIBusId, hipDeviceGetPCIBusId, char *text, int size, int device) \
    X(get_memory, cuDeviceTotalMem_v2, hipDeviceTotalMem, size_t *bytes, int device) \
    X(get_attribute, cuDeviceGetAttribute, hipDeviceGetAttribute, int *value, int key, int device) \
    X(get_uuid, cuDeviceGetUuid_v2, , unsigned char *uuid, int device) \
    X(get_properties, , hipGetDevicePropertiesR0600, void *properties, int device) \
    X(retain_context, cuDevicePrimaryCtxRetain, hipDevicePrimaryCtxRetain, void **context, int device) \
    X(release_context, cuDevicePrimaryCtxRelease_v2, hipDevicePrimaryCtxRelease, int device) \
    X(set_context, cuCtxSetCurrent, hipCtxSetCurrent, void *context) \
    X(allocate, cuMemAlloc_v2, hipMalloc, void **memory, size_t bytes) \
    X(free, cuMemFree_v2, hipFree, void *memory) \
    X(allocate_pinned, cuMemHostAlloc, hipHostMalloc, void **memory, size_t bytes, unsigned flags) \
    X(free_pinned, cuMemFreeHost, hipHostFree, void *memory) \
    X(write, cuMemcpyHtoDAsync_v2, hipMemcpyHtoDAsync, void *to, const void *from, size_t bytes, void *stream) \
    X(read, cuMemcpyDtoHAsync_v2, hipMemcpyDtoHAsync, void *to, void *from, size_t bytes, void *stream) \
    X(copy, cuMemcpyDtoDAsync_v2, hipMemcpyDtoDAsync, void *to, void *from, size_t bytes, void *stream) \
    X(fill, cuMemsetD32Async, hipMemsetD32Async, void *to, unsigned word, size_t count, void *stream) \
    X(create_stream, cuStreamCreate, hipStreamCreateWithFlags, void **stream, unsigned flags) \
    X(finish_stream, cuStreamSynchronize, hipStreamSynchronize, void *stream) \
    X(destroy_stream, cuStreamDestroy_v2, hipStreamDestroy, void *stream) \
    X(create_event, cuEventCreate, hipEventCreateWithFlags, void **event, unsigned flags) \
    X(record_event, cuEventRecord, hipEventRecord, void *event, void *stream) \
    X(time_events, cuEventElapsedTime, hipEventElapsedTime, float *elapsed_ms, void *start, void *end) \
    X(destroy_event, cuEventDestroy_v2, hipEventDestroy, void *event) \
    X(load_module, cuModuleLoadData, hipModuleLoadData, void **module, const void *binary) \
    X(get_function, cuModuleGetFunction, hipModuleGetFunction, void **function, void *module, const char *name) \
    X(get_limit, cuFuncGetAttribute, hipFuncGetAttribute, int *value, int key, void *function) \
    X(unload_module, cuModuleUnload, hipModuleUnload, void *module) \
    X(launch, cuLaunchKernel, hipModuleLaunchKernel, void *function, \
      unsigned groups_x, unsigned groups_y, unsigned groups_z, unsigned x, unsigned y, unsigned z, \
      unsigned local_bytes, void *stream, void **arguments, void **extra) \
    X(begin_capture, cuStreamBeginCapture_v2, hipStreamBeginCapture, void *stream, int mode) \
    X(end_capture, cuStreamEndCapture, hipStreamEndCapture, void *stream, void **graph) \
    X(destroy_graph, cuGraphDestroy, hipGraphDestroy, void *graph) \
    X(instantiate, cuGraphInstantiateWithFlags, hipGraphInstantiateWithFlags, void **instance, void *graph, \
      unsigned long long flags) \
    X(upload_instance, cuGraphUpload, hipGraphUpload, void *instance, void *stream) \
    X(launch_instance, cuGraphLaunch, hipGraphLaunch, void *instance, void *stream) \
    X(destroy_instance, cuGraphExecDestroy, hipGraphExecDestroy, void *instance)

#define COMPILER_FUNCTIONS(X) \
    X(get_version, nvrtcVersion, hiprtcVersion, int *major, int *minor) \
    X(create, nvrtcCreateProgram, hiprtcCreateProgram, void **unit, const char *source, const char *name, \
      int header_count, const char **headers, const char **header_names) \
    X(compile, nvrtcCompileProgram, hiprtcCompileProgram, void *unit, int count, const char **options) \
    X(measure_log, nvrtcGetProgramLogSize, hiprtcGetProgramLogSize, void *unit, size_t *bytes) \
    X(get_log, nvrtcGetProgramLog, hiprtcGetProgramLog, void *unit, char *log) \
    X(measure_binary, nvrtcGetCUBINSize, hiprtcGetCodeSize, void *unit, size_t *bytes) \
    X(get_binary, nvrtcGetCUBIN, hiprtcGetCode, void *unit, char *binary) \
    X(destroy, nvrtcDestroyProgram, hiprtcDestroyProgram, void **unit)
// clang-format on

// NOLINTNEXTLINE(bugprone-macro-parentheses): a declarator
#define FUNCTION_MEMBER(member, cuda_name, hip_name, ...) int (*member)(__VA_ARGS__);

struct runtime {
    enum flavour flavour;
    int major, minor;
    RUNTIME_FUNCTIONS(FUNCTION_MEMBER)
};

struct compiler {
    int major, minor;
    COMPILER_FUNCTIONS(FUNCTION_MEMBER)
};

/* These load a library for the rest of the process's life. ERROR_UNSUPPORTED names what is missing.
 * A runtime cannot load what a compiler of a later major version makes. */
bool runtime_load(struct runtime *runtime, enum flavour flavour, struct error *error);
bool compiler_load(struct compiler *compiler, enum flavour flavour, int newest_major,
                   struct error *error);

/* Gives a binary for the caller to free. `option` names the architecture. */
char *compiler_run(const struct compiler *compiler, const char *name, const char *source,
                   const char *option, struct error *error);

/* Turns a status into an error that names the call. */
bool runtime_check(const struct runtime *runtime, int status, const char *call,
                   struct error *error);
#define RUNTIME_CALL(runtime, function, ...)                                                       \
    runtime_check(runtime, (runtime)->function(__VA_ARGS__), #function, error)
