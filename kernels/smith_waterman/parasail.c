/* The peer: parasail's fastest exact search, sw_striped_profile_sat, with OpenMP over subjects. */
#include <parasail.h>
#include <stdlib.h>

#include "kernels/smith_waterman/solvers.h"
#include "kernels/threads.h"
#include "support/dynamic.h"
#include "support/memory.h"

struct peer {
    const struct sequence_set *database;
    const struct scoring *scoring;
    uint32_t *order; /* longest first, so that threads end together */
    int threads;
    parasail_matrix_t matrix;
    int entries[LETTERS_MAX * LETTERS_MAX];
    int codes[UINT8_MAX + 1];
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    threads_offer(
        kernel_add(kernels, "portable", "sw_striped_profile_sat: striped, 8 bits then 16 and 32"),
        device);
}

/* parasail reads our residue codes as its letters. Its matrix rows are the subject's. */
static void describe_matrix(struct peer *peer)
{
    const struct scoring *scoring = peer->scoring;
    const struct score_range range = scoring_range(scoring);
    const int size = scoring->letter_count;
    for (int row = 0; row < size; row++) {
        peer->codes[row] = row;
        for (int column = 0; column < size; column++)
            peer->entries[row * size + column] = scoring->matrix[column][row];
    }
    peer->matrix = (parasail_matrix_t){
        .name = scoring->name,
        .matrix = peer->entries,
        .mapper = peer->codes,
        .size = size,
        .max = range.highest,
        .min = range.lowest,
        .type = PARASAIL_MATRIX_TYPE_SQUARE,
        .length = size,
        .alphabet = scoring->letters,
    };
}

static void *load(void *device, const struct input *input, struct error *error)
{
    (void)device;
    const struct search *search = input->data;
    struct peer *peer = allocate(1, sizeof *peer, error);
    if (!peer || !(peer->order = sequence_set_by_length(&search->database, error))) {
        free(peer);
        return NULL;
    }
    peer->database = &search->database;
    peer->scoring = &search->scoring;
    describe_matrix(peer);
    return peer;
}

/* Outside these bounds parasail 2.6 returns wrong scores without saying so. */
static bool check_scoring(const struct peer *peer, struct error *error)
{
    const struct scoring *scoring = peer->scoring;
    if (peer->matrix.min < INT8_MIN || peer->matrix.max > INT8_MAX || scoring->gap_open > INT8_MAX)
        return fail_unsupported(error, "parasail is exact only if gap costs and matrix entries "
                                       "are between -128 and 127");
    if (scoring->gap_open == scoring->gap_extend)
        return fail_unsupported(error, "parasail is exact only if opening a gap costs more than "
                                       "extending one");
    return true;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)task;
    struct peer *peer = state;
    if (!check_scoring(peer, error) || !settings_choose_only_kernel(settings, "portable", error) ||
        !threads_choose(settings, error))
        return false;
    peer->threads = settings->tunables[TUNABLE_THREADS];
    return true;
}

/* Negative if parasail failed. It takes no empty sequence. */
static int32_t score_subject(const struct peer *peer, const parasail_profile_t *profile,
                             struct sequence subject, size_t *rescored)
{
    if (!profile || subject.length == 0)
        return 0;
    parasail_result_t *result = DYNAMIC(parasail_sw_striped_profile_sat)(
        profile, (const char *)subject.residues, (int)subject.length, peer->scoring->gap_open,
        peer->scoring->gap_extend);
    if (!result)
        return -1;
    const int32_t score = DYNAMIC(parasail_result_is_saturated)(result) ? -1 : result->score;
    *rescored += !(result->flag & PARASAIL_FLAG_BITS_8);
    DYNAMIC(parasail_result_free)(result);
    return score;
}

static bool search_strand(void *state, struct sequence query, int32_t *scores,
                          struct run_report *report, struct error *error)
{
    const struct peer *peer = state;
    parasail_profile_t *profile = NULL;
    if (query.length > 0) {
        profile = DYNAMIC(parasail_profile_create_sat)((const char *)query.residues,
                                                       (int)query.length, &peer->matrix);
        if (!profile)
            return fail(error, "parasail could not build the query's profile");
    }

    size_t rescored = 0, failed = 0;
#pragma omp parallel for num_threads(peer->threads) schedule(monotonic : dynamic, 8) reduction(+ : rescored, failed)
    for (size_t i = 0; i < peer->database->count; i++) {
        const uint32_t index = peer->order[i];
        scores[index] = score_subject(peer, profile, sequence_at(peer->database, index), &rescored);
        failed += scores[index] < 0;
    }
    if (profile)
        DYNAMIC(parasail_profile_free)(profile);
    report->tallies[TALLY_RESCORED] += (double)rescored;
    return failed == 0 || fail(error, "parasail gave no score for %zu subjects", failed);
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    return search_strands(search_strand, state, task, answer, report, error);
}

static void peer_close(void *state)
{
    struct peer *peer = state;
    free(peer->order);
    free(peer);
}

const struct solver search_parasail_solver = {
    .workload = "smith-waterman",
    .family = "parasail",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .close = peer_close,
};
