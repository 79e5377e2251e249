#include "support/memory_limit.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "support/basics.h"
#include "support/memory.h"

/* Without a limit, the file is missing or says "max". */
static double read_limit(const char *path)
{
    char text[32] = "", *end;
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    const bool is_read = fgets(text, sizeof text, file);
    fclose(file);
    const double bytes = strtod(text, &end);
    return is_read && end != text ? bytes : INFINITY;
}

/* Slurm limits the job, and runs each task in a group further down. */
static double lowest_up_from(char *group, const char *root, const char *mount, const char *name)
{
    double lowest = INFINITY;
    for (char *end = strchr(group, '\0'); end; end = strrchr(group, '/')) {
        *end = '\0';
        char path[2 * PATH_MAX];
        SET_TEXT(path, "%s%s%s/%s", root, mount, group, name);
        lowest = fmin(lowest, read_limit(path));
    }
    return lowest;
}

double cgroup_memory_bytes(const char *list_path, const char *root)
{
    FILE *list = fopen(list_path, "re");
    if (!list)
        return INFINITY;
    double lowest = INFINITY;
    for (char line[PATH_MAX]; fgets(line, sizeof line, list);) {
        char *group = line;
        line[strcspn(line, "\n")] = '\0';
        strsep(&group, ":");
        const char *controllers = strsep(&group, ":");
        if (group && !*controllers) /* version 2 */
            lowest = fmin(lowest, lowest_up_from(group, root, "", "memory.max"));
        else if (group && strstr(controllers, "memory"))
            lowest = fmin(lowest, lowest_up_from(group, root, "/memory", "memory.limit_in_bytes"));
    }
    fclose(list);
    return lowest;
}

static double process_limit(unsigned resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? (double)limit.rlim_cur : INFINITY;
}

struct memory_limit memory_limit(void)
{
    const struct memory_limit limits[] = {
        {(double)physical_memory_bytes(), "here"},
        {process_limit(RLIMIT_AS), "that ulimit -v allows"},
        {process_limit(RLIMIT_DATA), "that ulimit -d allows"},
        {cgroup_memory_bytes("/proc/self/cgroup", "/sys/fs/cgroup"),
         "that this job's or container's cgroup allows"},
    };
    struct memory_limit lowest = limits[0];
    for (size_t i = 1; i < COUNT_OF(limits); i++)
        if (limits[i].bytes < lowest.bytes)
            lowest = limits[i];
    return lowest;
}
