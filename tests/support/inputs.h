/* Scorings and sequences for tests. Each function fails the current test if it cannot deliver. */
#pragma once

#include "workloads/smith_waterman/scoring.h"
#include "workloads/smith_waterman/sequences.h"

/* 20,000 UniProt proteins, from Debian's mmseqs2-examples. */
#define REAL_PROTEINS_PATH "/usr/share/doc/mmseqs2/example-data/DB.fasta.gz"

struct scoring built_in_scoring(const char *matrix, long gap_open, long gap_extend);

/* The caller frees the set. */
struct sequence_set read_sequences(const char *path, const struct scoring *scoring);

/* The path of a file in memory with this content. It lasts until the next call. */
const char *scratch_file(const void *bytes, size_t size);

struct scoring dna_scoring(long match, long mismatch, long open, long extend);
