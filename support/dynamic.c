#include "support/dynamic.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/basics.h"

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

bool dynamic_load_plugin(const char *title, const char *file, const char *newest_function,
                         struct error *error)
{
    char program[PATH_MAX], path[PATH_MAX];
    if (dynamic_load(title, file, newest_function, error))
        return true;
    if (!realpath("/proc/self/exe", program))
        return false;
    const char *folder = dirname(program);
    SET_TEXT(path, "%s/%s", folder, file);
    if (access(path, F_OK) != 0)
        SET_TEXT(path, "%s/../lib/swbench/%s", folder, file);
    return dynamic_load(title, path, newest_function, error);
}
