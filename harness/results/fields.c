#include "harness/results/fields.h"

#include "harness/results/results.h"

/* A member whose name in the file is its name in the struct. */
#define RUN(member, type) .name = #member, .offset = offsetof(struct run, member), .kind = (type)
#define RECORD(member, type) RECORD_AS(NULL, #member, member, type)
#define RECORD_AS(object, key, member, type)                                                       \
    .group = (object), .name = (key), .offset = offsetof(struct record, member), .kind = (type)

const struct field run_fields[] = {
    {RUN(id, FIELD_TEXT), .is_required = true},
    {RUN(label, FIELD_TEXT)},
    {RUN(started, FIELD_TEXT)},
    {RUN(command, FIELD_ARRAY)},
    {RUN(host, FIELD_OBJECT)},
    {RUN(build, FIELD_OBJECT)},
    {RUN(workload, FIELD_OBJECT)},
    {RUN(method, FIELD_OBJECT)},
    {RUN(unavailable, FIELD_ARRAY)},
    {RUN(plan_id, FIELD_TEXT)},
    {RUN(shard_index, FIELD_INDEX)},
    {RUN(shard_count, FIELD_INT)},
    {RUN(complete, FIELD_FLAG)},
    {0},
};

const struct field record_fields[] = {
    {RECORD(run, FIELD_TEXT), .is_required = true},
    {RECORD(workload, FIELD_TEXT)},
    {RECORD(workload_id, FIELD_TEXT), .is_required = true},
    {RECORD(query_name, FIELD_TEXT)},
    {RECORD(query_length, FIELD_COUNT)},
    {RECORD(cells, FIELD_COUNT)},
    {RECORD(database_id, FIELD_TEXT)},
    {RECORD(database_residues, FIELD_COUNT)},
    {RECORD(batch, FIELD_INT)},

    {RECORD(backend, FIELD_TEXT), .is_required = true},
    {RECORD_AS("device", "name", device.name, FIELD_TEXT), .is_required = true},
    {RECORD_AS("device", "vendor", device.vendor, FIELD_TEXT)},
    {RECORD_AS("device", "type", device.type, FIELD_TEXT)},
    {RECORD_AS("device", "driver", device.driver, FIELD_TEXT)},
    {RECORD_AS("device", "api", device.api, FIELD_TEXT)},
    {RECORD_AS("device", "id", device.id, FIELD_TEXT)},
    {RECORD_AS("device", "ordinal", device.ordinal, FIELD_INT)},
    {RECORD_AS("device", "is_software", device.is_software, FIELD_FLAG)},
    {RECORD(kernel, FIELD_TEXT)},
    {RECORD(isa, FIELD_TEXT)},
    {RECORD_AS(NULL, "work_group", tunables[TUNABLE_WORK_GROUP], FIELD_INT)},
    {RECORD_AS(NULL, "lanes", tunables[TUNABLE_LANES], FIELD_INT)},
    {RECORD_AS(NULL, "rows", tunables[TUNABLE_ROWS], FIELD_INT)},
    {RECORD_AS(NULL, "threads", tunables[TUNABLE_THREADS], FIELD_INT)},
    {RECORD_AS("is_default", "kernel", is_default_kernel, FIELD_FLAG)},
    {RECORD_AS("is_default", "work_group", is_default[TUNABLE_WORK_GROUP], FIELD_FLAG)},
    {RECORD_AS("is_default", "lanes", is_default[TUNABLE_LANES], FIELD_FLAG)},
    {RECORD_AS("is_default", "rows", is_default[TUNABLE_ROWS], FIELD_FLAG)},
    {RECORD_AS("is_default", "threads", is_default[TUNABLE_THREADS], FIELD_FLAG)},
    {RECORD(is_tuned, FIELD_FLAG)},

    {RECORD(status, FIELD_STATUS), .is_required = true},
    {RECORD(reason, FIELD_TEXT)},
    {RECORD(score_checksum, FIELD_TEXT)},
    {RECORD_AS("gcups", "median", gcups.median, FIELD_REAL)},
    {RECORD_AS("gcups", "low", gcups.low, FIELD_REAL)},
    {RECORD_AS("gcups", "high", gcups.high, FIELD_REAL)},
    {RECORD(settled, FIELD_FLAG)},
    {RECORD(underfilled, FIELD_FLAG)},
    {RECORD_AS("samples", "wall_s", wall_s, FIELD_SAMPLES)},
    {RECORD_AS("samples", "kernel_s", kernel_s, FIELD_SAMPLES)},
    {RECORD_AS("samples", "transfer_s", transfer_s, FIELD_SAMPLES)},
    {RECORD_AS("samples", "waited_s", waited_s, FIELD_SAMPLES)},
    {RECORD_AS("samples", "probe_s", probe_s, FIELD_SAMPLES)},
    {RECORD(compile_s, FIELD_REAL)},
    {RECORD(load_s, FIELD_REAL)},
    {RECORD(peak_memory_bytes, FIELD_COUNT)},
    {RECORD(rescored, FIELD_REAL)},
    {RECORD(ceiling_gcups, FIELD_REAL)},
    {RECORD(ceiling_share, FIELD_REAL)},

    {RECORD(counters, FIELD_OBJECT)},
    {RECORD(counter_scope, FIELD_TEXT)},
    {RECORD(ipc, FIELD_REAL)},
    {RECORD(instructions_per_cell, FIELD_REAL)},
    {RECORD(cells_per_cycle, FIELD_REAL)},
    {RECORD(watts, FIELD_REAL)},
    {RECORD(gcups_per_watt, FIELD_REAL)},
    {RECORD(clock_mhz, FIELD_REAL)},
    {RECORD(temperature_c, FIELD_REAL)},
    {RECORD(throttled, FIELD_ARRAY)},
    {RECORD(unmeasured, FIELD_OBJECT)},
    {0},
};
