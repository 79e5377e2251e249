/* What wasi-libc lacks of glibc. Every file of the engine is compiled with this first. */
#pragma once

#include <stddef.h>

char *basename(const char *path);
void qsort_r(void *items, size_t count, size_t size,
             int (*compare)(const void *, const void *, void *), void *context);
