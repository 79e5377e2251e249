#include "harness/present/report/provenance.h"

#include <math.h>
#include <string.h>

#include "support/basics.h"
#include "support/json.h"
#include "support/message.h"

static bool names_files(const cJSON *member)
{
    const char *suffix = member->string ? strrchr(member->string, '_') : NULL;
    return suffix && strcmp(suffix, "_file") == 0;
}

/* A member holds one path or a list of them. Returns false if it is empty. */
static bool add_paths(char *list, size_t size, const cJSON *member)
{
    const cJSON *first = cJSON_IsArray(member) ? member->child : member;
    if (!cJSON_IsString(first))
        return false;
    message_append(list, size, ", ", "%.200s", first->valuestring);
    if (cJSON_GetArraySize(member) > 1)
        message_append(list, size, " ", "and %d more", cJSON_GetArraySize(member) - 1);
    message_append(list, size, " ", "(%.*s)", (int)(strlen(member->string) - strlen("_file")),
                   member->string);
    return true;
}

static void describe_source(struct phrase *phrase, const cJSON *description)
{
    char files[640] = "";
    bool lacks_a_file = false;
    for (const cJSON *member = description ? description->child : NULL; member;
         member = member->next)
        if (names_files(member) && !add_paths(files, sizeof files, member))
            lacks_a_file = true;

    const double seed = json_number(description, "seed");
    if (!*files && isnan(seed))
        SET_TEXT(phrase->text, "The results do not say where the data came from.");
    else if (!*files)
        SET_TEXT(phrase->text, "The data are generated, from seed %.0f.", seed);
    else if (lacks_a_file && !isnan(seed))
        SET_TEXT(phrase->text,
                 "The data are read from %s; any others are generated, from seed %.0f.", files,
                 seed);
    else
        SET_TEXT(phrase->text, "The data are read from %s.", files);
}

static void describe_repeats(struct phrase *phrase, const struct dataset *dataset)
{
    size_t fewest = SIZE_MAX, most = 0;
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->entry_count; j++) {
            const struct record *record = platform->entries[j].record;
            if (record_is_measured(record) && record->wall_s.count > 0) {
                fewest = MIN(fewest, record->wall_s.count);
                most = MAX(most, record->wall_s.count);
            }
        }
    }
    if (most == 1)
        message_append(phrase->text, sizeof phrase->text, " ",
                       "Each configuration was timed once.");
    else if (fewest == most)
        message_append(phrase->text, sizeof phrase->text, " ",
                       "Each configuration's rate is the median of %zu repeats.", most);
    else if (fewest < most)
        message_append(phrase->text, sizeof phrase->text, " ",
                       "Each configuration's rate is the median of %zu to %zu repeats.", fewest,
                       most);
}

struct phrase describe_provenance(const struct dataset *dataset)
{
    struct phrase phrase;
    describe_source(&phrase, run_description(dataset->run, dataset->tasks[0]->workload));
    describe_repeats(&phrase, dataset);
    return phrase;
}
