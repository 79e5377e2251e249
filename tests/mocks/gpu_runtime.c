/* CUDA's driver, HIP's runtime and both compilers, for a machine with none: programs are compiled
 * for the host with emulated_gpu.h. Work on a stream waits until the stream is finished, and fresh
 * memory holds junk. with-gpu.sh says how to use it. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define ONE(name, ...)                                                                             \
    int name(__VA_ARGS__);                                                                         \
    int name(__VA_ARGS__)
#define BOTH(cuda_name, hip_name, ...)                                                             \
    int hip_name(__VA_ARGS__) __attribute__((alias(#cuda_name)));                                  \
    ONE(cuda_name, __VA_ARGS__)

enum {
    INVALID_VALUE = 1,
    NO_DEVICE = 100,
    NO_CONTEXT = 201,
    ARGUMENTS_MAX = 9,
    ARGUMENT_BYTES = 64,
};

struct kernel {
    void (*run)(unsigned work_groups, void **arguments);
    unsigned work_group, argument_count, argument_bytes[ARGUMENTS_MAX];
};

struct step {
    enum {
        COPY,
        FILL,
        LAUNCH,
        STAMP
    } kind;
    void *to;
    const void *from;
    size_t count;
    unsigned word;
    _Alignas(16) char arguments[ARGUMENTS_MAX][ARGUMENT_BYTES];
};

/* A stream, a graph or a graph's instance. */
struct steps {
    struct step *items;
    size_t count;
    struct steps *capture;
};

static _Thread_local bool has_context;
static char the_context;

static int gpu_count(void)
{
    return (int)strtol(getenv("MOCK_GPU_COUNT") ?: "1", NULL, 10);
}

static const char *architecture(void)
{
    return getenv("MOCK_GPU") ?: "sm_75";
}

static int warp_size(void)
{
    return strstr(architecture(), "gfx9") ? 64 : 32;
}

static int give(int *place, int value)
{
    *place = value;
    return 0;
}

/* Devices. */

ONE(cuInit, unsigned flags)
{
    return flags ? INVALID_VALUE : gpu_count() ? 0 : NO_DEVICE;
}

ONE(hipInit, unsigned flags)
{
    return flags ? INVALID_VALUE : gpu_count() ? 0 : NO_DEVICE + 1;
}

ONE(cuDriverGetVersion, int *version)
{
    return give(version, 12040);
}

ONE(hipRuntimeGetVersion, int *version)
{
    return give(version, 60342131);
}

BOTH(cuGetErrorString, hipDrvGetErrorString, int status, const char **text)
{
    *text = status == NO_CONTEXT ? "invalid context" : "invalid value";
    return 0;
}

BOTH(cuDeviceGetCount, hipGetDeviceCount, int *count)
{
    return (*count = gpu_count()) ? 0 : NO_DEVICE;
}

BOTH(cuDeviceGet, hipDeviceGet, int *device, int number)
{
    return number < gpu_count() ? give(device, number) : INVALID_VALUE;
}

BOTH(cuDeviceGetName, hipDeviceGetName, char *name, int size, int device)
{
    (void)device;
    return snprintf(name, (size_t)size, "Emulated %s", architecture()) >= size;
}

BOTH(cuDeviceGetPCIBusId, hipDeviceGetPCIBusId, char *text, int size, int device)
{
    return snprintf(text, (size_t)size, "%04X:C1:00.0", device) >= size;
}

BOTH(cuDeviceTotalMem_v2, hipDeviceTotalMem, size_t *bytes, int device)
{
    (void)device;
    *bytes = (size_t)1 << 30;
    return 0;
}

static int look_up(int *value, int key, const int (*pairs)[2])
{
    while (**pairs && **pairs != key)
        pairs++;
    return **pairs ? give(value, (*pairs)[1]) : INVALID_VALUE;
}

ONE(cuDeviceGetAttribute, int *value, int key, int device)
{
    const int pairs[][2] = {{1, 1024}, {8, 48 << 10}, {10, 32}, {16, 2}, {33, 0xc1},
                            {34, 0},   {50, device},  {75, 7},  {76, 5}, {0}};
    return look_up(value, key, pairs);
}

ONE(hipDeviceGetAttribute, int *value, int key, int device)
{
    (void)device;
    const int pairs[][2] = {
        {56, 1024}, {74, 64 << 10}, {87, warp_size()}, {63, 2}, {23, warp_size() == 64 ? 9 : 11},
        {0}};
    return look_up(value, key, pairs);
}

ONE(cuDeviceGetUuid_v2, unsigned char *uuid, int device)
{
    memset(uuid, 0xa0 + device, 16);
    return 0;
}

ONE(hipGetDevicePropertiesR0600, char *properties, int device)
{
    (void)device;
    memset(properties, 0, 1472);
    return snprintf(properties + 1160, 256, "%s", architecture()) < 0;
}

BOTH(cuDevicePrimaryCtxRetain, hipDevicePrimaryCtxRetain, void **context, int device)
{
    *context = &the_context;
    return device < gpu_count() ? 0 : INVALID_VALUE;
}

BOTH(cuDevicePrimaryCtxRelease_v2, hipDevicePrimaryCtxRelease, int device)
{
    return device < gpu_count() ? 0 : INVALID_VALUE;
}

BOTH(cuCtxSetCurrent, hipCtxSetCurrent, void *context)
{
    has_context = context == &the_context;
    return 0;
}

/* Memory and streams. */

BOTH(cuMemAlloc_v2, hipMalloc, void **memory, size_t bytes)
{
    if (!has_context)
        return NO_CONTEXT;
    return posix_memalign(memory, 256, bytes) || !memset(*memory, 0x5a, bytes);
}

BOTH(cuMemHostAlloc, hipHostMalloc, void **memory, size_t bytes, unsigned flags)
{
    return flags ? INVALID_VALUE : cuMemAlloc_v2(memory, bytes);
}

BOTH(cuMemFree_v2, hipFree, void *memory)
{
    free(memory);
    return 0;
}

BOTH(cuMemFreeHost, hipHostFree, void *memory)
{
    return cuMemFree_v2(memory);
}

BOTH(cuStreamCreate, hipStreamCreateWithFlags, struct steps **stream, unsigned flags)
{
    return flags > 1 || !(*stream = calloc(1, sizeof **stream));
}

BOTH(cuStreamDestroy_v2, hipStreamDestroy, struct steps *stream)
{
    free(stream->items);
    free(stream);
    return 0;
}

static int enqueue(struct steps *stream, const struct step *step)
{
    struct steps *list = stream->capture ?: stream;
    struct step *items = realloc(list->items, (list->count + 1) * sizeof *step);
    if (items)
        (list->items = items)[list->count++] = *step;
    return !items;
}

static void take(struct step *step)
{
    void *arguments[ARGUMENTS_MAX];
    switch (step->kind) {
    case COPY:
        memcpy(step->to, step->from, step->count);
        break;
    case FILL:
        for (size_t i = 0; i < step->count; i++)
            ((unsigned *)step->to)[i] = step->word;
        break;
    case LAUNCH:
        for (size_t i = 0; i < ARGUMENTS_MAX; i++)
            arguments[i] = step->arguments[i];
        ((const struct kernel *)step->from)->run(step->word, arguments);
        break;
    case STAMP:
        clock_gettime(CLOCK_MONOTONIC, step->to);
    }
}

BOTH(cuStreamSynchronize, hipStreamSynchronize, struct steps *stream)
{
    for (size_t i = 0; i < stream->count; i++)
        take(&stream->items[i]);
    stream->count = 0;
    return stream->capture ? INVALID_VALUE : 0;
}

#define TRANSFER(way)                                                                              \
    BOTH(cuMemcpy##way##Async_v2, hipMemcpy##way##Async, void *to, const void *from, size_t bytes, \
         struct steps *stream)                                                                     \
    {                                                                                              \
        return enqueue(stream, &(struct step){COPY, to, from, .count = bytes});                    \
    }
TRANSFER(HtoD)
TRANSFER(DtoH)
TRANSFER(DtoD)

BOTH(cuMemsetD32Async, hipMemsetD32Async, void *to, unsigned word, size_t count,
     struct steps *stream)
{
    return enqueue(stream, &(struct step){FILL, to, .count = count, .word = word});
}

BOTH(cuEventCreate, hipEventCreateWithFlags, struct timespec **event, unsigned flags)
{
    return flags || !(*event = calloc(1, sizeof **event));
}

BOTH(cuEventRecord, hipEventRecord, struct timespec *event, struct steps *stream)
{
    return enqueue(stream, &(struct step){STAMP, .to = event});
}

BOTH(cuEventElapsedTime, hipEventElapsedTime, float *elapsed_ms, const struct timespec *start,
     const struct timespec *end)
{
    *elapsed_ms =
        (float)(end->tv_sec - start->tv_sec) * 1e3F + (float)(end->tv_nsec - start->tv_nsec) / 1e6F;
    return 0;
}

BOTH(cuEventDestroy_v2, hipEventDestroy, void *event)
{
    return cuMemFree_v2(event);
}

/* Graphs. */

BOTH(cuStreamBeginCapture_v2, hipStreamBeginCapture, struct steps *stream, int mode)
{
    return mode > 2 || stream->capture || cuStreamCreate(&stream->capture, 0);
}

BOTH(cuStreamEndCapture, hipStreamEndCapture, struct steps *stream, struct steps **graph)
{
    *graph = stream->capture;
    stream->capture = NULL;
    return !*graph;
}

BOTH(cuGraphLaunch, hipGraphLaunch, const struct steps *instance, struct steps *stream)
{
    int status = 0;
    for (size_t i = 0; i < instance->count; i++)
        status |= enqueue(stream, &instance->items[i]);
    return status;
}

BOTH(cuGraphInstantiateWithFlags, hipGraphInstantiateWithFlags, struct steps **instance,
     const struct steps *graph, unsigned long long flags)
{
    return flags || cuStreamCreate(instance, 0) || cuGraphLaunch(graph, *instance);
}

BOTH(cuGraphUpload, hipGraphUpload, const struct steps *instance, const struct steps *stream)
{
    return !instance || stream->capture;
}

BOTH(cuGraphDestroy, hipGraphDestroy, struct steps *graph)
{
    return cuStreamDestroy_v2(graph);
}

BOTH(cuGraphExecDestroy, hipGraphExecDestroy, struct steps *instance)
{
    return cuStreamDestroy_v2(instance);
}

/* Programs. A binary is the path of a shared library, which goes when it is loaded. */

BOTH(cuModuleLoadData, hipModuleLoadData, void **module, const char *binary)
{
    if (!has_context)
        return NO_CONTEXT;
    *module = dlopen(binary, RTLD_NOW);
    return unlink(binary) != 0 || !*module;
}

BOTH(cuModuleGetFunction, hipModuleGetFunction, void **function, void *module, const char *name)
{
    return !dlsym(module, name) || !(*function = dlsym(module, "emulated_kernel"));
}

BOTH(cuFuncGetAttribute, hipFuncGetAttribute, int *value, int key, const struct kernel *kernel)
{
    return key == 0 ? give(value, (int)kernel->work_group) : INVALID_VALUE;
}

BOTH(cuModuleUnload, hipModuleUnload, void *module)
{
    return dlclose(module);
}

// NOLINTNEXTLINE(readability-function-size): the API's parameters
BOTH(cuLaunchKernel, hipModuleLaunchKernel, const struct kernel *kernel, unsigned groups_x,
     unsigned groups_y, unsigned groups_z, unsigned x, unsigned y, unsigned z, unsigned local_bytes,
     struct steps *stream, void **arguments, void **extra)
{
    if (groups_y * groups_z * y * z != 1 || x != kernel->work_group || local_bytes || extra)
        return INVALID_VALUE;
    struct step step = {LAUNCH, .from = kernel, .word = groups_x};
    for (unsigned i = 0; i < kernel->argument_count; i++)
        memcpy(step.arguments[i], arguments[i], kernel->argument_bytes[i]);
    return enqueue(stream, &step);
}

struct unit {
    const char *source;
    char binary[64];
};

static const char LOG[] = "see standard error";

BOTH(nvrtcVersion, hiprtcVersion, int *major, int *minor)
{
    return give(major, 12) || give(minor, 1);
}

BOTH(nvrtcCreateProgram, hiprtcCreateProgram, struct unit **unit, const char *source,
     const char *name, int header_count, const char **headers, const char **header_names)
{
    if (!name || header_count || headers || header_names || !(*unit = malloc(sizeof **unit)))
        return INVALID_VALUE;
    **unit = (struct unit){source, "/tmp/emulated-gpu-XXXXXX"};
    return close(mkstemp((*unit)->binary));
}

BOTH(nvrtcCompileProgram, hiprtcCompileProgram, const struct unit *unit, int count,
     const char **options)
{
    const char *named = count == 1 ? strchr(options[0], '=') : NULL;
    if (!named || strcmp(named + 1, architecture()) != 0)
        return INVALID_VALUE;
    char command[256];
    snprintf(command, sizeof command,
             "$MOCK_GPU_COMPILER -march=native -x c++ -std=c++17 -O1 -w -fno-strict-aliasing "
             "-shared -fPIC -nostdlib++ -fno-threadsafe-statics -fno-exceptions %s "
             "-DWARP=%d -include \"$MOCK_GPU_HEADER\" -o %s -",
             strstr(named, "gfx") ? "-D__HIP__ -D__HIPCC_RTC__" : "", warp_size(), unit->binary);
    FILE *compiler = popen(command, "w"); // NOLINT(cert-env33-c): the command is our own
    if (compiler)
        fprintf(compiler, "%s\nEMULATE(run)\n", unit->source);
    return !compiler || pclose(compiler) != 0;
}

BOTH(nvrtcGetProgramLogSize, hiprtcGetProgramLogSize, const struct unit *unit, size_t *bytes)
{
    *bytes = sizeof LOG;
    return !unit;
}

BOTH(nvrtcGetProgramLog, hiprtcGetProgramLog, const struct unit *unit, char *log)
{
    return !unit || !memcpy(log, LOG, sizeof LOG);
}

BOTH(nvrtcGetCUBINSize, hiprtcGetCodeSize, const struct unit *unit, size_t *bytes)
{
    *bytes = sizeof unit->binary;
    return 0;
}

BOTH(nvrtcGetCUBIN, hiprtcGetCode, const struct unit *unit, char *binary)
{
    return !memcpy(binary, unit->binary, sizeof unit->binary);
}

BOTH(nvrtcDestroyProgram, hiprtcDestroyProgram, struct unit **unit)
{
    return cuMemFree_v2(*unit);
}
