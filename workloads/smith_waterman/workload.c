#include "workloads/smith_waterman/workload.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/json.h"
#include "support/memory.h"
#include "support/message.h"
#include "workloads/smith_waterman/sequence_file.h"

static void free_search(void *search)
{
    search_free(search);
    free(search);
}

void search_fill_task(struct task *task, const struct search *search, size_t query)
{
    task->index = query;
    task->name = sequence_name(&search->queries, query);
    task->size = sequence_at(&search->queries, query).length;
    task->work = search_cells(search, query);
    search_query_id(search, query, task->id);
}

struct input *search_add_input(struct input **inputs, struct search *search, size_t task_count,
                               struct error *error)
{
    struct input *input = input_add(inputs, &smith_waterman_workload, search, task_count, error);
    if (!input)
        return NULL;
    search_database_id(search, input->dataset_id);
    input->dataset_size = search->database.residue_count;
    input->is_scaled_up = input != *inputs;
    input->answer_words = search->database.count;
    input->spare_words = search->both_strands ? search->database.count : 0;
    return input;
}

static bool add_search(struct input **inputs, struct search_spec spec, long database_size,
                       struct error *error)
{
    spec.database_size = database_size;
    struct search *search = allocate(1, sizeof *search, error);
    if (!search || !search_build(search, &spec, error)) {
        free(search);
        return false;
    }
    struct input *input = search_add_input(inputs, search, search->queries.count, error);
    for (size_t query = 0; input && query < input->task_count; query++)
        search_fill_task(&input->tasks[query], search, query);
    return input;
}

/* Standard input and pipes can be read only once. */
static bool is_stream(const char *path)
{
    struct stat file;
    return path && (strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISREG(file.st_mode)));
}

static bool can_be_scaled(const struct search_spec *spec)
{
    for (size_t i = 0; i < spec->query_paths.count; i++)
        if (is_stream(spec->query_paths.values[i]))
            return false;
    return spec->database_paths.count == 0 && !is_stream(spec->matrix);
}

static bool build(const struct problem_options *common, const void *options, struct input **inputs,
                  struct error *error)
{
    struct number_list study_lengths;
    struct search_spec spec;
    if (!search_spec_of(common, options, &study_lengths, &spec, error))
        return false;
    const struct number_list *smaller =
        &((const struct search_options *)options)->smaller_database_sizes;
    const bool can_scale = can_be_scaled(&spec);
    for (size_t i = 0; can_scale && i < smaller->count; i++)
        if (smaller->values[i] < spec.database_size &&
            !add_search(inputs, spec, smaller->values[i], error))
            return false;
    spec.reading.warnings = stderr; /* only now, or each reading of a file would repeat them */
    return add_search(inputs, spec, spec.database_size, error);
}

/* The same query against the leading subjects. */
static bool shrink(const struct task *task, double work, struct input **inputs, struct error *error)
{
    const struct search *whole = task->input->data;
    struct search part = *whole;
    part.whole = whole;
    part.database.count = part.database.residue_count = 0;
    while (part.database.count < whole->database.count &&
           (double)search_cells(&part, task->index) < work)
        part.database.residue_count += sequence_at(&whole->database, part.database.count++).length;
    if (part.database.count == whole->database.count)
        return true;

    struct search *kept = allocate(1, sizeof *kept, error);
    if (!kept)
        return false;
    *kept = part;
    struct input *input = search_add_input(inputs, kept, 1, error);
    if (input)
        search_fill_task(input->tasks, kept, task->index);
    return input;
}

/* Every slice claims the whole's letters, so that a GPU builds the same programs for all. */
static bool slice(const struct input *input, size_t first, double share, struct input **slices,
                  struct error *error)
{
    struct search *whole = input->data;
    struct search *part = allocate(1, sizeof *part, error);
    if (!part)
        return false;
    *part = *whole;
    part->whole = whole;
    struct sequence_set *subjects = &part->database;
    subjects->whole = &whole->database;
    subjects->entries += first;
    subjects->count = subjects->residue_count = 0;
    do
        subjects->residue_count += sequence_at(subjects, subjects->count++).length;
    while (first + subjects->count < whole->database.count &&
           (double)subjects->residue_count <= share * (double)input->dataset_size);
    return search_add_input(slices, part, 0, error);
}

/* Null, a string, or for several an array. */
static void add_paths(cJSON *object, const char *name, const struct text_list *paths)
{
    if (paths->count > 1)
        cJSON_AddItemToObject(object, name,
                              cJSON_CreateStringArray(paths->values, (int)paths->count));
    else
        json_add_text(object, name, paths->count ? paths->values[0] : NULL);
}

static void describe(const void *options, const struct input *inputs, cJSON *description)
{
    const struct search_options *given = options;
    const struct search *first = inputs->data;
    add_paths(description, "query_file", &given->query_paths);
    add_paths(description, "database_file", &given->database_paths);
    json_add_text(description, "alphabet", given->alphabet);
    json_add_text(description, "dots", given->dots);
    json_add_text(description, "matrix", first->scoring.name);
    json_add_text(description, "matrix_hash", first->matrix_hash);
    cJSON_AddNumberToObject(description, "gap_open", first->scoring.gap_open);
    cJSON_AddNumberToObject(description, "gap_extend", first->scoring.gap_extend);
    json_add_text(description, "gap_convention", "a gap of length k costs open + (k - 1) * extend");
    cJSON_AddBoolToObject(description, "both_strands", first->both_strands);

    cJSON *databases = cJSON_AddArrayToObject(description, "databases");
    for (const struct input *input = inputs; input; input = input->next) {
        const struct search *search = input->data;
        cJSON *database = cJSON_CreateObject();
        json_add_text(database, "id", input->dataset_id);
        json_add_text(database, "hash", search->database_hash);
        cJSON_AddNumberToObject(database, "sequences", (double)search->database.count);
        cJSON_AddNumberToObject(database, "residues", (double)search->database.residue_count);
        cJSON_AddItemToArray(databases, database);
    }
}

static void summarize(const cJSON *description, char *title, size_t size)
{
    if (*or_empty(json_text(description, "matrix")))
        message_append(title, size, ", ", "%s", json_text(description, "matrix"));
    if (json_number(description, "gap_open") >= 0)
        message_append(title, size, ", ", "gap costs %g/%g", json_number(description, "gap_open"),
                       json_number(description, "gap_extend"));
    if (cJSON_IsTrue(json_member(description, "both_strands")))
        message_append(title, size, ", ", "both strands");
}

static void write_database(const struct input *input, FILE *file)
{
    const struct search *search = input->data;
    sequence_file_write(&search->database, file, &search->scoring);
}

static void write_queries(const struct input *input, FILE *file)
{
    const struct search *search = input->data;
    sequence_file_write(&search->queries, file, &search->scoring);
}

static const struct term words[] = {
    {"task", "query"},
    {"tasks", "queries"},
    {"size", "query length"},
    {"size of a task", "length"},
    {"size axis", "query length (residues)"},
    {"answers", "scores"},
    {"work item", "cell"},
    {"work items", "cells"},
    {"dataset", "database"},
    {"data items", "residues"},
    {0},
};

static const struct term field_names[] = {
    {"task", "query"},
    {"task_name", "query_name"},
    {"size", "query_length"},
    {"work", "cells"},
    {"dataset_id", "database_id"},
    {"dataset_size", "database_residues"},
    {"rate", "gcups"},
    {"ceiling_rate", "ceiling_gcups"},
    {"rate_per_watt", "gcups_per_watt"},
    {"instructions_per_work", "instructions_per_cell"},
    {"work_per_cycle", "cells_per_cycle"},
    {"tally_0", "rescored"},
    {0},
};

static const char *const examples[] = {
    "swbench run --query queries.fasta --db uniprot_sprot.fasta.gz --resume -o real.json",
    "swbench generate --db-size 1000 --seed 7 >database.fasta",
    "swbench generate --part queries --query-length 144,567",
    NULL,
};

const struct workload smith_waterman_workload = {
    .name = "smith-waterman",
    .title = "Smith-Waterman database search",
    .unit = "GCUPS",
    .unit_meaning = "billions of cell updates a second",
    .unit_work = 1e9,
    .is_exact = true,
    .words = words,
    .field_names = field_names,
    .examples = examples,
    .parts = (const struct part[]){{"database", "fasta", write_database},
                                   {"queries", "fasta", write_queries},
                                   {0}},
    .groups = search_option_groups,
    .defaults = &search_defaults,
    .options_size = sizeof search_defaults,
    .build = build,
    .free = free_search,
    .verify = search_verify,
    .verify_words = search_verify_subjects,
    .shrink = shrink,
    .slice = slice,
    .describe = describe,
    .summarize = summarize,
};
