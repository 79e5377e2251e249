/* Preloaded, this gives every machine's CPU one name, which plan_id and trackers' names hold. */
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

FILE *fopen(const char *restrict filename, const char *restrict modes)
{
    static const char cpuinfo[] = "vendor_id\t: Nobody\nmodel name\t: Made-up CPU\n";
    if (strcmp(filename, "/proc/cpuinfo") == 0)
        return fmemopen((void *)cpuinfo, strlen(cpuinfo), "r");
    __typeof__(&fopen) real = dlsym(RTLD_NEXT, "fopen");
    return real(filename, modes);
}
