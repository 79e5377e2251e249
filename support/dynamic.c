#include "support/dynamic.h"

#include "support/installed.h"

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
    char path[PATH_MAX];
    return dynamic_load(title, file, newest_function, error) ||
           (installed_find("lib", file, path) && dynamic_load(title, path, newest_function, error));
}
