#include "harness/tune/tuning.h"

#include <math.h>
#include <string.h>

#include "harness/sweep/axes.h"
#include "support/basics.h"
#include "support/json.h"

static const cJSON *member(const cJSON *object, const char *key)
{
    return cJSON_GetObjectItemCaseSensitive(object, key);
}

static const cJSON *first_of(const cJSON *object, const char *key)
{
    return cJSON_GetArrayItem(member(object, key), 0);
}

static const char *text_of(const cJSON *object, const char *key)
{
    return or_empty(json_text(object, key));
}

/* A null or a missing key gives 0, and what is no count gives -1. */
static int count_of(const cJSON *object, const char *key)
{
    const cJSON *item = member(object, key);
    if (!item || cJSON_IsNull(item))
        return 0;
    const double value = cJSON_GetNumberValue(item);
    return value >= 1 && value <= 1 << 30 && value == floor(value) ? (int)value : -1;
}

static bool is_range_key(const char *key)
{
    static const char *const others[] = {"max_query_length", "kernel", "measured"};
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        is_known |= strcmp(key, others[i]) == 0;
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        is_known |= strcmp(key, tunable_names[tunable]) == 0;
    return is_known;
}

static bool check_range(const cJSON *range, struct error *error)
{
    if (!text_of(range, "kernel")[0])
        return fail_input(error, "a range lacks its kernel");
    for (const cJSON *item = range->child; item; item = item->next)
        if (!is_range_key(item->string))
            return fail_input(error, "a range has the unknown key '%.100s'", item->string);
    for (int i = 0; i <= TUNABLE_COUNT; i++) {
        const char *key = i < TUNABLE_COUNT ? tunable_names[i] : "max_query_length";
        if (count_of(range, key) < 0)
            return fail_input(error, "%s is neither null nor a whole number from 1", key);
    }
    return true;
}

static bool check_entry(const cJSON *entry, struct error *error)
{
    const cJSON *ranges = member(entry, "ranges");
    if (!text_of(entry, "backend")[0] || !text_of(member(entry, "device"), "name")[0] ||
        !cJSON_IsArray(ranges))
        return fail_input(error, "it needs a backend, a device with a name, and a list of ranges");
    for (const cJSON *range = ranges->child; range; range = range->next)
        if (!check_range(range, error))
            return false;
    return true;
}

static bool check_document(const cJSON *document, struct error *error)
{
    const int version = count_of(document, "tuning_version");
    const cJSON *entries = member(document, "devices");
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

/* The entry for this very device or, failing that, for one of the same model. */
static const cJSON *find_entry(const struct tuning *tuning, const struct device *device)
{
    const cJSON *found = NULL;
    for (const cJSON *entry = first_of(tuning->document, "devices"); entry; entry = entry->next) {
        const cJSON *tuned = member(entry, "device");
        if (strcmp(text_of(entry, "backend"), device->backend->name) == 0 &&
            strcmp(text_of(tuned, "name"), device->info.name) == 0 &&
            (!found || strcmp(text_of(tuned, "id"), device->id) == 0))
            found = entry;
    }
    return found;
}

static bool can_run(const struct device *device, const cJSON *range)
{
    const struct kernel_info *kernel = device_kernel(device, text_of(range, "kernel"));
    return kernel && !kernel->unavailable[0];
}

void tuning_check_device(const struct tuning *tuning, const struct device *device)
{
    if (!tuning->document || !device_is_tunable(device))
        return;
    const char *backend = device->backend->name, *name = device->info.name;
    const cJSON *entry = find_entry(tuning, device);
    if (!entry) {
        fprintf(stderr, "swbench: %s was made for another device than %s on %s; using defaults\n",
                tuning->path, backend, name);
        return;
    }
    const char *driver = text_of(member(entry, "device"), "driver");
    if (strcmp(driver, device->info.driver) != 0)
        fprintf(stderr,
                "swbench: %s was made with another driver for %s on %s (%s, now %s); using it "
                "all the same\n",
                tuning->path, backend, name, driver, device->info.driver);
    for (const cJSON *range = first_of(entry, "ranges"); range; range = range->next)
        if (!can_run(device, range))
            fprintf(stderr, "swbench: %s: %s on %s cannot run the kernel %s; using defaults\n",
                    tuning->path, backend, name, text_of(range, "kernel"));
}

bool tuning_apply(const struct tuning *tuning, const struct device *device, size_t query_length,
                  struct settings *settings)
{
    const cJSON *range = first_of(find_entry(tuning, device), "ranges");
    for (; range; range = range->next) {
        const size_t longest = (size_t)count_of(range, "max_query_length");
        if (longest == 0 || query_length <= longest)
            break;
    }
    if (!range || !can_run(device, range))
        return false;
    SET_TEXT(settings->kernel, "%s", device_kernel(device, text_of(range, "kernel"))->name);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        settings->tunables[tunable] = count_of(range, tunable_names[tunable]);
    return true;
}
