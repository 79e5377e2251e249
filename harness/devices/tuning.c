#include "harness/devices/tuning.h"

#include <math.h>
#include <string.h>

#include "harness/devices/names.h"
#include "support/basics.h"
#include "support/json.h"

static const cJSON *first_of(const cJSON *object, const char *key)
{
    return cJSON_GetArrayItem(json_member(object, key), 0);
}

static const char *text_of(const cJSON *object, const char *key)
{
    return or_empty(json_text(object, key));
}

/* A null or a missing key gives 0, and what is no count gives -1. */
static int count_of(const cJSON *object, const char *key)
{
    const cJSON *item = json_member(object, key);
    if (!item || cJSON_IsNull(item))
        return 0;
    const double value = cJSON_GetNumberValue(item);
    return value >= 1 && value <= 1 << 30 && value == floor(value) ? (int)value : -1;
}

struct phrase tuning_limit_key(const struct workload *workload)
{
    struct phrase key;
    SET_TEXT(key.text, "max_%s", workload_field(workload, "size"));
    return key;
}

static bool is_range_key(const char *key, const char *limit_key)
{
    bool is_known = !strcmp(key, limit_key) || !strcmp(key, "kernel") || !strcmp(key, "measured");
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        is_known |= strcmp(key, tunable_infos[tunable].key) == 0;
    return is_known;
}

static bool check_range(const cJSON *range, const char *limit_key, struct error *error)
{
    if (!text_of(range, "kernel")[0])
        return fail_input(error, "a range lacks its kernel");
    for (const cJSON *item = range->child; item; item = item->next)
        if (!is_range_key(item->string, limit_key))
            return fail_input(error, "a range has the unknown key '%.100s'", item->string);
    for (int i = 0; i <= TUNABLE_COUNT; i++) {
        const char *key = i < TUNABLE_COUNT ? tunable_infos[i].key : limit_key;
        if (count_of(range, key) < 0)
            return fail_input(error, "%s is neither null nor a whole number from 1", key);
    }
    return true;
}

static bool check_entry(const cJSON *entry, struct error *error)
{
    const cJSON *ranges = json_member(entry, "ranges");
    if (!text_of(entry, "backend")[0] || !text_of(json_member(entry, "device"), "name")[0] ||
        !cJSON_IsArray(ranges))
        return fail_input(error, "it needs a backend, a device with a name, and a list of ranges");
    const struct phrase limit_key = tuning_limit_key(workload_named(json_text(entry, "workload")));
    for (const cJSON *range = ranges->child; range; range = range->next)
        if (!check_range(range, limit_key.text, error))
            return false;
    return true;
}

static bool check_document(const cJSON *document, struct error *error)
{
    const int version = count_of(document, "tuning_version");
    const cJSON *entries = json_member(document, "devices");
    if (version > TUNING_VERSION)
        return fail_input(error, "tuning_version %d needs a newer swbench; this one reads %d",
                          version, TUNING_VERSION);
    if (version < 1 || !cJSON_IsArray(entries))
        return fail_input(error, "not a tuning file; 'swbench tune' writes one");
    int number = 0;
    for (const cJSON *entry = entries->child; entry; entry = entry->next) {
        number++;
        if (!check_entry(entry, error)) {
            error_prefix(error, "device %d", number);
            return false;
        }
    }
    return true;
}

bool tuning_read(struct tuning *tuning, const char *path, struct error *error)
{
    *tuning = (struct tuning){json_read_file(path, error), path};
    if (!tuning->document)
        return false;
    if (check_document(tuning->document, error))
        return true;
    error_prefix(error, "%s", path);
    tuning_free(tuning);
    return false;
}

void tuning_free(struct tuning *tuning)
{
    cJSON_Delete(tuning->document);
    tuning->document = NULL;
}

/* A device's name changes with its driver's version, and when a second driver comes or goes. */
static bool is_for_model(const cJSON *tuned, const struct device_info *info)
{
    const char *name = text_of(tuned, "name"), *driver = text_of(tuned, "driver");
    if (strcmp(name, info->name) == 0)
        return true;
    if (names_same_driver(driver, info->driver))
        return strcmp(names_lasting(name, driver).text,
                      names_lasting(info->name, info->driver).text) == 0;
    return strcmp(names_across_versions(name, driver).text,
                  names_across_versions(info->name, info->driver).text) == 0;
}

/* Of the workload's entries for this model, the one for this problem and this very device if there
 * is one. `problem` may be NULL. */
static const cJSON *find_entry(const struct tuning *tuning, const struct target *target,
                               const char *problem)
{
    const struct device *device = target->device;
    const cJSON *found = NULL;
    int best_fit = -1;
    for (const cJSON *entry = first_of(tuning->document, "devices"); entry; entry = entry->next) {
        const cJSON *tuned = json_member(entry, "device");
        const bool is_own = strcmp(text_of(tuned, "id"), device->id) == 0;
        const int fit = 4 * (strcmp(text_of(entry, "problem"), or_empty(problem)) == 0) +
                        2 * (strcmp(text_of(tuned, "name"), device->info.name) == 0) + is_own;
        if (workload_named(json_text(entry, "workload")) == target->workload &&
            strcmp(text_of(entry, "backend"), device->backend->name) == 0 &&
            is_for_model(tuned, &device->info) && (fit > best_fit || (fit == best_fit && is_own))) {
            found = entry;
            best_fit = fit;
        }
    }
    return found;
}

static bool can_run(const struct target *target, const cJSON *range)
{
    const struct kernel_info *kernel = target_kernel(target, text_of(range, "kernel"));
    return kernel && !kernel->unavailable[0];
}

void tuning_check_target(const struct tuning *tuning, const struct target *target)
{
    const struct device *device = target->device;
    if (!tuning->document || !target_is_tunable(target))
        return;
    const char *backend = device->backend->name, *name = device->info.name;
    const cJSON *entry = find_entry(tuning, target, NULL);
    if (!entry) {
        fprintf(stderr, "swbench: %s was made for another device than %s on %s%s; using defaults\n",
                tuning->path, backend, name, workloads[1] ? ", or for another workload" : "");
        return;
    }
    const char *driver = text_of(json_member(entry, "device"), "driver");
    if (strcmp(driver, device->info.driver) != 0)
        fprintf(stderr,
                "swbench: %s was made with another driver for %s on %s (%s, now %s); using it "
                "all the same\n",
                tuning->path, backend, name, driver, device->info.driver);
    for (const cJSON *range = first_of(entry, "ranges"); range; range = range->next)
        if (!can_run(target, range))
            fprintf(stderr, "swbench: %s: %s on %s cannot run the kernel %s; using defaults\n",
                    tuning->path, backend, name, text_of(range, "kernel"));
}

bool tuning_apply(const struct tuning *tuning, const struct target *target, const struct task *task,
                  struct settings *settings)
{
    const struct phrase limit_key = tuning_limit_key(target->workload);
    const cJSON *range = first_of(find_entry(tuning, target, task->input->problem), "ranges");
    for (; range; range = range->next) {
        const uint64_t largest = (uint64_t)count_of(range, limit_key.text);
        if (largest == 0 || task->size <= largest)
            break;
    }
    if (!range || !can_run(target, range))
        return false;
    SET_TEXT(settings->kernel, "%s", target_kernel(target, text_of(range, "kernel"))->name);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        settings->tunables[tunable] = count_of(range, tunable_infos[tunable].key);
    return true;
}
