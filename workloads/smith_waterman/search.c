#include "workloads/smith_waterman/search.h"

#include <string.h>

#include "support/basics.h"
#include "support/hash.h"
#include "workloads/smith_waterman/generator.h"

bool search_build_scoring(struct scoring *scoring, const struct search_spec *spec,
                          struct error *error)
{
    const bool ok = spec->matrix ? scoring_from_matrix(scoring, spec->matrix, error)
                                 : scoring_from_match(scoring, spec->match, spec->mismatch, error);
    if (!ok || !scoring_set_gaps(scoring, spec->gap_open, spec->gap_extend, error))
        return false;
    if (spec->reading.alphabet == (scoring->is_dna ? ALPHABET_PROTEIN : ALPHABET_DNA))
        return fail_input(error, "--alphabet contradicts the scoring (%s), which is for %s",
                          scoring->name, scoring->is_dna ? "DNA" : "protein");
    if (spec->both_strands && !scoring->is_dna)
        return fail_input(error,
                          "--both-strands is for DNA, but %s scores protein; use --match and "
                          "--mismatch, or a DNA --matrix",
                          scoring->name);
    return true;
}

static bool is_repeat(const long *lengths, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (lengths[i] == lengths[index])
            return true;
    return false;
}

static bool read_files(struct sequence_set *set, const struct text_list *paths,
                       const struct scoring *scoring, struct reading reading, struct error *error)
{
    for (size_t i = 0; i < paths->count; i++)
        if (!sequence_file_read(set, paths->values[i], scoring, reading, error))
            return false;
    return true;
}

static bool build_queries(struct search *search, const struct search_spec *spec,
                          struct error *error)
{
    struct reading reading = spec->reading;
    reading.qualities = &search->qualities;
    if (spec->query_paths.count)
        return read_files(&search->queries, &spec->query_paths, &search->scoring, reading, error);
    for (size_t i = 0; i < spec->query_length_count; i++)
        if (!is_repeat(spec->query_lengths, i) &&
            !generate_query(&search->queries, spec->query_lengths[i], (uint64_t)spec->seed,
                            &search->scoring, error))
            return false;
    return true;
}

static bool build_database(struct search *search, const struct search_spec *spec,
                           struct error *error)
{
    if (spec->database_paths.count)
        return read_files(&search->database, &spec->database_paths, &search->scoring, spec->reading,
                          error);
    return generate_database(&search->database, spec->database_size, (uint64_t)spec->seed,
                             &search->scoring, error);
}

static uint8_t complement(const struct scoring *scoring, uint8_t code)
{
    static const char letters[] = "ACGTURYKMBVDH", partners[] = "TGCAAYRMKVBHD";
    const char *letter = strchr(letters, scoring->letters[code]);
    return letter ? scoring_code(scoring, partners[letter - letters]) : code;
}

static bool build_reverse_queries(struct search *search, struct error *error)
{
    struct sequence_set *reversed = &search->reverse_queries;
    for (size_t index = 0; index < search->queries.count; index++) {
        const struct sequence query = sequence_at(&search->queries, index);
        if (!sequence_set_add(reversed, sequence_name(&search->queries, index), query, error))
            return false;
        uint8_t *residues = reversed->residues + reversed->entries[index].start;
        for (size_t i = 0; i < query.length; i++)
            residues[i] = complement(&search->scoring, query.residues[query.length - 1 - i]);
    }
    return true;
}

/* The subjects are many, so they are looked at only for a query that is long enough to matter. */
static bool check_score_limit(const struct search *search, struct error *error)
{
    const int32_t highest = scoring_range(&search->scoring).highest;
    size_t pairs = sequence_set_longest(&search->queries);
    if ((uint64_t)pairs * (uint64_t)highest <= SCORE_MAX)
        return true;
    const size_t longest_subject = sequence_set_longest(&search->database);
    pairs = MIN(pairs, longest_subject);
    if ((uint64_t)pairs * (uint64_t)highest > SCORE_MAX)
        return fail_input(error,
                          "%zu aligned residues at up to %d each could pass the limit of %d for a "
                          "score; scale the scoring down",
                          pairs, highest, SCORE_MAX);
    return true;
}

bool search_accept_queries(struct search *search, struct error *error)
{
    sequence_set_free(&search->reverse_queries);
    return check_score_limit(search, error) &&
           (!search->both_strands || build_reverse_queries(search, error));
}

static size_t count_standard_inputs(const struct text_list *paths)
{
    size_t count = 0;
    for (size_t i = 0; i < paths->count; i++)
        count += strcmp(paths->values[i], "-") == 0;
    return count;
}

static void hash_matrix(const struct scoring *scoring, char text[HASH_TEXT_SIZE])
{
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, scoring->letters);
    for (int row = 0; row < scoring->letter_count; row++)
        for (int column = 0; column < scoring->letter_count; column++)
            hash_number(&hash, scoring->matrix[row][column]);
    hash_finish(&hash, text);
}

/* Names are left out: they change no score. */
static void hash_database(const struct sequence_set *database, char text[HASH_TEXT_SIZE])
{
    struct hash hash;
    hash_start(&hash);
    for (size_t i = 0; i < database->count; i++)
        hash_number(&hash, (int32_t)database->entries[i].length);
    hash_bytes(&hash, database->residues, database->residue_count);
    hash_finish(&hash, text);
}

bool search_build(struct search *search, const struct search_spec *spec, struct error *error)
{
    *search = (struct search){.both_strands = spec->both_strands};
    if (count_standard_inputs(&spec->query_paths) + count_standard_inputs(&spec->database_paths) >
        1)
        return fail_input(error,
                          "only one of --query and --db can be standard input, and only once");
    if (!search_build_scoring(&search->scoring, spec, error) ||
        !build_queries(search, spec, error) || !build_database(search, spec, error) ||
        !search_accept_queries(search, error)) {
        search_free(search);
        return false;
    }
    hash_matrix(&search->scoring, search->matrix_hash);
    hash_database(&search->database, search->database_hash);
    return true;
}

void search_free(struct search *search)
{
    if (search->whole)
        return;
    sequence_set_free(&search->queries);
    sequence_set_free(&search->reverse_queries);
    sequence_set_free(&search->qualities);
    sequence_set_free(&search->database);
}

struct sequence search_qualities(const struct search *search, size_t query)
{
    const struct sequence none = {0};
    const struct sequence qualities =
        query < search->qualities.count ? sequence_at(&search->qualities, query) : none;
    return qualities.length == sequence_at(&search->queries, query).length ? qualities : none;
}

void search_query_id(const struct search *search, size_t query, char id[HASH_TEXT_SIZE])
{
    const struct sequence sequence = sequence_at(&search->queries, query);
    struct hash hash;
    hash_start(&hash);
    hash_text(&hash, search->matrix_hash);
    hash_text(&hash, search->database_hash);
    hash_number(&hash, search->scoring.gap_open);
    hash_number(&hash, search->scoring.gap_extend);
    hash_number(&hash, search->both_strands);
    hash_bytes(&hash, sequence.residues, sequence.length);
    hash_finish(&hash, id);
}

uint64_t search_cells(const struct search *search, size_t query)
{
    return (uint64_t)search_strand_count(search) * search_query(search, query, 0).length *
           search->database.residue_count;
}

void search_database_id(const struct search *search, char id[HASH_TEXT_SIZE])
{
    char text[128];
    SET_TEXT(text, "%s %s %d %d %d", search->database_hash, search->matrix_hash,
             search->scoring.gap_open, search->scoring.gap_extend, search->both_strands);
    snprintf(id, HASH_TEXT_SIZE, "%016" PRIx64, hash_at_once(text, strlen(text), 0));
}
