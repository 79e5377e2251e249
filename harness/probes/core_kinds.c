#include "harness/probes/core_kinds.h"

#include <glob.h>
#include <limits.h>
#include <omp.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

#include "harness/probes/kernel_files.h"
#include "support/basics.h"

/* Whether this thread may run on a CPU of a list such as "0-7,16". */
static bool may_run_on(char *list)
{
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return true;
    for (char *range, *end; (range = strsep(&list, ","));) {
        const unsigned long first = strtoul(range, &end, 10);
        const unsigned long last = *end == '-' ? strtoul(end + 1, NULL, 10) : first;
        for (unsigned long cpu = first; cpu <= last && cpu < CPU_SETSIZE; cpu++)
            if (CPU_ISSET(cpu, &allowed))
                return true;
    }
    return false;
}

/* Of the kernel's event sources, those of cores have a file named cpus. */
struct core_kinds core_kinds_find(const char *sysfs)
{
    char path[PATH_MAX], cpus[1024];
    glob_t files = {0};
    SET_TEXT(path, "%s/bus/event_source/devices/*/cpus", sysfs);
    glob(path, 0, NULL, &files);

    struct core_kinds kinds = {0};
    int allowed = 0;
    for (size_t i = 0; i < files.gl_pathc && kinds.count < CORE_KINDS_MAX; i++) {
        const char *file = files.gl_pathv[i];
        SET_TEXT(path, "%.*s/type", (int)(strrchr(file, '/') - file), file);
        const double type = kernel_file_number(path);
        if (type >= 0 && kernel_file_line(file, "", cpus, sizeof cpus) && cpus[0]) {
            kinds.types[kinds.count++] = (uint32_t)type;
            allowed += may_run_on(cpus);
        }
    }
    globfree(&files);
    /* Where OpenMP binds threads, this one's CPUs say nothing of the others'. */
    kinds.are_mixed = allowed > 1 || omp_get_num_places() > 1;
    return kinds.count > 1 ? kinds : (struct core_kinds){0};
}
