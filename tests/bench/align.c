/* The aligner beside parasail's traceback, on one thread: `make bench-align`. Both go from two
 * sequences to a CIGAR. parasail is credited with the fastest of its striped and scan kernels, at
 * 8, 16 or 32 bits, that gives the right score. Rounds alternate, and CPU time is measured. */
#include <stdlib.h>
#include <sys/resource.h>

#include "kernels/smith_waterman/align/align.h"
#include "support/basics.h"
#include "support/memory.h"
#include "tests/support/pairs.h"

enum {
    ROUNDS = 5,
    ROUND_CELLS = 10000000,
    LONGEST = 100000, /* parasail would need 40 GB */
};

static const char *const mode_names[] = {"local", "global", "semi-global"};
static const char *const peer_modes[] = {"sw", "nw", "sg"};
static const char *const peer_kernels[] = {"striped_8", "striped_16", "striped_32",
                                           "scan_8",    "scan_16",    "scan_32"};

struct contestant {
    char name[32];
    parasail_function_t *function; /* NULL for ours */
    double rate_gcups;             /* in its best round; negative once it is wrong */
};

static double cpu_s(void)
{
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* These give INT32_MIN for a failure. */
static int32_t align_ours(const struct pair *pair)
{
    struct error error;
    struct alignment alignment;
    const int32_t score = align_pair(pair, &alignment, &error) ? alignment.score : INT32_MIN;
    alignment_free(&alignment);
    return score;
}

static int32_t align_theirs(const struct pair *pair, parasail_function_t *function,
                            const parasail_matrix_t *matrix)
{
    const char *query = (const char *)pair->query.residues;
    const char *subject = (const char *)pair->subject.residues;
    const int rows = (int)pair->query.length, columns = (int)pair->subject.length;
    parasail_result_t *result = function(query, rows, subject, columns, pair->scoring->gap_open,
                                         pair->scoring->gap_extend, matrix);
    if (!result)
        return INT32_MIN;
    const int32_t score = parasail_result_is_saturated(result) ? INT32_MIN : result->score;
    if (score != INT32_MIN)
        parasail_cigar_free(
            parasail_result_get_cigar(result, query, rows, subject, columns, matrix));
    parasail_result_free(result);
    return score;
}

static void time_round(struct contestant *contestant, const struct pair *pair, int32_t expected)
{
    struct peer_matrix peer;
    peer_matrix_fill(&peer, pair->scoring);
    const size_t cells = pair->query.length * pair->subject.length;
    const size_t calls = DIVIDE_UP(ROUND_CELLS, cells);
    const double start_s = cpu_s();
    for (size_t call = 0; call < calls && contestant->rate_gcups >= 0; call++)
        if (expected != (contestant->function
                             ? align_theirs(pair, contestant->function, &peer.matrix)
                             : align_ours(pair)))
            contestant->rate_gcups = -1;
    const double rate_gcups = (double)(calls * cells) / (cpu_s() - start_s) / 1e9;
    if (contestant->rate_gcups >= 0)
        contestant->rate_gcups = MAX(contestant->rate_gcups, rate_gcups);
}

static void compare(const struct pair *pair, const char *kind)
{
    struct contestant all[1 + COUNT_OF(peer_kernels)] = {0}, *best = &all[1];
    for (size_t i = 1; i < COUNT_OF(all); i++) {
        SET_TEXT(all[i].name, "%s_trace_%s", peer_modes[pair->mode], peer_kernels[i - 1]);
        all[i].function = parasail_lookup_function(all[i].name);
    }
    const int32_t expected = align_ours(pair);
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < COUNT_OF(all); i++)
            time_round(&all[i], pair, expected);
    for (size_t i = 1; i < COUNT_OF(all); i++)
        best = all[i].rate_gcups > best->rate_gcups ? &all[i] : best;
    printf("%-18s %6zu  %-12s %7.2f %8.2f %6.2f  %s\n", kind, pair->query.length,
           mode_names[pair->mode], all[0].rate_gcups, best->rate_gcups,
           all[0].rate_gcups / best->rate_gcups, best->name);
    fflush(stdout);
}

/* `residues` has room for both sequences. */
static struct pair draw_pair(const struct scoring *scoring, uint8_t *residues, size_t length,
                             bool is_related)
{
    struct random random = {length};
    draw_residues(residues, 2 * length, scoring->is_dna ? 4 : 20, &random);
    if (is_related)
        copy_with_changes(residues + length, length, residues, length, 4, &random);
    return (struct pair){scoring, {residues, length}, .subject = {residues + length, length}};
}

static void compare_lengths(const struct scoring *scoring, uint8_t *residues, bool is_related,
                            const char *kind)
{
    const size_t lengths[] = {100, 350, 600, 1000, 2000, 5000};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        struct pair pair = draw_pair(scoring, residues, lengths[i], is_related);
        for (pair.mode = ALIGNMENT_LOCAL; pair.mode < COUNT_OF(mode_names); pair.mode++)
            compare(&pair, kind);
    }
}

/* It comes first, so that the process's peak memory is its own. */
static void time_longest(const struct scoring *scoring, uint8_t *residues)
{
    struct pair pair = draw_pair(scoring, residues, LONGEST, true);
    for (pair.mode = ALIGNMENT_LOCAL; pair.mode < COUNT_OF(mode_names); pair.mode++) {
        const double start_s = cpu_s();
        const int32_t score = align_ours(&pair);
        const double taken_s = cpu_s() - start_s;
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        printf("%d x %d bases, %s: score %d, %.2f s, %.2f GCUPS, peak memory %.0f MB\n", LONGEST,
               LONGEST, mode_names[pair.mode], score, taken_s,
               (double)LONGEST * LONGEST / taken_s / 1e9, (double)usage.ru_maxrss * 1024 / 1e6);
    }
}

int main(void)
{
    struct error error;
    struct scoring dna, protein;
    uint8_t *residues = allocate(LONGEST, 2, &error);
    if (!residues || !scoring_from_match(&dna, 2, -3, &error) ||
        !scoring_set_gaps(&dna, 7, 2, &error) ||
        !scoring_from_matrix(&protein, "BLOSUM62", &error) ||
        !scoring_set_gaps(&protein, 12, 1, &error)) {
        fprintf(stderr, "%s\n", error.message);
        free(residues);
        return EXIT_FAILED;
    }
    time_longest(&dna, residues);
    printf("\nGCUPS              length  mode         swbench parasail  ratio  parasail's best\n");
    compare_lengths(&dna, residues, true, "related DNA");
    compare_lengths(&protein, residues, true, "related proteins");
    compare_lengths(&protein, residues, false, "unrelated proteins");
    free(residues);
    return EXIT_OK;
}
