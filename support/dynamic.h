/* Optional libraries are loaded when first needed, so that the program starts without them. */
#pragma once

#include <dlfcn.h>

#include "support/error.h"

/* Loads a library for the rest of the process's life. `newest_function` is the latest addition to
 * it that we call. ERROR_UNSUPPORTED names what is missing, by `title` and by file. */
bool dynamic_load(const char *title, const char *file, const char *newest_function,
                  struct error *error);

/* The same for a library of our own, which may also be where `installed_find` looks. */
bool dynamic_load_plugin(const char *title, const char *file, const char *newest_function,
                         struct error *error);

/* `DYNAMIC(clFinish)(queue)` calls a function of a loaded library, with the type that its header
 * gives. The name is looked up once, as the dynamic linker would, so preloaded tools still work. */
#define DYNAMIC(function)                                                                          \
    ({                                                                                             \
        static __typeof__(&(function)) _Atomic address;                                            \
        if (!address)                                                                              \
            address = (__typeof__(&(function)))dlsym(RTLD_DEFAULT, #function);                     \
        (__typeof__(&(function)))address;                                                          \
    })
