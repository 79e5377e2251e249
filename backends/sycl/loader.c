/* Finds the plug-in, and makes sure that it fits this program. */
#include <dlfcn.h>
#include <string.h>
#include <sycl_fingerprint.h>

#include "backends/gpu/environment.h"
#include "backends/sycl/sycl.h"
#include "support/installed.h"

const struct sycl_plugin *sycl_load_plugin(struct error *error)
{
    char found[PATH_MAX] = "";
    const char *path = environment_or("SWBENCH_SYCL_PLUGIN", found);
    if (path == found ? !installed_find("lib", "libswbench-sycl.so", found)
                      : strcmp(path, "none") == 0) {
        error_set(error, ERROR_UNSUPPORTED, "its plug-in is missing; `make sycl` builds that");
        return NULL;
    }
    void *library = dlopen(path, RTLD_NOW);
    const struct sycl_plugin *plugin = library ? dlsym(library, "swbench_sycl_plugin") : NULL;
    if (!plugin)
        error_set(error, ERROR_FAILED, "cannot load the plug-in: %s", dlerror());
    else if (plugin->fingerprint != SYCL_FINGERPRINT)
        error_set(error, ERROR_FAILED,
                  "the plug-in was built from other sources; run `make sycl` again");
    else
        return plugin;
    return NULL;
}
