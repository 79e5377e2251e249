/* Finds the runtimes and their compilers, where toolkits, distributions and conda put them. */
#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "backends/cuda/runtime.h"
#include "support/basics.h"

/* Of the major versions that have every function which we call, and of HIP's those whose
 * structures we know. */
enum {
    OLDEST_CUDA = 11,
    OLDEST_HIP = 6,
    NEWEST_HIP = 7,
};

/* Tried after the dynamic linker's own path. */
static const char *const roots[][8] = {
    [FLAVOUR_CUDA] = {"$CUDA_HOME", "$CUDA_PATH", "$CUDA_ROOT", "$CONDA_PREFIX", "/usr/local/cuda",
                      "/opt/cuda"},
    [FLAVOUR_HIP] = {"$ROCM_PATH", "$HIP_PATH", "$CONDA_PREFIX", "/opt/rocm"},
};

struct symbol {
    const char *names[2]; /* by flavour */
    size_t offset;
};
#define RUNTIME_SYMBOL(member, cuda_name, hip_name, ...)                                           \
    {{#cuda_name, #hip_name}, offsetof(struct runtime, member)},
#define COMPILER_SYMBOL(member, cuda_name, hip_name, ...)                                          \
    {{#cuda_name, #hip_name}, offsetof(struct compiler, member)},
static const struct symbol runtime_symbols[] = {RUNTIME_FUNCTIONS(RUNTIME_SYMBOL){.offset = 0}};
static const struct symbol compiler_symbols[] = {COMPILER_FUNCTIONS(COMPILER_SYMBOL){.offset = 0}};

static void *open_library(enum flavour flavour, const char *file)
{
    void *library = dlopen(file, RTLD_LAZY);
    for (const char *const *root = roots[flavour]; !library && *root; root++) {
        const char *folder = **root == '$' ? getenv(*root + 1) : *root;
        for (int wide = 1; folder && !library && wide >= 0; wide--) {
            char path[PATH_MAX];
            SET_TEXT(path, "%s/lib%s/%s", folder, wide ? "64" : "", file);
            library = dlopen(path, RTLD_LAZY);
        }
    }
    return library;
}

static void *open_newest(enum flavour flavour, const char *stem, int newest, int oldest)
{
    void *library = NULL;
    for (int major = newest; !library && major >= oldest; major--) {
        char file[64];
        SET_TEXT(file, "%s.so.%d%s", stem, major, major == OLDEST_CUDA ? ".2" : "");
        library = open_library(flavour, file);
    }
    return library;
}

static bool look_up(void *table, const struct symbol *symbols, void *library, enum flavour flavour,
                    const char *title, struct error *error)
{
    for (const struct symbol *symbol = symbols; symbol->names[flavour]; symbol++) {
        const char *name = symbol->names[flavour];
        void *address = *name ? dlsym(library, name) : NULL;
        if (*name && !address)
            return fail_unsupported(error, "%s is too old: it lacks %s", title, name);
        memcpy((char *)table + symbol->offset, (void *)&address, sizeof address);
    }
    return true;
}

bool runtime_load(struct runtime *runtime, enum flavour flavour, struct error *error)
{
    const bool is_hip = flavour == FLAVOUR_HIP;
    const char *title = is_hip ? "the HIP runtime" : "the CUDA driver";
    void *library = is_hip ? open_newest(flavour, "libamdhip64", NEWEST_HIP, OLDEST_HIP)
                           : dlopen("libcuda.so.1", RTLD_LAZY);
    if (!library)
        return fail_unsupported(
            error, "cannot load %s: %s", title,
            is_hip ? "no libamdhip64 of ROCm 6 or 7 is on the library path or in $ROCM_PATH"
                   : dlerror());
    int version = 0;
    *runtime = (struct runtime){.flavour = flavour};
    if (!look_up(runtime, runtime_symbols, library, flavour, title, error) ||
        !RUNTIME_CALL(runtime, get_version, &version))
        return false;
    runtime->major = version / (is_hip ? 10000000 : 1000);
    runtime->minor = version / (is_hip ? 100000 : 10) % 100;
    return true;
}

bool compiler_load(struct compiler *compiler, enum flavour flavour, int newest_major,
                   struct error *error)
{
    const bool is_hip = flavour == FLAVOUR_HIP;
    const char *title = is_hip ? "hipRTC" : "NVRTC", *stem = is_hip ? "libhiprtc" : "libnvrtc";
    void *library = open_newest(flavour, stem, newest_major, is_hip ? OLDEST_HIP : OLDEST_CUDA);
    if (!library)
        return fail_unsupported(error,
                                "cannot load %s: no %s up to the driver's version, %d, is on the "
                                "library path, in %s or in $CONDA_PREFIX",
                                title, stem, newest_major, roots[flavour][0]);
    if (!look_up(compiler, compiler_symbols, library, flavour, title, error))
        return false;
    compiler->get_version(&compiler->major, &compiler->minor);

    /* NVRTC asks for this by its bare name, which works off the library path once it is loaded. */
    if (!is_hip) {
        char builtins[64];
        SET_TEXT(builtins, "libnvrtc-builtins.so.%d.%d", compiler->major, compiler->minor);
        open_library(flavour, builtins);
    }
    return true;
}

bool runtime_check(const struct runtime *runtime, int status, const char *call, struct error *error)
{
    if (status == 0)
        return true;
    const char *text = NULL;
    runtime->explain(status, &text);
    return fail(error, "%s's %s failed: %s (%d)", runtime->flavour == FLAVOUR_HIP ? "HIP" : "CUDA",
                call, text ? text : "unknown error", status);
}
