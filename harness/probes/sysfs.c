/* The sensors that Linux shows as files: a CPU's, and those of AMD's and Intel's GPUs. */
#include <errno.h>
#include <fnmatch.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "backends/runtimes.h"
#include "harness/probes/kernel_files.h"
#include "harness/probes/sensor_source.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    ENERGY_FILES_MAX = 64
};

enum quantity {
    ENERGY_UJ, /* the files' counts are added; of the others the highest is taken */
    POWER_UW,
    POWER_CAP_UW,
    CLOCK_HZ,
    CLOCK_KHZ,
    CLOCK_MHZ,
    TEMPERATURE_MC,
    THROTTLE_EVENTS, /* added too */
    THROTTLING_NOW,
    QUANTITY_COUNT
};

/* Where a quantity is, as shell patterns. Of a quantity's locations the first that exists is used.
 */
struct location {
    enum quantity quantity;
    const char *files;
    const char *name; /* what the file `name` beside each must hold, or NULL */
};

/* Under /sys. A package's energy includes that of its parts, and `psys` is the whole machine's. */
static const struct location cpu_locations[] = {
    {ENERGY_UJ, "class/powercap/intel-rapl:*/energy_uj", "package-*"},
    {CLOCK_KHZ, "devices/system/cpu/cpufreq/policy*/scaling_cur_freq", NULL},
    {TEMPERATURE_MC, "class/hwmon/*/temp*_input", "@(coretemp|k10temp|cpu_thermal)"},
    {THROTTLE_EVENTS, "devices/system/cpu/cpu*/thermal_throttle/*_throttle_count", NULL},
    {0},
};

/* Under the GPU's PCI folder, for the drivers amdgpu, i915 and xe. */
static const struct location gpu_locations[] = {
    {ENERGY_UJ, "hwmon/*/energy1_input", "!(i915_gt*)"}, /* the card's, not its tiles' too */
    {ENERGY_UJ, "hwmon/*/energy2_input", "xe"},          /* the chip's */
    {POWER_UW, "hwmon/*/power1_{average,input}", NULL},
    {POWER_CAP_UW, "hwmon/*/power1_cap", "amdgpu"},
    {CLOCK_HZ, "hwmon/*/freq1_input", NULL},
    {CLOCK_MHZ, "drm/card*/gt_act_freq_mhz", NULL},
    {CLOCK_MHZ, "tile*/gt0/freq0/act_freq", NULL},
    {TEMPERATURE_MC, "hwmon/*/temp*_input", NULL},
    {THROTTLING_NOW, "drm/card*/gt/gt*/throttle_reason_status", NULL},
    {THROTTLING_NOW, "tile*/gt*/freq0/throttle/status", NULL},
    {0},
};

/* Intel's integrated GPU has its energy among the CPU's. */
static const struct location integrated_gpu_locations[] = {
    {ENERGY_UJ, "class/powercap/intel-rapl:0:*/energy_uj", "uncore"},
    {0},
};

struct sysfs {
    glob_t files[QUANTITY_COUNT];
    double last_energy_uj[ENERGY_FILES_MAX];
    double wrapped_energy_uj; /* what the counters have lost by starting over */
    double last_throttle_events;
};

static void sibling_path(char sibling[PATH_MAX], const char *path, const char *name)
{
    snprintf(sibling, PATH_MAX, "%.*s/%s", (int)(strrchr(path, '/') - path), path, name);
}

static bool has_name(const char *path, const char *pattern)
{
    char name_path[PATH_MAX], name[64];
    sibling_path(name_path, path, "name");
    return kernel_file_line(name_path, "", name, sizeof name) &&
           fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

static void keep_named(glob_t *files, const char *name)
{
    size_t kept = 0;
    for (size_t i = 0; i < files->gl_pathc; i++)
        if (has_name(files->gl_pathv[i], name))
            files->gl_pathv[kept++] = files->gl_pathv[i];
        else
            free(files->gl_pathv[i]);
    files->gl_pathc = kept;
}

static void locate(struct sysfs *sysfs, const char *folder, const struct location *locations)
{
    for (const struct location *location = locations; location->files; location++) {
        glob_t *files = &sysfs->files[location->quantity];
        if (files->gl_pathc > 0)
            continue;
        char pattern[PATH_MAX];
        SET_TEXT(pattern, "%s/%s", folder, location->files);
        globfree(files);
        if (glob(pattern, GLOB_BRACE, NULL, files) == 0 && location->name)
            keep_named(files, location->name);
    }
}

static double highest(const glob_t *files)
{
    double value = NAN;
    for (size_t i = 0; i < files->gl_pathc; i++)
        value = fmax(value, kernel_file_number(files->gl_pathv[i]));
    return value;
}

static double total(const glob_t *files)
{
    double sum = 0;
    for (size_t i = 0; i < files->gl_pathc; i++)
        sum += kernel_file_number(files->gl_pathv[i]);
    return sum;
}

static struct sensor_state read_state(void *state)
{
    struct sysfs *sysfs = state;
    const glob_t *files = sysfs->files;
    const double earlier_events = sysfs->last_throttle_events;
    sysfs->last_throttle_events = total(&files[THROTTLE_EVENTS]);

    /* amdgpu has no flag, but holds the power just at its cap while that limits the clock. */
    const double cap_uw = highest(&files[POWER_CAP_UW]);
    const bool is_at_cap = cap_uw > 0 && highest(&files[POWER_UW]) >= 0.99 * cap_uw;
    const double clock_mhz =
        fmax(highest(&files[CLOCK_MHZ]),
             fmax(highest(&files[CLOCK_KHZ]) / 1e3, highest(&files[CLOCK_HZ]) / 1e6));
    return (struct sensor_state){
        .clock_mhz = clock_mhz > 0 ? clock_mhz : NAN, /* a GPU that sleeps says 0 */
        .temperature_c = highest(&files[TEMPERATURE_MC]) / 1e3,
        .throttled = is_at_cap || highest(&files[THROTTLING_NOW]) > 0 ||
                     sysfs->last_throttle_events > earlier_events,
    };
}

static double read_energy_j(void *state)
{
    struct sysfs *sysfs = state;
    const glob_t *files = &sysfs->files[ENERGY_UJ];
    if (files->gl_pathc == 0 || files->gl_pathc > ENERGY_FILES_MAX)
        return NAN;

    double sum_uj = 0;
    for (size_t i = 0; i < files->gl_pathc; i++) {
        const double energy_uj = kernel_file_number(files->gl_pathv[i]);
        if (energy_uj < sysfs->last_energy_uj[i]) {
            char range_path[PATH_MAX];
            sibling_path(range_path, files->gl_pathv[i], "max_energy_range_uj");
            sysfs->wrapped_energy_uj += kernel_file_number(range_path);
        }
        sysfs->last_energy_uj[i] = energy_uj;
        sum_uj += energy_uj;
    }
    return (sum_uj + sysfs->wrapped_energy_uj) / 1e6;
}

static double read_watts(void *state)
{
    const struct sysfs *sysfs = state;
    return highest(&sysfs->files[POWER_UW]) / 1e6;
}

static void close_sysfs(void *state)
{
    struct sysfs *sysfs = state;
    for (int quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        globfree(&sysfs->files[quantity]);
    free(sysfs);
}

/* Since Linux 5.10 only root may read powercap's counters, unless an administrator allows it. */
static void explain_missing_energy(struct sensor_source *source, const glob_t *files)
{
    SET_TEXT(source->energy_missing, "Linux shows no powercap or hwmon energy for this device");
    for (size_t i = 0; i < files->gl_pathc; i++)
        if (isnan(kernel_file_number(files->gl_pathv[i])))
            SET_TEXT(source->energy_missing, "cannot read %s: %s", files->gl_pathv[i],
                     access(files->gl_pathv[i], R_OK) != 0 ? strerror(errno) : "no number in it");
}

bool sysfs_source_open(struct sensor_source *source, const struct device_info *device,
                       const char *root, struct error *error)
{
    struct sysfs *sysfs = allocate(1, sizeof *sysfs, error);
    if (!sysfs)
        return false;
    if (device->is_software || strcmp(device->type, "cpu") == 0) {
        locate(sysfs, root, cpu_locations);
    } else if (*device->pci_address) {
        char folder[PATH_MAX];
        SET_TEXT(folder, "%s/bus/pci/devices/%s", root, device->pci_address);
        locate(sysfs, folder, gpu_locations);
        if (strcmp(device->pci_address, INTEL_INTEGRATED_GPU_ADDRESS) == 0)
            locate(sysfs, root, integrated_gpu_locations);
    }
    *source = (struct sensor_source){
        .state = sysfs,
        .read_state = read_state,
        .read_energy_j = read_energy_j,
        .read_watts = read_watts,
        .close = close_sysfs,
    };
    explain_missing_energy(source, &sysfs->files[ENERGY_UJ]);
    return true;
}
