#include "support/web_kit.h"

#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/basics.h"

bool web_kit_find(const char *name, char path[PATH_MAX], struct error *error)
{
    static const char *const places[] = {"web-kit", "../share/swbench/web-kit"};
    char program[PATH_MAX];
    const char *folder = realpath("/proc/self/exe", program) ? dirname(program) : ".";
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        snprintf(path, PATH_MAX, "%s/%s/%s", folder, places[i], name);
        if (access(path, R_OK) == 0)
            return true;
    }
    return fail_unsupported(error, "%s/%s lacks %s: run `make web-kit`, before any `make install`",
                            folder, places[0], name);
}
