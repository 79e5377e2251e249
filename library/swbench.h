/* libswbench: exact Smith-Waterman search and alignment, on CPUs and GPUs.
 *
 * A function that can fail returns false or NULL, and then fills `*error` unless that is NULL. A
 * database serves one thread at a time; separate databases share nothing. Sequences are
 * NUL-terminated letters of either case. Positions count from 0, and ends are exclusive. */
#ifndef SWBENCH_H
#define SWBENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct swbench_error {
    char message[1024]; /* one line */
};

/* NULL in its place means BLOSUM62, with gap costs of 10 and 2. */
struct swbench_scoring {
    const char *matrix;       /* a built-in name or a path; NULL scores DNA by the next two */
    int match, mismatch;      /* such as 2 and -3 */
    int gap_open, gap_extend; /* a gap of length k costs gap_open + (k - 1) * gap_extend */
    bool both_strands;        /* also try the reverse complement of a DNA query */
};

struct swbench_hit {
    size_t subject;
    int32_t score;
};

enum swbench_mode {
    SWBENCH_LOCAL,
    SWBENCH_GLOBAL,
    SWBENCH_SEMI_GLOBAL /* overhangs of either sequence are free */
};

struct swbench_alignment {
    int32_t score;
    bool is_reverse; /* it is of the query's reverse complement, in which its positions then are */
    size_t query_start, query_end, subject_start, subject_end;
    const char *cigar; /* M, I (the query alone) and D, over exactly those residues */
};

struct swbench_database;

/* Reads FASTA or FASTQ, plain or gzip. */
struct swbench_database *swbench_open_file(const char *path, const struct swbench_scoring *scoring,
                                           struct swbench_error *error);

/* Copies the sequences, of which there must be one at least. `names` may be NULL. */
struct swbench_database *swbench_open_memory(const char *const *sequences, const char *const *names,
                                             size_t count, const struct swbench_scoring *scoring,
                                             struct swbench_error *error);

/* Does nothing with NULL. */
void swbench_close(struct swbench_database *database);

size_t swbench_count(const struct swbench_database *database);

/* Valid until the database is closed. NULL if there is no such subject. */
const char *swbench_name(const struct swbench_database *database, size_t subject);

/* Puts the database on these devices, which then share each search. A device is a backend's name,
 * with a number unless it is the first: "cuda,cuda:1,simd". The CPU uses `threads`, or for 0 every
 * core that drives no other device. A database starts with "simd", and has that after a failure. */
bool swbench_use_devices(struct swbench_database *database, const char *devices, int threads,
                         struct swbench_error *error);

/* Writes the `count` best subjects, best first and ties in database order. `count` is at most
 * `swbench_count`. */
bool swbench_search(struct swbench_database *database, const char *query, struct swbench_hit *hits,
                    size_t count, struct swbench_error *error);

/* An optimal alignment with one subject, in memory linear in their lengths. */
struct swbench_alignment *swbench_align(struct swbench_database *database, const char *query,
                                        size_t subject, enum swbench_mode mode,
                                        struct swbench_error *error);

/* Does nothing with NULL. */
void swbench_free_alignment(struct swbench_alignment *alignment);

#ifdef __cplusplus
}
#endif

#endif
