#include "support/dynamic.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool dynamic_load(const char *title, const char *file, const char *newest_function,
                  struct error *error)
{
    void *library = dlopen(file, RTLD_LAZY | RTLD_GLOBAL | RTLD_NODELETE);
    if (!library)
        return fail_unsupported(error, "cannot load %s: %s", title, dlerror());
    const bool is_recent = dlsym(library, newest_function);
    dlclose(library);
    return is_recent ||
           fail_unsupported(error, "%s is too old: %s lacks %s", title, file, newest_function);
}

bool dynamic_find_plugin(const char *file, char path[PATH_MAX])
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return false;
    const char *folder = dirname(program);
    snprintf(path, PATH_MAX, "%s/%s", folder, file);
    if (access(path, F_OK) != 0)
        snprintf(path, PATH_MAX, "%s/../lib/swbench/%s", folder, file);
    return access(path, F_OK) == 0;
}

bool dynamic_load_plugin(const char *title, const char *file, const char *newest_function,
                         struct error *error)
{
    char path[PATH_MAX];
    return dynamic_load(title, file, newest_function, error) ||
           (dynamic_find_plugin(file, path) && dynamic_load(title, path, newest_function, error));
}
