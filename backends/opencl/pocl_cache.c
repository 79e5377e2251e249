#include "backends/opencl/pocl_cache.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "backends/gpu/environment.h"
#include "support/basics.h"

/* Tries the folder, or the nearest above it that exists: permissions say nothing of a quota. */
static bool check_writable(const char *folder, struct error *error)
{
    char copy[PATH_MAX], trial[PATH_MAX];
    SET_TEXT(copy, "%s", folder);
    char *nearest = copy;
    while (access(nearest, F_OK) != 0 && errno == ENOENT && strlen(nearest) > 1)
        nearest = dirname(nearest);
    SET_TEXT(trial, "%s/swbench-XXXXXX", nearest);
    if (!mkdtemp(trial))
        return fail(error,
                    "PoCL cannot write its cache in %s: %m; set POCL_CACHE_DIR to a "
                    "writable folder",
                    folder);
    rmdir(trial);
    return true;
}

/* The cache holds code that PoCL runs, so nobody else may be able to write there. */
static bool make_private(const char *folder)
{
    struct stat status;
    mkdir(folder, S_IRWXU);
    return lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == geteuid() &&
           !(status.st_mode & (S_IWGRP | S_IWOTH));
}

bool pocl_provide_cache(struct error *error)
{
    const char *named = environment_or("POCL_CACHE_DIR", NULL), *home = getenv("HOME");
    if (named)
        return check_writable(named, error);

    char caches[PATH_MAX], folder[PATH_MAX];
    SET_TEXT(caches, "%s%s", home ? home : "/tmp", home ? "/.cache" : "");
    SET_TEXT(folder, "%s/pocl/kcache", environment_or("XDG_CACHE_HOME", caches));
    if (check_writable(folder, error))
        return true;
    SET_TEXT(folder, "%s/swbench-pocl-%u", environment_or("TMPDIR", "/tmp"), geteuid());
    return make_private(folder) && setenv("POCL_CACHE_DIR", folder, true) == 0;
}
