/* A backend is one way to reach devices. It lists them and opens them, and knows no workload: the
 * solvers of its family compute on what it opens. The harness calls its functions only in child
 * processes, because drivers crash. */
#pragma once

#include <stdint.h>

#include "support/error.h"

struct cJSON;

enum {
    NAME_SIZE = 32,
    BACKENDS_MAX = 32,
    DEVICES_MAX = 32,
    /* In place of a driver's number: all that the API's loader finds, with no change to the
     * environment and no other program run. A backend that cannot do that refuses to list. */
    ALL_DRIVERS = -1,
};

/* The family of the backends that open a `struct compute` (gpu/compute.h). */
#define FAMILY_GPU "gpu"

/* Plain data, so that it can cross a pipe. Empty or 0 means unknown or not applicable. */
struct device_info {
    char name[256];
    char vendor[64];
    char type[NAME_SIZE]; /* "cpu", "gpu" or "accelerator" */
    char driver[256];
    char api[64];         /* with its version */
    char uuid[40];        /* the same under every API that reaches this device */
    char pci_address[16]; /* as in sysfs: 0000:3b:00.0 */
    bool is_software;     /* a GPU API's driver that runs on the CPU */
    bool is_stand_in;     /* it is only described, and runs nothing */

    int compute_units;
    int max_work_group;
    int subgroup_size;
    uint64_t memory_bytes, max_buffer_bytes, local_memory_bytes;

    /* Under a GPU API. */
    uint32_t vendor_id;
    unsigned features;      /* of `enum compute_feature` */
    uint32_t shuffle_width; /* the sub-group size of programs that shuffle; 0 if none can */
    uint32_t max_shuffle_work_group; /* of such a program; 0 if the usual limit holds */
    /* Lanes that have branched apart are sure to meet again only in a loop that their whole
     * work-group turns equally often. */
    bool shuffles_need_even_loops;
    uint32_t best_work_group;      /* 0 if the device has no known preference */
    uint32_t resident_lanes;       /* roughly how many register-heavy invocations fill the device */
    uint32_t local_bytes_per_lane; /* with more, fewer than those fit; 0 if it is not scarce */
    uint32_t max_work_groups;
    uint32_t max_loop_turns; /* of all loops in an invocation together; 0 if there is no limit */
};

struct device_list {
    struct device_info devices[DEVICES_MAX];
    int count;
    bool is_foreign; /* listing failed because the machine has nothing of this backend's vendor */
};

/* Caps below a device's own limits. 0 leaves a limit as it is. */
struct device_caps {
    uint64_t memory_bytes;
    uint64_t buffer_bytes;
    uint32_t work_groups; /* in one dispatch */
    uint32_t loop_turns;
    uint32_t subgroup_size; /* run at this size, where the device offers several */
};

struct backend {
    const char *name;
    const char *family;  /* which solvers run on it */
    const char *missing; /* why this build lacks it; then all functions are NULL */
    bool is_native;      /* a vendor's own GPU API: the baseline of the others on its devices */
    /* It simulates hardware on the CPU. So it runs only when it is named, and its own speed says
     * nothing of portability. */
    bool is_simulator;

    /* Drivers are the parts of a backend that can fail apart, such as OpenCL platforms. Each is
     * listed in a process of its own, so that one which aborts does not hide the others.
     * Lists driver number `driver` into a zeroed list. If there are several, it first sets
     * `*driver_count`. */
    bool (*list_devices)(int driver, int *driver_count, struct device_list *list,
                         struct error *error);

    /* Gives what its family's solvers take as their device; `device` indexes that driver's list.
     * Either may be NULL where there is nothing to do. */
    void *(*open)(int driver, int device, const struct device_caps *caps, struct error *error);
    void (*close)(void *device);

    /* Has a device that was just opened write each program to this folder as its driver gets it,
     * with its dispatches. The text must last. NULL if the backend has no programs. */
    void (*dump_programs)(void *device, const char *folder);
    /* Where no device is at hand, this writes programs for typical ones. It may be NULL. */
    const struct backend *stand_in;
    /* Of a stand-in for browsers: adds the programs that a device has built to a page's object. */
    bool (*export_programs)(void *device, struct cJSON *programs, struct error *error);
};

/* Every backend, in the order that tables show them; the last entry is NULL. */
extern const struct backend *const backends[];
