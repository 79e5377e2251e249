#include "support/installed.h"

#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

bool installed_find(const char *tree, const char *name, char path[PATH_MAX])
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program))
        return false;
    const char *folder = dirname(program);
    snprintf(path, PATH_MAX, "%s/%s", folder, name);
    if (access(path, F_OK) != 0)
        snprintf(path, PATH_MAX, "%s/../%s/swbench/%s", folder, tree, name);
    return access(path, F_OK) == 0;
}
