#include "harness/analysis/study/cautions.h"

#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "harness/results/shards.h"
#include "support/basics.h"

enum {
    CONFLICTS_TOLD = 10,
    REPLACEMENTS_TOLD = 10,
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

/* Advice on flags is for a terminal, and not for the readers of a report. */
static const char *advice(const struct listener *listener, const char *text)
{
    return listener->tell == study_print_caution ? text : "";
}

/* A skip is no result, and one run may ask for a setting twice, as `auto` and by its value. */
static bool is_loss(const struct replacement *replacement)
{
    const struct entry *old = &replacement->old, *new = &replacement->new;
    return old->record->status != STATUS_SKIPPED &&
           (old->run != new->run ||
            strcmp(or_empty(old->record->device.id), or_empty(new->record->device.id)) != 0);
}

static struct phrase name_run(const struct run *run)
{
    struct phrase name;
    SET_TEXT(name.text, "%.200s (%.30s)", run->path ? run->path : "a run",
             run->started ? run->started : run->id);
    return name;
}

static void tell_replacement(const struct listener *listener, const struct replacement *example,
                             size_t count)
{
    const struct run *old = example->old.run, *new = example->new.run;
    const bool is_steered_otherwise = old->environment && new->environment &&
                                      !cJSON_Compare(old->environment, new->environment, true);
    caution(listener, false, "On %s, %s replaces %zu %s of %s%s.%s", example->old.device->name,
            name_run(new).text, count, count == 1 ? "result" : "results", name_run(old).text,
            is_steered_otherwise ? ", though their environment variables differ" : "",
            advice(listener, " --split shows both, and swbench compare what changed."));
}

static void tell_replacements(const struct listener *listener, const struct study *study)
{
    const struct replacement *end = study->replacements + study->replacement_count;
    size_t told = 0, total = 0;
    for (const struct replacement *first = study->replacements, *next = first; first < end;
         first = next) {
        size_t count = 0;
        for (; next < end && next->old.device == first->old.device &&
               next->old.run == first->old.run && next->new.run == first->new.run;
             next++)
            count += is_loss(next);
        total += count;
        if (count > 0 && told++ < REPLACEMENTS_TOLD)
            tell_replacement(listener, first, count);
    }
    if (told > REPLACEMENTS_TOLD)
        caution(listener, false, "Later runs replace %zu results in all.", total);
}

static bool has_entry(const struct study *study, const struct study_device *device)
{
    for (size_t i = 0; i < study->platform_count; i++)
        if (study->platforms[i].device == device)
            return true;
    return false;
}

static bool has_simulator(const struct study *study)
{
    for (size_t i = 0; i < study->dataset_count; i++)
        if (study->datasets[i].simulation_count > 0)
            return true;
    return false;
}

void study_device_cautions(const struct study *study, caution_handler *tell, void *context)
{
    const struct listener listener = {tell, context};
    for (size_t i = 0; i < study->device_count; i++)
        if (study->devices[i].is_presumed && has_entry(study, &study->devices[i]))
            caution(&listener, false,
                    "%s counts as one device: it has several ids, but on one machine and never in "
                    "one run.%s",
                    study->devices[i].name, advice(&listener, " --split keeps them apart."));
    tell_replacements(&listener, study);
    if (has_simulator(study))
        caution(&listener, false, "What was only simulated is left out of every comparison.");
}

static void tell_gaps(const struct listener *listener, const char *gaps)
{
    for (const char *line = gaps, *end; (end = strchr(line, '\n')); line = end + 1) {
        const char *hint = memmem(line, (size_t)(end - line), SHARDS_HINT, strlen(SHARDS_HINT));
        caution(listener, false, "Incomplete results: %.*s%s.", (int)((hint ? hint : end) - line),
                line, hint ? advice(listener, SHARDS_HINT) : "");
    }
}

void study_input_cautions(const struct study_input *input, caution_handler *tell, void *context)
{
    const struct listener listener = {tell, context};
    const struct study *study = &input->study;
    tell_conflicts(&listener, study);
    if (study->dataset_count > 1)
        caution(&listener, false,
                "The results hold %zu datasets, which differ in their inputs, and are "
                "never compared with each other.",
                study->dataset_count);
    if (input->shown_count < study->dataset_count)
        caution(&listener, false, "Datasets shown: %zu of %zu.%s", input->shown_count,
                study->dataset_count, advice(&listener, " --workload chooses which."));
    study_device_cautions(study, tell, context);
    if (study->whole)
        caution(&listener, false,
                "Only some backends or kernels are shown. Efficiencies are still against the "
                "fastest of all on each device.");
    tell_gaps(&listener, input->gaps);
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

void study_print_conflicts(const struct study *study)
{
    tell_conflicts(&(struct listener){study_print_caution, NULL}, study);
}

bool check_result_answers(const struct results *results, struct error *error)
{
    struct study study;
    const bool built = study_build(&study, results, NULL, error);
    if (built)
        study_print_conflicts(&study);
    const bool ok = built && study_check_answers(&study, error);
    study_free(&study);
    return ok;
}
