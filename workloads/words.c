#include "workloads/words.h"

#include <ctype.h>
#include <string.h>

#include "support/json.h"
#include "support/message.h"

static const char *own_term(const struct term *terms, const char *general)
{
    for (const struct term *term = terms; term && term->general; term++)
        if (strcasecmp(term->general, general) == 0)
            return term->own;
    return NULL;
}

struct phrase workload_phrase(const struct workload *workload, const char *pattern)
{
    /* For the few general words that do not read well as they are. */
    static const struct term plain[] = {{"size axis", "size"}, {"size of a task", "size"}, {0}};
    struct phrase phrase = {""};
    for (const char *open; (open = strchr(pattern, '{')); pattern = strchr(open, '}') + 1) {
        char general[32];
        SET_TEXT(general, "%.*s", (int)strcspn(open + 1, "}"), open + 1);
        const char *own = own_term(workload->words, general);
        own = own ? own : own_term(plain, general);
        own = own ? own : general;
        message_append(phrase.text, sizeof phrase.text, "", "%.*s%c%s", (int)(open - pattern),
                       pattern, isupper(*general) ? toupper(*own) : *own, own + 1);
    }
    message_append(phrase.text, sizeof phrase.text, "", "%s", pattern);
    return phrase;
}

struct phrase task_label(const char *workload_name, const char *problem)
{
    if (workload_named(workload_name) == workloads[0])
        return workload_phrase(workloads[0], "{task}");
    struct phrase label;
    SET_TEXT(label.text, "%s%s%s", workload_name, problem ? " " : "", or_empty(problem));
    return label;
}

struct phrase task_phrase(const struct task *task)
{
    struct phrase phrase = task_label(task->input->workload->name, task->input->problem);
    message_append(phrase.text, sizeof phrase.text, " ", "of %llu", (unsigned long long)task->size);
    return phrase;
}

const char *workload_field(const struct workload *workload, const char *general)
{
    const char *own = own_term(workload->field_names, general);
    return own ? own : general;
}

cJSON *workload_section(const cJSON *holder, const char *name)
{
    return workload_named(name) == workloads[0]
               ? json_member(holder, "workload")
               : json_member(json_member(holder, "workloads"), name);
}
