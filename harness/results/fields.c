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
    {RUN(revision, FIELD_TEXT)},
    {RUN(started, FIELD_TEXT)},
    {RUN(command, FIELD_ARRAY)},
    {RUN(host, FIELD_OBJECT)},
    {RUN(environment, FIELD_OBJECT)},
    {RUN(build, FIELD_OBJECT)},
    {RUN(workload, FIELD_OBJECT)},
    {RUN(workloads, FIELD_OBJECT)},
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
    {RECORD(problem, FIELD_TEXT), .is_late = true},
    {RECORD(workload_id, FIELD_TEXT), .is_required = true},
    {RECORD(task_name, FIELD_TEXT)},
    {RECORD(size, FIELD_COUNT), .keeps_general_name = true},
    {RECORD(work, FIELD_COUNT), .keeps_general_name = true},
    {RECORD(dataset_id, FIELD_TEXT)},
    {RECORD(dataset_size, FIELD_COUNT)},
    {RECORD(batch, FIELD_INT)},
    {RECORD(position, FIELD_INT), .is_late = true},

    {RECORD(backend, FIELD_TEXT), .is_required = true},
    {RECORD(is_gpu_api, FIELD_FLAG), .is_late = true},
    {RECORD(is_native, FIELD_FLAG), .is_late = true},
    {RECORD(is_simulator, FIELD_FLAG), .is_late = true},
    {RECORD_AS("device", "name", device.name, FIELD_TEXT), .is_required = true},
    {RECORD_AS("device", "vendor", device.vendor, FIELD_TEXT)},
    {RECORD_AS("device", "type", device.type, FIELD_TEXT)},
    {RECORD_AS("device", "driver", device.driver, FIELD_TEXT)},
    {RECORD_AS("device", "api", device.api, FIELD_TEXT)},
    {RECORD_AS("device", "id", device.id, FIELD_TEXT)},
    {RECORD_AS("device", "uuid", device.uuid, FIELD_TEXT), .is_late = true},
    {RECORD_AS("device", "pci_address", device.pci_address, FIELD_TEXT), .is_late = true},
    {RECORD_AS("device", "ordinal", device.ordinal, FIELD_INT)},
    {RECORD_AS("device", "is_software", device.is_software, FIELD_FLAG)},
    {RECORD(kernel, FIELD_TEXT)},
    {RECORD(isa, FIELD_TEXT)},
    {RECORD(exchange, FIELD_TEXT), .is_late = true},
    {RECORD(fallback, FIELD_TEXT), .is_late = true},
    {RECORD_AS(NULL, "work_group", tunables[TUNABLE_WORK_GROUP], FIELD_INT)},
    {RECORD_AS(NULL, "lanes", tunables[TUNABLE_LANES], FIELD_INT)},
    {RECORD_AS(NULL, "rows", tunables[TUNABLE_ROWS], FIELD_INT)},
    {RECORD_AS(NULL, "threads", tunables[TUNABLE_THREADS], FIELD_INT)},
    {RECORD_AS(NULL, "groups", tunables[TUNABLE_GROUPS], FIELD_INT), .is_late = true},
    {RECORD_AS("is_default", "kernel", is_default_kernel, FIELD_FLAG)},
    {RECORD_AS("is_default", "work_group", is_default[TUNABLE_WORK_GROUP], FIELD_FLAG)},
    {RECORD_AS("is_default", "lanes", is_default[TUNABLE_LANES], FIELD_FLAG)},
    {RECORD_AS("is_default", "rows", is_default[TUNABLE_ROWS], FIELD_FLAG)},
    {RECORD_AS("is_default", "threads", is_default[TUNABLE_THREADS], FIELD_FLAG)},
    {RECORD_AS("is_default", "groups", is_default[TUNABLE_GROUPS], FIELD_FLAG), .is_late = true},
    {RECORD(is_tuned, FIELD_FLAG)},

    {RECORD(status, FIELD_STATUS), .is_required = true},
    {RECORD(reason, FIELD_TEXT)},
    {RECORD_AS(NULL, "score_checksum", checksum, FIELD_TEXT)},
    {RECORD(unit, FIELD_TEXT), .is_late = true},
    {RECORD_AS("rate", "median", rate.median, FIELD_REAL), .keeps_general_name = true},
    {RECORD_AS("rate", "low", rate.low, FIELD_REAL), .keeps_general_name = true},
    {RECORD_AS("rate", "high", rate.high, FIELD_REAL), .keeps_general_name = true},
    {RECORD_AS("reduced", "share", reduced.share, FIELD_REAL), .is_late = true},
    {RECORD_AS("reduced", "rate", reduced.rate, FIELD_REAL), .is_late = true},
    {RECORD_AS("model", "cycles", model.cycles, FIELD_COUNT), .is_late = true},
    {RECORD_AS("model", "useful_share", model.useful_share, FIELD_REAL), .is_late = true},
    {RECORD_AS("model", "clock_mhz", model.clock_mhz, FIELD_REAL), .is_late = true},
    {RECORD_AS("model", "rate", model.rate, FIELD_REAL), .is_late = true},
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
    {RECORD(condition, FIELD_REAL), .needs_own_name = true},
    {RECORD_AS(NULL, "tally_0", tallies[0], FIELD_REAL), .needs_own_name = true},
    {RECORD_AS(NULL, "tally_1", tallies[1], FIELD_REAL), .needs_own_name = true},
    {RECORD_AS(NULL, "tally_2", tallies[2], FIELD_REAL), .needs_own_name = true},
    {RECORD_AS(NULL, "tally_3", tallies[3], FIELD_REAL), .needs_own_name = true},
    {RECORD(ceiling_rate, FIELD_REAL)},
    {RECORD(ceiling_share, FIELD_REAL)},
    {RECORD(shares, FIELD_ARRAY), .is_late = true},

    {RECORD(counters, FIELD_OBJECT)},
    {RECORD(counter_scope, FIELD_TEXT)},
    {RECORD(ipc, FIELD_REAL)},
    {RECORD(instructions_per_work, FIELD_REAL)},
    {RECORD(work_per_cycle, FIELD_REAL)},
    {RECORD(watts, FIELD_REAL)},
    {RECORD(rate_per_watt, FIELD_REAL)},
    {RECORD(clock_mhz, FIELD_REAL)},
    {RECORD(temperature_c, FIELD_REAL)},
    {RECORD(throttled, FIELD_ARRAY)},
    {RECORD(unmeasured, FIELD_OBJECT)},
    {0},
};

_Static_assert(COUNT_OF(record_fields) + 5 <= FIELDS_MAX, "a layout also holds the repeats");

struct layout record_layout(const struct workload *workload)
{
    struct layout layout;
    struct field *next = layout.fields;
    for (const struct field *field = record_fields; field->name; field++) {
        const char *general = field->group ? field->group : field->name;
        const char *own = workload_field(workload, general);
        if (own == general && field->needs_own_name)
            continue;
        *next = *field;
        *(field->group ? &next->group : &next->name) = own;
        next++;
        if (own != general && field->keeps_general_name) {
            *next = *field;
            next->is_repeat = next->is_late = true;
            next++;
        }
    }
    *next = (struct field){0};
    return layout;
}
