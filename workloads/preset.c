#include "workloads/preset.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"
#include "workloads/built_in.h"
#include "workloads/workload.h"

static const struct built_ins presets = {"preset", "workloads/presets/", ".json"};

static bool read_real(const struct option_spec *option, const cJSON *item, double *value,
                      struct error *error)
{
    const bool has_range = option->lowest < option->highest;
    const double lowest = has_range ? option->lowest : -0x1p53;
    const double highest = has_range ? option->highest : 0x1p53;
    *value = cJSON_GetNumberValue(item);
    return (*value >= lowest && *value <= highest) ||
           fail_input(error, "expected a number from %.16g to %.16g", lowest, highest);
}

static bool read_number(const struct option_spec *option, const cJSON *item, long *value,
                        struct error *error)
{
    double real;
    if (!read_real(option, item, &real, error))
        return false;
    *value = (long)real;
    return real == floor(real) || fail_input(error, "expected a whole number, not %g", real);
}

static bool read_text(const struct option_spec *option, const cJSON *item, const char **text,
                      struct error *error)
{
    return cJSON_IsString(item) ? option_choose(option, item->valuestring, text, error)
                                : fail_input(error, "expected a text in quotes");
}

/* Gives the item a text to own, which may be NULL if making it failed. */
static const char *keep_with(cJSON *item, char *text, struct error *error)
{
    cJSON *kept = text ? cJSON_CreateString(text) : NULL;
    free(text);
    if (kept && cJSON_AddItemToArray(item, kept))
        return kept->valuestring;
    error_set(error, ERROR_FAILED, "out of memory");
    return NULL;
}

static bool read_path(const struct preset *preset, const struct option_spec *option, cJSON *item,
                      const char **path, struct error *error)
{
    if (!read_text(option, item, path, error))
        return false;
    if (!**path)
        return fail_input(error, "the path is empty");
    const char *slash = strrchr(preset->name, '/');
    if (!slash || **path == '/' || strcmp(*path, "-") == 0)
        return true;
    const char *joined = keep_with(
        item, allocate_text(error, "%.*s/%s", (int)(slash - preset->name), preset->name, *path),
        error);
    if (joined && (option->kind != OPTION_NAME_OR_PATH || access(joined, F_OK) == 0))
        *path = joined;
    return joined;
}

static bool read_word(const struct option_spec *option, cJSON *item, const char **word,
                      struct error *error)
{
    long number;
    if (option->lowest == option->highest || cJSON_IsString(item))
        return read_text(option, item, word, error);
    return read_number(option, item, &number, error) &&
           (*word = keep_with(item, allocate_text(error, "%ld", number), error));
}

/* A single value stands for a list of one. */
static bool read_list(const struct preset *preset, const struct option_spec *option, cJSON *item,
                      void *list, struct error *error)
{
    const bool is_array = cJSON_IsArray(item);
    const size_t count = is_array ? (size_t)cJSON_GetArraySize(item) : 1;
    if (count < 1 || count > LIST_MAX)
        return fail_input(error, "expected from 1 to %d values", LIST_MAX);

    struct number_list *numbers = list;
    struct text_list *texts = list;
    const bool holds_numbers = option->kind == OPTION_NUMBER_LIST;
    *(holds_numbers ? &numbers->count : &texts->count) = count;
    item = is_array ? item->child : item;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++, item = item->next)
        if (holds_numbers)
            ok = read_number(option, item, &numbers->values[i], error);
        else if (option_is_path(option))
            ok = read_path(preset, option, item, &texts->values[i], error);
        else
            ok = read_word(option, item, &texts->values[i], error);
    return ok;
}

static bool read_value(const struct preset *preset, const struct option_spec *option, cJSON *item,
                       void *field, struct error *error)
{
    switch (option->kind) {
    case OPTION_FLAG:
        *(bool *)field = cJSON_IsTrue(item);
        return cJSON_IsBool(item) || fail_input(error, "expected true or false");
    case OPTION_TEXT:
        return read_text(option, item, field, error);
    case OPTION_PATH:
    case OPTION_NAME_OR_PATH:
        return read_path(preset, option, item, field, error);
    case OPTION_NUMBER:
        return read_number(option, item, field, error);
    case OPTION_REAL:
        return read_real(option, item, field, error);
    case OPTION_NUMBER_LIST:
    case OPTION_TEXT_LIST:
    case OPTION_PATH_LIST:
        break;
    }
    return read_list(preset, option, item, field, error);
}

/* The keys that a section may have. One without an option is for the caller to read. */
struct keys {
    struct key {
        const char *name;
        const struct option_spec *option;
        void *field;
    } items[OPTIONS_MAX];
    size_t count;
};

static void add_keys(struct keys *keys, const struct preset_target *target)
{
    for (const struct option_group *group = target->groups; group && group->options; group++)
        for (const struct option_spec *option = group->options; option->name; option++)
            if (option->key &&
                target->keys != (option_has_flag(option) ? KEYS_WITHOUT_FLAGS : KEYS_WITH_FLAGS))
                keys->items[keys->count++] = (struct key){
                    option->key, option, (char *)target->options + group->offset + option->offset};
}

static const struct key *find_key(const struct keys *keys, const char *name, struct error *error)
{
    char names[512] = "";
    for (const struct key *key = keys->items; key < keys->items + keys->count; key++) {
        if (strcmp(key->name, name) == 0)
            return key;
        message_append(names, sizeof names, ", ", "%s", key->name);
    }
    error_set(error, ERROR_INPUT, "unknown key '%.100s'; the keys are %s", name, names);
    return NULL;
}

/* A null is the same as no key. */
static bool is_present(const cJSON *item)
{
    return item && !cJSON_IsNull(item);
}

static bool check_keys(const cJSON *object, const struct keys *keys, struct error *error)
{
    if (is_present(object) && !cJSON_IsObject(object))
        return fail_input(error, "expected an object");
    for (const cJSON *item = object ? object->child : NULL; item; item = item->next) {
        const struct key *key = find_key(keys, item->string, error);
        if (!key)
            return false;
        if (json_member(object, key->name) != item)
            return fail_input(error, "%s appears twice", key->name);
        for (const struct key *other = keys->items; key->option && other < key; other++)
            if (is_present(item) && is_present(json_member(object, other->name)) &&
                options_contradict(key->option, other->option))
                return fail_input(error, "give %s or %s, not both", key->name, other->name);
    }
    return true;
}

static bool is_displaced(const struct option_spec *option, const struct given_flags *given)
{
    for (size_t i = 0; i < given->count; i++)
        if (options_contradict(option, given->specs[i]))
            return true;
    return flag_is_given(given, option->name);
}

bool preset_apply(const struct preset *preset, cJSON *section, const struct preset_target *targets,
                  const struct given_flags *given, struct error *error)
{
    struct keys keys = {0};
    for (const struct preset_target *target = targets; target->options; target++)
        add_keys(&keys, target);

    bool ok = check_keys(section, &keys, error);
    for (const struct key *key = keys.items; ok && key < keys.items + keys.count; key++) {
        union {
            struct number_list numbers;
            struct text_list texts;
        } unused; /* room for any value */
        cJSON *item = json_member(section, key->name);
        void *field = is_displaced(key->option, given) ? &unused : key->field;
        ok = !is_present(item) || read_value(preset, key->option, item, field, error);
        if (!ok)
            error_prefix(error, "%s", key->name);
    }
    if (!ok)
        error_prefix(error, "%s: %s", preset->name, section->string);
    return ok;
}

static bool check_outline(const cJSON *document, struct error *error)
{
    const double version = json_number(document, "preset_version");
    if (version > PRESET_VERSION)
        return fail_input(error, "preset_version %g needs a newer swbench; this one reads %d",
                          version, PRESET_VERSION);
    if (version != 1 && version != PRESET_VERSION)
        return fail_input(error, "not a preset: it lacks \"preset_version\": 1, as a number");

    static const char *const outline[] = {"preset_version", "description", "workload", "sweep",
                                          "workloads"};
    struct keys top = {0}, others = {0};
    for (; top.count < COUNT_OF(outline); top.count++)
        top.items[top.count].name = outline[top.count];
    for (; workloads[others.count + 1]; others.count++)
        others.items[others.count].name = workloads[others.count + 1]->name;
    if (!check_keys(document, &top, error))
        return false;
    if (is_present(json_member(document, "description")) && !json_text(document, "description"))
        return fail_input(error, "description: expected a text in quotes");
    if (version == 1 && is_present(json_member(document, "workloads")))
        return fail_input(error, "\"workloads\" needs \"preset_version\": 2");
    if (check_keys(json_member(document, "workloads"), &others, error))
        return true;
    error_prefix(error, "workloads");
    return false;
}

bool preset_load(struct preset *preset, const char *name_or_path, struct error *error)
{
    *preset = (struct preset){0};
    const struct asset *asset;
    if (!built_in_find(&presets, name_or_path, &asset, error))
        return false;
    SET_TEXT(preset->name, "%s", asset ? basename(asset->path) : name_or_path);
    if (asset)
        preset->name[strlen(name_or_path)] = '\0';

    preset->document = asset ? json_parse(asset->data, asset->size, preset->name, error)
                             : json_read_file(name_or_path, error);
    if (!preset->document)
        return false;
    /* Ours may have sections for workloads that a build leaves out. */
    if (asset || check_outline(preset->document, error))
        return true;
    error_prefix(error, "%s", preset->name);
    preset_free(preset);
    return false;
}

void preset_free(struct preset *preset)
{
    cJSON_Delete(preset->document);
    preset->document = NULL;
}
