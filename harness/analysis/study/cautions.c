#include "harness/analysis/study/cautions.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "support/basics.h"

enum {
    CONFLICTS_TOLD = 10
};

struct listener {
    caution_handler *tell;
    void *context;
};

__attribute__((format(printf, 3, 4))) static void caution(const struct listener *listener,
                                                          bool is_grave, const char *format, ...)
{
    char text[4 * STUDY_NAME_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    listener->tell(listener->context, text, is_grave);
}

static void tell_conflicts(const struct listener *listener, const struct study *study)
{
    for (size_t i = 0; i < MIN(study->conflict_count, CONFLICTS_TOLD); i++) {
        const struct entry *a = &study->conflicts[i].first, *b = &study->conflicts[i].second;
        const struct phrase task =
            workload_phrase(workload_named(a->record->workload), "{task} of {size of a task}");
        caution(listener, true,
                "Score checksums disagree for the %s %llu (workload_id %s): %s on %s "
                "gave %s in run %s, but %s on %s gave %s in run %s.",
                task.text, (unsigned long long)a->record->size, a->record->workload_id,
                a->record->backend, a->device->name, a->record->checksum, a->run->id,
                b->record->backend, b->device->name, b->record->checksum, b->run->id);
    }
    if (study->conflict_count > CONFLICTS_TOLD)
        caution(listener, true, "Score checksums disagree for %zu %s in all.",
                study->conflict_count,
                workload_phrase(workload_named(study->conflicts->first.record->workload), "{tasks}")
                    .text);
}

void study_input_cautions(const struct study_input *input, caution_handler *tell, void *context)
{
    const struct listener listener = {tell, context};
    const struct study *study = &input->study;
    tell_conflicts(&listener, study);
    if (study->dataset_count > 1)
        caution(&listener, false,
                "The results hold %zu workloads, which differ in their inputs, and are "
                "never compared with each other.",
                study->dataset_count);
    if (input->shown_count < study->dataset_count)
        caution(&listener, false, "Workloads shown: %zu of %zu; --workload chooses which.",
                input->shown_count, study->dataset_count);
    if (study->superseded_count > 0)
        caution(&listener, false,
                "Records left out because a later run measured the same configuration: %zu. To see "
                "what changed between runs, use swbench compare.",
                study->superseded_count);
    for (const char *line = input->gaps, *end; (end = strchr(line, '\n')); line = end + 1)
        caution(&listener, false, "Incomplete results: %.*s.", (int)(end - line), line);
}

void study_print_caution(void *context, const char *text, bool is_grave)
{
    (void)context;
    fputs(is_grave ? "WARNING: " : "", stderr);
    for (; *text; text++)
        fputc(iscntrl((unsigned char)*text) ? ' ' : *text, stderr);
    fputc('\n', stderr);
}

bool study_check_answers(const struct study *study, struct error *error)
{
    if (study->conflict_count > 0)
        return fail(error, "score checksums disagree, so some of these results are wrong");
    return true;
}

bool check_result_answers(const struct results *results, struct error *error)
{
    struct study study;
    const bool built = study_build(&study, results, NULL, 0, error);
    if (built)
        tell_conflicts(&(struct listener){study_print_caution, NULL}, &study);
    const bool ok = built && study_check_answers(&study, error);
    study_free(&study);
    return ok;
}
