/* Each of the study's query lengths has a family: an endless random ancestor, a copy of its start
 * in the database, and mutated relatives of that copy. A query is the start of the ancestor of the
 * shortest family that is long enough. So a query of any length has high-scoring hits, as real ones
 * do, although the database knows nothing of the lengths asked for. */
#include "workloads/smith_waterman/generator.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "support/memory_limit.h"
#include "support/random.h"
#include "workloads/smith_waterman/swissprot.h"

enum {
    DRAW_BITS = 16, /* of a random number that choose one residue */
    DRAWS_PER_NUMBER = 64 / DRAW_BITS,
    SUBJECTS_PER_RELATIVE = 4000,
    RELATIVES_MIN = 2,
    IDENTITY_PERCENT_MIN = 25,
    IDENTITY_PERCENT_MAX = 95,
    MUTATIONS_PER_INDEL = 20,
    INDEL_LENGTH_MAX = 6,
    WHOLE_COPIES_SIZE_MIN = 500, /* in a smaller database, long copies would outweigh the rest */
};

/* Independent streams of random numbers; a family's is STREAM_FAMILIES plus its index. */
enum {
    STREAM_LAYOUT,
    STREAM_RESIDUES,
    STREAM_FAMILIES,
};

/* A residue code for every value of DRAW_BITS bits, each as often as its letter occurs. */
struct residue_table {
    uint8_t codes[1 << DRAW_BITS];
};

struct subject {
    uint32_t length;
    uint8_t family;
    uint8_t identity_percent; /* with the family's ancestor: 0 if unrelated, 100 for the copy */
};

static struct random open_stream(uint64_t seed, size_t stream)
{
    struct random seeds = {seed};
    seeds.state = random_next(&seeds) + stream;
    return (struct random){random_next(&seeds)};
}

static void fill_table(struct residue_table *table, const struct scoring *scoring)
{
    static const struct letter_weight bases[] = {{'A', 1}, {'C', 1}, {'G', 1}, {'T', 1}, {0, 0}};
    const struct letter_weight *letters = scoring->is_dna ? bases : swissprot_composition;
    uint64_t total = 0, so_far = 0;
    for (const struct letter_weight *entry = letters; entry->letter; entry++)
        total += entry->weight;
    for (const struct letter_weight *entry = letters; entry->letter; entry++) {
        const size_t start = so_far * sizeof table->codes / total;
        so_far += entry->weight;
        const size_t end = so_far * sizeof table->codes / total;
        memset(table->codes + start, scoring_code(scoring, entry->letter), end - start);
    }
}

static void draw_residues(uint8_t *residues, size_t length, const struct residue_table *table,
                          struct random *random)
{
    for (size_t start = 0; start < length; start += DRAWS_PER_NUMBER) {
        uint64_t bits = random_next(random);
        for (size_t i = start; i < MIN(start + DRAWS_PER_NUMBER, length); i++, bits >>= DRAW_BITS)
            residues[i] = table->codes[bits % sizeof table->codes];
    }
}

static void draw_ancestor(uint8_t *residues, size_t length, size_t family, uint64_t seed,
                          const struct residue_table *table)
{
    struct random random = open_stream(seed, STREAM_FAMILIES + family);
    draw_residues(residues, length, table, &random);
}

bool generate_query(struct sequence_set *set, long length, uint64_t seed,
                    const struct scoring *scoring, struct error *error)
{
    if (length < 1 || length > GENERATED_LENGTH_MAX)
        return fail_input(error, "a generated query must have from 1 to %d residues, not %ld",
                          GENERATED_LENGTH_MAX, length);
    uint8_t *residues = allocate((size_t)length, 1, error);
    if (!residues)
        return false;

    size_t family = 0;
    while (family + 1 < STUDY_QUERY_COUNT && study_query_lengths[family] < length)
        family++;
    struct residue_table table;
    fill_table(&table, scoring);
    draw_ancestor(residues, (size_t)length, family, seed, &table);

    char name[32];
    SET_TEXT(name, "query_%ld", length);
    const bool ok = sequence_set_add(set, name, (struct sequence){residues, (size_t)length}, error);
    free(residues);
    return ok;
}

/* The first of `count` ranks whose length is at least `length`; the last if there is none. */
static size_t rank_of_length(uint32_t length, size_t count)
{
    size_t low = 0, high = count - 1;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (swissprot_length(middle, count) < length)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The unrelated subject at `rank` or the next above it, or else below it; NULL if none is left. */
static struct subject *find_unrelated(struct subject *subjects, size_t count, size_t rank)
{
    for (size_t i = rank; i < count; i++)
        if (!subjects[i].identity_percent)
            return &subjects[i];
    while (rank-- > 0)
        if (!subjects[rank].identity_percent)
            return &subjects[rank];
    return NULL;
}

static void place_copies(struct subject *subjects, size_t count)
{
    for (size_t family = 0; family < STUDY_QUERY_COUNT; family++) {
        const uint32_t length = study_query_lengths[family];
        struct subject *subject = find_unrelated(subjects, count, rank_of_length(length, count));
        if (!subject)
            return;
        const bool is_whole = count >= WHOLE_COPIES_SIZE_MIN || subject->length >= length;
        *subject = (struct subject){is_whole ? length : subject->length, (uint8_t)family, 100};
    }
}

/* As in real families, most relatives are distant and many share only a part. */
static void place_relatives(struct subject *subjects, size_t count, size_t family,
                            struct random *random)
{
    const uint32_t length = study_query_lengths[family];
    const size_t first = rank_of_length(length / 3, count);
    const size_t last = rank_of_length(length + length / 4, count);
    for (size_t i = 0; i < MAX(count / SUBJECTS_PER_RELATIVE, RELATIVES_MIN); i++) {
        const size_t rank = first + random_below(random, (uint32_t)(last - first + 1));
        struct subject *subject = find_unrelated(subjects, count, rank);
        if (!subject)
            return;
        const uint32_t range = IDENTITY_PERCENT_MAX - IDENTITY_PERCENT_MIN;
        const uint32_t draw = random_below(random, range + 1);
        subject->identity_percent = (uint8_t)(IDENTITY_PERCENT_MIN + draw * draw / range);
        subject->family = (uint8_t)family;
    }
}

static void lay_out(struct subject *subjects, size_t count, uint64_t seed)
{
    struct random random = open_stream(seed, STREAM_LAYOUT);
    for (size_t rank = 0; rank < count; rank++)
        subjects[rank].length = swissprot_length(rank, count);
    place_copies(subjects, count);
    for (size_t family = 0; family < STUDY_QUERY_COUNT; family++)
        place_relatives(subjects, count, family, &random);

    /* Real databases are not sorted, and a backend must not get that work for free. */
    for (size_t left = count; left > 1; left--) {
        const size_t chosen = random_below(&random, (uint32_t)left);
        const struct subject last = subjects[left - 1];
        subjects[left - 1] = subjects[chosen];
        subjects[chosen] = last;
    }
}

/* Copies the ancestor over random residues, which show through wherever there is a mutation. */
static void inherit(uint8_t *residues, const struct subject *subject, struct sequence ancestor,
                    struct random *random)
{
    size_t from = 0, to = 0;
    if (subject->identity_percent < 100 && ancestor.length > subject->length)
        from = random_below(random, (uint32_t)(ancestor.length - subject->length));

    for (; from < ancestor.length && to < subject->length; from++, to++) {
        if (random_below(random, 100) < subject->identity_percent) {
            residues[to] = ancestor.residues[from];
        } else if (random_below(random, MUTATIONS_PER_INDEL) == 0) {
            size_t *skipping = random_below(random, 2) ? &from : &to;
            *skipping += 1 + random_below(random, INDEL_LENGTH_MAX);
        }
    }
}

static void name_subject(char *name, size_t size, size_t index, const struct subject *subject)
{
    if (!subject->identity_percent)
        snprintf(name, size, "subject_%zu", index + 1);
    else
        snprintf(name, size, "subject_%zu_%s_of_query_%u", index + 1,
                 subject->identity_percent == 100 ? "copy" : "relative",
                 study_query_lengths[subject->family]);
}

static bool draw_subjects(struct sequence_set *set, const struct subject *subjects, size_t count,
                          uint64_t seed, const struct scoring *scoring, struct error *error)
{
    struct residue_table table;
    fill_table(&table, scoring);
    struct random random = open_stream(seed, STREAM_RESIDUES);
    uint8_t residues[SWISSPROT_LENGTH_MAX], ancestor[STUDY_QUERY_LENGTH_MAX];

    for (size_t index = 0; index < count; index++) {
        const struct subject *subject = &subjects[index];
        draw_residues(residues, subject->length, &table, &random);
        if (subject->identity_percent) {
            const size_t length = study_query_lengths[subject->family];
            draw_ancestor(ancestor, length, subject->family, seed, &table);
            inherit(residues, subject, (struct sequence){ancestor, length}, &random);
        }
        char name[64];
        name_subject(name, sizeof name, index, subject);
        if (!sequence_set_add(set, name, (struct sequence){residues, subject->length}, error))
            return false;
    }
    return true;
}

static bool check_memory(long size, struct error *error)
{
    const double bytes_per_subject = 410;
    const double needed_gb = (double)size * bytes_per_subject / 1e9;
    const struct memory_limit limit = memory_limit();
    return needed_gb <= limit.bytes / 1e9 ||
           fail_input(error, "a database of %ld sequences needs %.1f GB of memory, of %.1f GB %s",
                      size, needed_gb, limit.bytes / 1e9, limit.source);
}

bool generate_database(struct sequence_set *set, long size, uint64_t seed,
                       const struct scoring *scoring, struct error *error)
{
    if (size < 1 || size > GENERATED_COUNT_MAX)
        return fail_input(error, "a generated database must have from 1 to %d sequences, not %ld",
                          GENERATED_COUNT_MAX, size);
    if (!check_memory(size, error))
        return false;
    const size_t count = (size_t)size;
    struct subject *subjects = allocate(count, sizeof *subjects, error);
    if (!subjects)
        return false;
    lay_out(subjects, count, seed);
    const bool ok = draw_subjects(set, subjects, count, seed, scoring, error);
    free(subjects);
    return ok;
}
