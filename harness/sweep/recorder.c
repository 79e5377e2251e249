#include "harness/sweep/recorder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/display.h"
#include "support/memory.h"

static const char NO_SENSOR[] = "the device has no such sensor that we can read";

static void note_unmeasured(struct record *record, const char *name, const char *reason)
{
    if (!record->unmeasured)
        record->unmeasured = cJSON_CreateObject();
    cJSON_AddStringToObject(record->unmeasured,
                            workload_field(workload_named(record->workload), name), reason);
}

static bool record_texts(struct record *record, const char *run_id,
                         const struct configuration *configuration, const struct trial *trial,
                         struct error *error)
{
    const struct task *task = configuration->task;
    const struct workload *workload = configuration->target->workload;
    const struct device *device = configuration->target->device;

    const struct {
        char **field;
        const char *text;
    } texts[] = {
        {&record->run, run_id},
        {&record->workload, workload->name},
        {&record->problem, or_empty(task->input->problem)},
        {&record->workload_id, task->id},
        {&record->dataset_id, task->input->dataset_id},
        {&record->task_name, or_empty(task->name)},
        {&record->unit, workload->unit},
        {&record->backend, device->backend->name},
        {&record->device.name, device->info.name[0] ? device->info.name : "unnamed device"},
        {&record->device.vendor, device->info.vendor},
        {&record->device.type, device->info.type},
        {&record->device.driver, device->info.driver},
        {&record->device.api, device->info.api},
        {&record->device.id, device->id},
        {&record->device.uuid, device->info.uuid},
        {&record->device.pci_address, device->info.pci_address},
        {&record->kernel, trial->request.kernel},
        {&record->isa, trial->latest.settings.isa},
        {&record->exchange, trial->latest.settings.exchange},
        {&record->fallback, trial->latest.settings.fallback},
        {&record->reason, trial->reason},
        {&record->checksum, workload->is_exact ? trial->latest.hash : ""},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (texts[i].text[0] && !(*texts[i].field = allocate_text(error, "%s", texts[i].text)))
            return false;
    return true;
}

static void record_settings(struct record *record, const struct configuration *configuration,
                            const struct trial *trial)
{
    const struct kernel_info *kernel = target_kernel(configuration->target, trial->request.kernel);
    const struct settings *used = trial_settings(trial);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++) {
        const bool applies = kernel->choices[tunable][0] || used->tunables[tunable];
        record->tunables[tunable] = used->tunables[tunable];
        record->is_default[tunable] = applies && !trial->request.tunables[tunable];
    }
    record->is_default_kernel = configuration->is_default_kernel;
    record->is_tuned = configuration->is_tuned;
}

/* Copies one member of every sample, or nothing if the device does not measure it. */
static bool gather(const struct trial *trial, size_t offset, struct samples *samples,
                   struct error *error)
{
    double *values = allocate(trial->sample_count, sizeof *values, error);
    if (!values)
        return false;
    bool is_complete = trial->sample_count > 0;
    for (size_t i = 0; i < trial->sample_count; i++) {
        values[i] = *(const double *)((const char *)&trial->samples[i] + offset);
        is_complete &= isfinite(values[i]);
    }
    if (is_complete)
        *samples = (struct samples){values, trial->sample_count};
    else
        free(values);
    return true;
}

static bool record_sensor(struct record *record, const struct trial *trial, const char *name,
                          size_t offset, double *median, struct error *error)
{
    struct samples readings = {0};
    if (!gather(trial, offset, &readings, error))
        return false;
    *median = median_of(readings.values, readings.count);
    if (readings.count == 0)
        note_unmeasured(record, name, NO_SENSOR);
    free(readings.values);
    return true;
}

static bool record_sensors(struct record *record, const struct trial *trial, struct error *error)
{
    if (!record_sensor(record, trial, "clock_mhz", offsetof(struct sample, sensors.clock_mhz),
                       &record->clock_mhz, error) ||
        !record_sensor(record, trial, "temperature_c",
                       offsetof(struct sample, sensors.temperature_c), &record->temperature_c,
                       error))
        return false;
    record->throttled = cJSON_CreateArray();
    for (size_t i = 0; i < trial->sample_count; i++)
        if (trial->samples[i].sensors.throttled)
            cJSON_AddItemToArray(record->throttled, cJSON_CreateNumber((double)i));
    if (cJSON_GetArraySize(record->throttled) == 0 && isnan(record->clock_mhz) &&
        isnan(record->temperature_c)) {
        cJSON_Delete(record->throttled);
        record->throttled = NULL;
        note_unmeasured(record, "throttled", NO_SENSOR);
    }
    return true;
}

static void record_shares(struct record *record, const struct trial *trial)
{
    const struct target *target = trial->runner->target;
    record->shares = target->member_count ? cJSON_CreateArray() : NULL;
    for (size_t i = 0; i < target->member_count; i++) {
        const struct device *device = target->members[i].device;
        cJSON *entry = cJSON_CreateObject();
        cJSON_AddStringToObject(entry, "backend", device->backend->name);
        cJSON_AddStringToObject(entry, "device", device->info.name);
        cJSON_AddNumberToObject(entry, "share", trial->latest.report.shares[i]);
        cJSON_AddItemToArray(record->shares, entry);
    }
}

static void record_model(struct record *record, const struct cycle_count *count)
{
    if (count->cycles == 0)
        return;
    const double work_per_cycle = (double)record->work / (double)count->cycles;
    record->model.cycles = count->cycles;
    record->model.useful_share = work_per_cycle / count->peak_work_per_cycle;
    if (count->clock_mhz == 0) {
        note_unmeasured(record, "model.rate", "this design has not been routed as it now is");
        return;
    }
    record->model.clock_mhz = count->clock_mhz;
    record->model.rate =
        work_per_cycle * count->clock_mhz * 1e6 / workload_named(record->workload)->unit_work;
}

static bool record_measurement(struct record *record, const struct trial *trial, double precision,
                               struct error *error)
{
    const struct worker_facts facts = worker_facts(trial->runner->worker);
    record->rate = trial_rate(trial);
    record->settled = trial_is_settled(trial, precision);
    record->underfilled = trial->latest.report.underfilled;
    memcpy(record->tallies, trial->latest.report.tallies, sizeof record->tallies);
    record_shares(record, trial);
    record_model(record, &trial->latest.report.model);
    record->compile_s = trial->compile_s;
    record->load_s = facts.load_s;
    record->peak_memory_bytes = facts.peak_memory_bytes;
    if (record->kernel_s.count == 0)
        note_unmeasured(record, "samples.kernel_s", "the device gives no timestamps");
    if (record->transfer_s.count == 0)
        note_unmeasured(record, "samples.transfer_s", "the backend times no copies to a device");
    if (record->waited_s.count == 0)
        note_unmeasured(record, "samples.waited_s",
                        "it needs a CPU, a run over 50 microseconds and Linux's schedstat");
    if (record->probe_s.count == 0)
        note_unmeasured(record, "samples.probe_s", "it needs a CPU and a run over 50 microseconds");
    return record_sensors(record, trial, error);
}

bool record_trial(struct results *results, const struct plan *plan,
                  const struct configuration *configuration, const struct trial *trial,
                  struct error *error)
{
    struct record *record = results_add_record(results, error);
    if (!record)
        return false;
    const struct device *device = configuration->target->device;
    record->size = configuration->task->size;
    record->condition = configuration->task->condition;
    record->work = trial_work(trial);
    record->dataset_size = configuration->task->input->dataset_size;
    record->is_gpu_api = strcmp(device->backend->family, FAMILY_GPU) == 0;
    record->is_native = device->backend->is_native;
    record->is_simulator = device->backend->is_simulator;
    record->batch = configuration->batch;
    record->position = (int)(configuration - plan->configurations) + 1;
    record->device.ordinal = configuration->device_ordinal;
    record->device.is_software = device->info.is_software;
    record->status = trial->status;
    record_settings(record, configuration, trial);

    const char *run_id = results->runs[results->run_count - 1].id;
    return record_texts(record, run_id, configuration, trial, error) &&
           gather(trial, offsetof(struct sample, wall_s), &record->wall_s, error) &&
           gather(trial, offsetof(struct sample, kernel_s), &record->kernel_s, error) &&
           gather(trial, offsetof(struct sample, transfer_s), &record->transfer_s, error) &&
           gather(trial, offsetof(struct sample, waited_s), &record->waited_s, error) &&
           gather(trial, offsetof(struct sample, probe_s), &record->probe_s, error) &&
           (trial->status != STATUS_OK ||
            record_measurement(record, trial, plan->inputs.method.precision, error));
}

void record_counters(struct record *record, const struct counter_values *values,
                     bool is_accelerator, const char *reason)
{
    record->counters = cJSON_CreateObject();
    if (reason) {
        note_unmeasured(record, "counters", reason);
        return;
    }
    for (const struct counter_value *value = values->values; value < values->values + values->count;
         value++) {
        const bool is_counted = !isnan(value->count);
        cJSON_AddItemToObject(record->counters, value->name,
                              is_counted ? cJSON_CreateNumber(value->count) : cJSON_CreateNull());
        if (!is_counted)
            note_unmeasured(record, value->name, value->reason);
    }
    record->counter_scope = strdup(is_accelerator ? "host" : "process");

    const struct derived_counters derived = counters_derive(values, (double)record->work);
    if (isnan(record->ipc = derived.ipc))
        note_unmeasured(record, "ipc", "needs counts of cycles and instructions");
    if (isnan(record->instructions_per_work = derived.instructions_per_work))
        note_unmeasured(record, "instructions_per_work", "needs a count of instructions");
    if (isnan(record->work_per_cycle = derived.work_per_cycle))
        note_unmeasured(record, "work_per_cycle", "needs a count of cycles");
}

void record_power(struct record *record, double watts, const char *reason)
{
    if (reason) {
        note_unmeasured(record, "watts", reason);
        return;
    }
    record->watts = watts;
    record->rate_per_watt = record->rate.median / watts;
}

void record_ceiling(struct record *record, double rate, const char *reason)
{
    if (reason) {
        note_unmeasured(record, "ceiling_rate", reason);
        return;
    }
    record->ceiling_rate = rate;
    record->ceiling_share = record->rate.median / rate;
}

bool record_retract(struct record *record, enum status status, const char *reason,
                    struct error *error)
{
    record->status = status;
    record->settled = false;
    record->rate = (struct interval){NAN, NAN, NAN};
    record->ceiling_share = record->rate_per_watt = record->model.rate = NAN;
    free(record->reason);
    return (record->reason = allocate_text(error, "%s", reason));
}

bool record_part(struct record *record, const struct trial *part, struct error *error)
{
    if (part->status == STATUS_SKIPPED)
        return true;
    const double share = (double)part->task->work / (double)record->work;
    const struct number_text percent = display_number(100 * share);
    char reason[2 * REASON_SIZE];
    if (part->status != STATUS_OK) {
        SET_TEXT(reason, "on %s%% of the work: %s", percent.text, part->reason);
        return record_retract(record, part->status, reason, error);
    }
    record->reduced = (struct reduced){share, trial_rate(part).median};
    SET_TEXT(reason, "%s; on %s%% of the work, it ran at %s %s", or_empty(record->reason),
             percent.text, display_number(record->reduced.rate).text, record->unit);
    return record_retract(record, STATUS_SKIPPED, reason, error);
}
