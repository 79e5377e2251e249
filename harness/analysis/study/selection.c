/* Keeps the entries that the user asked for. */
#include <limits.h>
#include <stdlib.h>

#include "harness/analysis/study/arrange.h"
#include "support/memory.h"
#include "support/message.h"

static bool is_of_run(const struct run *run, const char *word)
{
    const char *path = or_empty(run->path);
    const size_t length = strlen(word), path_length = strlen(path);
    const char *end = path + path_length - MIN(length, path_length);
    return (strcmp(end, word) == 0 && (end == path || end[-1] == '/')) ||
           strcmp(run->id, word) == 0 || (run->label && strcmp(run->label, word) == 0);
}

static bool is_of_device(const struct entry *entry, const char *word)
{
    const struct study_device *device = entry->device;
    if (strcasecmp(word, "cpu") == 0)
        return device->is_cpu;
    if (strcasecmp(word, "gpu") == 0 || strcasecmp(word, "accelerator") == 0)
        return !device->is_cpu && strcasecmp(word, device->type) == 0;
    return strcasestr(device->name, word) || strcasestr(device->vendor, word) ||
           strcasestr(run_text(entry->run->host, "name"), word) ||
           strcasecmp(or_empty(entry->record->device.id), word) == 0;
}

bool entry_matches(const struct entry *entry, const char *which)
{
    for (const char *colon = which; (colon = strchr(colon, ':')); colon++) {
        char run[PATH_MAX];
        SET_TEXT(run, "%.*s", (int)(colon - which), which);
        if (is_of_run(entry->run, run) && is_of_device(entry, colon + 1))
            return true;
    }
    return is_of_device(entry, which) || is_of_run(entry->run, which);
}

bool fail_no_device(const struct study *study, const char *which, struct error *error)
{
    char names[sizeof error->message] = "";
    for (size_t i = 0; i < study->device_count; i++)
        message_append(names, sizeof names, "; ", "%s", study->devices[i].name);
    return fail_input(error, "no device in the results matches '%s'; they hold: %s", which, names);
}

static bool mark_wanted(const struct study *study, const char *wanted, bool *is_kept,
                        struct error *error)
{
    bool found = false;
    for (size_t i = 0; i < study->entry_count; i++)
        if (entry_matches(&study->entries[i], wanted))
            found = is_kept[study->entries[i].device - study->devices] = true;
    return found || fail_no_device(study, wanted, error);
}

bool select_devices(struct study *study, const struct text_list *wanted, struct error *error)
{
    if (wanted->count == 0)
        return true;
    bool *is_kept = allocate(study->device_count, sizeof *is_kept, error);
    bool ok = is_kept != NULL;
    for (size_t i = 0; i < wanted->count && ok; i++)
        ok = mark_wanted(study, wanted->values[i], is_kept, error);

    size_t kept = 0;
    for (size_t i = 0; i < study->entry_count && ok; i++)
        if (is_kept[study->entries[i].device - study->devices])
            study->entries[kept++] = study->entries[i];
    study->entry_count = kept;
    free(is_kept);
    return ok;
}

/* One of a record's words, by which records are selected. */
struct facet {
    const char *flag;
    const char *(*word_of)(const struct record *record);
    bool has_auto;
};

static const char *backend_of(const struct record *record)
{
    return record->backend;
}

static const char *kernel_of(const struct record *record)
{
    return or_empty(record->kernel);
}

static bool has_word(const struct facet *facet, const struct record *record, const char *word)
{
    return strcasecmp(word, facet->word_of(record)) == 0 || strcasecmp(word, "all") == 0 ||
           (facet->has_auto && record->is_default_kernel && strcasecmp(word, "auto") == 0);
}

static bool check_word(const struct study *study, const struct facet *facet, const char *word,
                       struct error *error)
{
    struct text_list present = {0};
    char choices[sizeof error->message / 2] = "";
    for (size_t i = 0; i < study->entry_count; i++) {
        const char *own = facet->word_of(study->entries[i].record);
        if (has_word(facet, study->entries[i].record, word))
            return true;
        if (*own && present.count < LIST_MAX && !text_list_has(&present, own)) {
            present.values[present.count++] = own;
            message_append(choices, sizeof choices, ", ", "%s", own);
        }
    }
    return fail_input(error, "--%s: none of the selected results has '%.100s'; they hold: %s",
                      facet->flag, word, choices);
}

static bool select_by(struct study *study, const struct facet *facet, const struct text_list *words,
                      struct error *error)
{
    for (size_t i = 0; i < words->count; i++)
        if (!check_word(study, facet, words->values[i], error))
            return false;
    size_t kept = 0;
    for (size_t i = 0; i < study->entry_count; i++) {
        bool is_kept = words->count == 0;
        for (size_t j = 0; j < words->count; j++)
            is_kept |= has_word(facet, study->entries[i].record, words->values[j]);
        if (is_kept)
            study->entries[kept++] = study->entries[i];
    }
    study->entry_count = kept;
    return true;
}

bool select_implementations(struct study *study, const struct study_options *options,
                            struct error *error)
{
    return select_by(study, &(struct facet){"backend", backend_of, false}, &options->backends,
                     error) &&
           select_by(study, &(struct facet){"kernel", kernel_of, true}, &options->kernels, error);
}
