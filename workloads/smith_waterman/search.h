/* A search: queries, a database and a scoring, read from files or generated. */
#pragma once

#include "support/basics.h"
#include "support/options.h"
#include "workloads/smith_waterman/sequence_file.h"

/* Strings are borrowed. */
struct search_spec {
    struct text_list query_paths;    /* none: generate queries of `query_lengths` */
    struct text_list database_paths; /* none: generate `database_size` sequences */
    struct reading reading;
    const long *query_lengths;
    size_t query_length_count;
    long database_size;
    long seed;
    const char *matrix; /* a built-in name or a path; NULL: score by match and mismatch */
    long match, mismatch;
    long gap_open, gap_extend;
    bool both_strands;
};

struct search {
    struct scoring scoring;
    struct sequence_set queries;
    struct sequence_set reverse_queries; /* reverse complements; empty unless both_strands */
    struct sequence_set qualities;       /* of the queries, up to the last that came as FASTQ */
    struct sequence_set database;
    bool both_strands;
    char matrix_hash[HASH_TEXT_SIZE];
    char database_hash[HASH_TEXT_SIZE];
    const struct search *whole; /* if this is a view of part of another's database */
};

static inline int search_strand_count(const struct search *search)
{
    return search->both_strands ? 2 : 1;
}

/* Strand 1 is the reverse complement. */
static inline struct sequence search_query(const struct search *search, size_t query, int strand)
{
    const struct search *owner = search->whole ? search->whole : search;
    return sequence_at(strand ? &owner->reverse_queries : &owner->queries, query);
}

/* As FASTQ has them. Empty unless there is one for each residue, as there is not once gaps have
 * been dropped. */
struct sequence search_qualities(const struct search *search, size_t query);

/* On failure nothing is left to free. Starts no threads, so the caller may fork afterwards. */
bool search_build(struct search *search, const struct search_spec *spec, struct error *error);
void search_free(struct search *search);

/* The steps of building, for a search whose sequences come some other way. The second is called
 * whenever the queries have changed. */
bool search_build_scoring(struct scoring *scoring, const struct search_spec *spec,
                          struct error *error);
bool search_accept_queries(struct search *search, struct error *error);

/* The hash of one query, the database and the scoring: equal ids mean equal scores. */
void search_query_id(const struct search *search, size_t query, char id[HASH_TEXT_SIZE]);

/* Cells of one query's search, both strands counted. */
uint64_t search_cells(const struct search *search, size_t query);

/* The hash of the database and the scoring, which all the queries share. */
void search_database_id(const struct search *search, char id[HASH_TEXT_SIZE]);
