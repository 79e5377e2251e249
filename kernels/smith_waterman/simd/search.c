#include "kernels/smith_waterman/simd/search.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/simd/pass.h"
#include "kernels/smith_waterman/simd/query.h"
#include "support/basics.h"
#include "support/memory.h"

/* From each kernel's operations for a row, and its overhead for a column. */
static double pair_cost(const struct pass *pass)
{
    const size_t length = pass->query.length;
    const size_t rows = pair_segment_rows(length, pass->searcher->engine.vector_bytes, WIDTH_16);
    return (16.0 * (double)rows + 200) / (8.5 * (double)length + 80);
}

/* The 8-bit batches are packed already, but one is broken up if it would outlast the whole
 * database's time as pairs, or twice that as pieces. */
static size_t count_packed_loners(const struct pass *pass)
{
    const struct searcher *searcher = pass->searcher;
    const double share = (double)searcher->database->residue_count / searcher->engine.threads;
    const double all_pieces =
        share / (double)pass_lanes(pass) + (double)alignment_span(searcher->scoring, pass->query);
    const double quickest = MIN(pair_cost(pass) * share, 2 * all_pieces);
    const double tolerated = MIN(quickest, (double)searcher->engine.batch_columns_max);
    size_t count = searcher->packed.loner_count;
    while (count < pass->subjects.count &&
           (double)subject_at(pass->subjects, count).length > tolerated)
        count += VECTOR_BYTES_MAX;
    return MIN(count, pass->subjects.count);
}

static bool can_batch(const struct pass *pass)
{
    return pass->query.length <= pass->searcher->engine.batch_rows_max &&
           batch_fits(pass->searcher->scoring, pass->width);
}

static size_t choose_loners(const struct pass *pass)
{
    if (!can_batch(pass))
        return pass->subjects.count;
    if (pass->width == WIDTH_8)
        return count_packed_loners(pass);
    const struct engine *engine = &pass->searcher->engine;
    size_t count = count_loners(
        pass->subjects, (struct batching){pass_lanes(pass), pair_cost(pass), engine->threads});
    while (count < pass->subjects.count &&
           subject_at(pass->subjects, count).length > engine->batch_columns_max)
        count++;
    return count;
}

/* Runs the pass, and then wider ones until nothing overflows. Adds the first's overflows to
 * `rescored`. */
static bool run_passes(struct pass *pass, size_t *rescored, struct error *error)
{
    for (bool is_first = true; pass->subjects.count > 0; is_first = false) {
        if (!is_first) {
            pass->width *= 2;
            pass->loner_count = choose_loners(pass);
        }
        size_t overflows;
        if (!pass_run(pass, &overflows, error))
            return false;
        *rescored += is_first ? overflows : 0;
    }
    return true;
}

static bool pieces_are_quicker(const struct pass *pass, struct subject_list loners,
                               struct cutting cutting)
{
    const size_t threads = (size_t)pass->searcher->engine.threads;
    const size_t longest = subject_at(loners, 0).length;
    /* Beside batches, even the longest pair keeps no thread waiting. */
    const size_t alone = loners.count == pass->subjects.count ? longest : 0;
    const size_t pair_residues = MAX(count_residues(loners) / threads, alone);
    const size_t columns =
        MIN(cutting.length, longest) * DIVIDE_UP(cutting.most, pass_lanes(pass) * threads);
    return cutting.most > 0 && (double)columns < pair_cost(pass) * (double)pair_residues;
}

/* Scores the loners as pieces, and takes them out of the pass, if that is quicker. */
static bool run_pieces(struct pass *pass, size_t *rescored, struct error *error)
{
    struct searcher *searcher = pass->searcher;
    const struct subject_list all = pass->subjects,
                              loners = subject_range(all, 0, pass->loner_count);
    if (loners.count == 0 || !can_batch(pass))
        return true;
    const struct cutting cutting =
        pieces_plan(loners, searcher->scoring, pass->query, searcher->engine.threads);
    if (MIN(cutting.length, subject_at(loners, 0).length) > searcher->engine.batch_columns_max ||
        !pieces_are_quicker(pass, loners, cutting))
        return true;

    struct pass cut = {
        .searcher = searcher,
        .query = pass->query,
        .width = pass->width,
        .subjects = pieces_cut(searcher->pieces, loners, cutting),
        .scores = searcher->pieces->scores,
    };
    size_t pieces_rescored = 0;
    if (!run_passes(&cut, &pieces_rescored, error))
        return false;
    *rescored += pieces_join(searcher->pieces, pass->scores,
                             batch_costs(searcher->scoring, pass->width).limit);
    pass->subjects = subject_range(all, loners.count, all.count);
    pass->loner_count = 0;
    return true;
}

bool searcher_run(struct searcher *searcher, struct sequence query, int32_t *scores,
                  size_t *rescored, struct error *error)
{
    struct pass pass = {
        .searcher = searcher,
        .query = query,
        .scores = scores,
        .width = batch_fits(searcher->scoring, WIDTH_8) ? WIDTH_8 : WIDTH_16,
        .subjects = {searcher->database, searcher->order, searcher->database->count},
    };
    *rescored = 0;
    if (query.length == 0) {
        memset(scores, 0, pass.subjects.count * sizeof *scores);
        return true;
    }
    pass.loner_count = choose_loners(&pass);
    return run_pieces(&pass, rescored, error) && run_passes(&pass, rescored, error);
}

bool searcher_load(struct searcher *searcher, const struct sequence_set *database,
                   const struct scoring *scoring, struct error *error)
{
    searcher->database = database;
    searcher->scoring = scoring;
    searcher->order = sequence_set_by_length(database, error);
    const size_t longest_list = MAX(database->count, PIECES_MAX);
    searcher->pending = allocate(longest_list, sizeof *searcher->pending, error);
    searcher->overflowed = allocate(longest_list, sizeof *searcher->overflowed, error);
    searcher->pieces = allocate(1, sizeof *searcher->pieces, error);
    if (!searcher->order || !searcher->pending || !searcher->overflowed || !searcher->pieces)
        return false;
    const struct subject_list all = {database, searcher->order, database->count};
    return !batch_fits(scoring, WIDTH_8) || packed_database_build(&searcher->packed, all, error);
}

void searcher_free(struct searcher *searcher)
{
    packed_database_free(&searcher->packed);
    free(searcher->order);
    free(searcher->pieces);
    free(searcher->pending);
    free(searcher->overflowed);
    free(searcher->letters.bytes);
    free(searcher->profile_16.bytes);
    free(searcher->profile_32.bytes);
    free(searcher->scratch.bytes);
}
