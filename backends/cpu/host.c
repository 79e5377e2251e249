#include "backends/cpu/host.h"

#include <omp.h>
#include <string.h>
#include <sys/utsname.h>

#include "support/basics.h"
#include "support/memory.h"

int host_threads(void)
{
    return MIN(omp_get_max_threads(), omp_get_thread_limit());
}

/* Copies the value of a "key : value" line of /proc/cpuinfo, if there is one. */
static void read_cpuinfo(const char *key, char *value, size_t size)
{
    FILE *file = fopen("/proc/cpuinfo", "re");
    if (!file)
        return;
    char line[512];
    while (fgets(line, sizeof line, file)) {
        const char *separator = strstr(line, ": ");
        if (separator && strncmp(line, key, strlen(key)) == 0) {
            snprintf(value, size, "%.*s", (int)strcspn(separator + 2, "\n"), separator + 2);
            break;
        }
    }
    fclose(file);
}

static void read_identity(struct device_info *device)
{
    /* Arm's /proc/cpuinfo names neither the model nor the vendor. */
    struct utsname system = {0};
    uname(&system);
    SET_TEXT(device->name, "%s CPU", system.machine);
    read_cpuinfo("model name", device->name, sizeof device->name);
    read_cpuinfo("vendor_id", device->vendor, sizeof device->vendor);
    if (strcmp(device->vendor, "AuthenticAMD") == 0)
        SET_TEXT(device->vendor, "AMD");
    if (strcmp(device->vendor, "GenuineIntel") == 0)
        SET_TEXT(device->vendor, "Intel");
}

struct device_info *host_describe(struct device_list *list)
{
    struct device_info *device = &list->devices[list->count++];
    read_identity(device);
    SET_TEXT(device->type, "cpu");
#ifdef __clang__
    SET_TEXT(device->driver, "clang %d.%d.%d", __clang_major__, __clang_minor__,
             __clang_patchlevel__);
#else
    SET_TEXT(device->driver, "gcc %s", __VERSION__);
#endif
    device->compute_units = host_threads();
    device->memory_bytes = physical_memory_bytes();
    return device;
}
