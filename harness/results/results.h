/* A result file in memory. What was not measured is NAN, 0 or NULL here and null in the file.
 * Everything that these structs point to belongs to the `struct results` that holds them. */
#pragma once

#include <cjson/cJSON.h>
#include <stdint.h>

#include "kernels/settings.h"
#include "support/statistics.h"
#include "workloads/words.h"

enum {
    SCHEMA_VERSION = 2 /* version 1 holds only the default workload */
};

enum status {
    STATUS_OK,
    STATUS_SKIPPED,
    STATUS_UNSUPPORTED,
    STATUS_WRONG,
    STATUS_TIMEOUT,
    STATUS_CRASHED,
    STATUS_ERROR,
    STATUS_COUNT
};

/* One invocation of `swbench run`. */
struct run {
    char *id;
    char *label;
    char *revision;              /* of what is being tracked, if that is not swbench itself */
    char *started;               /* ISO 8601, UTC */
    cJSON *command;              /* the words of the command line */
    cJSON *host;                 /* see `provenance_host` */
    cJSON *environment;          /* the variables that steer drivers and OpenMP */
    cJSON *build;                /* version, commit, compiler, flags */
    cJSON *workload, *workloads; /* how inputs were built; see `workload_section` */
    cJSON *method;               /* repeats, precision, time budget, timeout, device caps */
    cJSON *unavailable;          /* backends and drivers that could not be used, with the reasons */
    char *plan_id;               /* the same in every shard of a plan */
    int shard_index, shard_count; /* 0 of 1 when not sharded */
    bool complete;                /* every planned configuration has a record */
    cJSON *unknown; /* fields from a later swbench, kept so that rewriting loses nothing */
    char *path;     /* of its file, if `results_read_all` read it; no file holds this */
};

struct samples {
    double *values;
    size_t count;
};

/* One configuration: a task on a device with fixed settings. */
struct record {
    char *run; /* a run's id */
    char *workload, *problem;
    char *workload_id,
        *task_name; /* these two, and the next four, are the task's and its input's */
    uint64_t size, work;
    char *dataset_id;
    uint64_t dataset_size;
    int batch;    /* from 1; configurations of a run that share it were sampled in turn */
    int position; /* from 1, in the plan or its shard */

    char *backend;
    bool is_gpu_api, is_native, is_simulator;
    struct record_device {
        char *name, *vendor, *type, *driver, *api;
        char *id; /* names the hardware: equal under every backend, and "cpu" for all on the CPU */
        char *uuid, *pci_address;
        int ordinal; /* from 1, among the plan's devices of this backend and name */
        bool is_software;
    } device;
    char *kernel, *isa, *exchange, *fallback;
    int tunables[TUNABLE_COUNT];    /* as used: work_group, lanes, rows, threads, groups */
    bool is_default[TUNABLE_COUNT]; /* the backend chose the value, not the user */
    bool is_default_kernel;         /* `auto` chose the kernel */
    bool is_tuned;                  /* a tuning file chose the kernel and the tunables */

    enum status status;
    char *reason;
    char *checksum; /* NULL unless the workload is exact */
    char *unit;
    struct interval rate;
    struct reduced {
        double share, rate;
    } reduced; /* of a skipped record: what a share of its work gave */
    struct model {
        uint64_t cycles;
        double useful_share, clock_mhz, rate;
    } model; /* of the hardware that a simulator stands for; `rate` above is the simulator's own */
    bool settled, underfilled;
    struct samples wall_s, kernel_s, transfer_s, waited_s, probe_s;
    double compile_s, load_s;
    uint64_t peak_memory_bytes;
    double condition, tallies[TALLIES_MAX];
    double ceiling_rate, ceiling_share;
    cJSON *shares; /* with --together: each device, and its share of the work */

    cJSON *counters;     /* event name -> count for one run, or null */
    char *counter_scope; /* "process", or "host" where a GPU did the work */
    double ipc, instructions_per_work, work_per_cycle;
    double watts, rate_per_watt, clock_mhz, temperature_c;
    cJSON *throttled;  /* indexes of the samples taken while the device was throttled */
    cJSON *unmeasured; /* field or event name -> why it is null */
    cJSON *unknown;    /* as in a run */
};

struct results {
    struct run *runs;
    size_t run_count, run_capacity;
    struct record *records;
    size_t record_count, record_capacity;
};

const char *status_name(enum status status);

/* Each appends an entry with nothing measured. Earlier pointers to entries are then stale. */
struct run *results_add_run(struct results *results, struct error *error);
struct record *results_add_record(struct results *results, struct error *error);

/* Never NULL for a record that was read from a file. */
const struct run *results_find_run(const struct results *results, const char *id);

/* Whether the record before it is of the same run, which saves the search. */
bool record_continues_run(const struct results *results, const struct record *record);

/* What the run says of how the named workload's inputs were built, or NULL. */
const cJSON *run_description(const struct run *run, const char *workload_name);

/* The workload and the unit that all records share; the general workload's where they differ. */
const struct workload *results_workload(const struct results *results);
const char *results_unit(const struct results *results);

/* Appends a file's runs and records to `results`, which starts zeroed and must be freed even after
 * a failure. Of the pointers, only a run's `id` and a record's `run`, `workload_id`, `unit`,
 * `backend` and `device.name` are sure to be set; an ok record has a `rate.median`, and no other
 * has. */
bool results_read(struct results *results, const char *path, struct error *error);

/* Reads several files into a zeroed `results`, keeping one copy of a run or a record that they
 * repeat exactly. `*duplicates`, if not NULL, counts the records dropped. */
bool results_read_all(struct results *results, char *const *paths, size_t path_count,
                      size_t *duplicates, struct error *error);

/* Replaces the file in one step: whatever happens, it holds the old content or the new. */
bool results_write(const struct results *results, const char *path, struct error *error);

/* The same, at the cost of the records that were appended since the last call. If anything else
 * has changed, the file must be reset first. */
struct growing_file;
bool results_write_new(const struct results *results, struct growing_file *file, const char *path,
                       struct error *error);

/* A shallow copy with what a file repeats for earlier releases' sake. */
struct record record_as_filed(const struct record *record);

/* A record as the file holds it, or NULL if memory ran out. The caller deletes it. */
cJSON *record_to_json(const struct record *record);

/* Each frees what the entry points to. */
void run_free(struct run *run);
void record_free(struct record *record);

void results_free(struct results *results);
