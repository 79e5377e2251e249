/* The matrix is computed once, as a grid. The path is then followed back from its end, and each
 * tile that it meets is computed again as a grid of its own, down to tiles small enough to keep
 * every cell. This is FastLSA (Driga et al.): long sequences take about 1.1 passes over the matrix,
 * where Hirschberg's halving takes 2, and more to find the ends of a local alignment. */
#include "kernels/smith_waterman/align/align.h"

#include <stdlib.h>

#include "kernels/isa.h"
#include "kernels/smith_waterman/align/grid.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    TILE_SIDE = 512,          /* smaller tiles would spend their time on edges */
    NARROW_SCORE_MAX = 30000, /* within these two, lanes of 16 bits will do */
    NARROW_COST_MAX = 200,
    /* Below every H, G, E and F. */
    NO_FLOOR = -SCORE_MAX - 10 * SCORING_COST_MAX,
    NARROW_NO_FLOOR = -NARROW_SCORE_MAX - 10 * NARROW_COST_MAX,
};

/* The way back. */
struct trace {
    const struct pair *pair;
    struct filler filler;
    size_t tile_side;
    struct alignment *alignment; /* its runs are collected last first */
    size_t run_capacity;
    bool has_end;
    struct cell at; /* in the whole matrix */
    /* The last step, which led to `at`. After a pair, `score` is H there. After a gap, it is the E
     * or F of the cell that was left. */
    enum operation operation;
    int32_t score;
};

static bool add_run(struct trace *trace, enum operation operation, size_t length,
                    struct error *error)
{
    struct alignment *alignment = trace->alignment;
    if (length == 0)
        return true;
    if (alignment->run_count == 0 ||
        alignment->runs[alignment->run_count - 1].operation != operation) {
        if (!reserve(&alignment->runs, &trace->run_capacity, alignment->run_count + 1,
                     sizeof *alignment->runs, error))
            return false;
        alignment->runs[alignment->run_count++] = (struct operation_run){operation, 0};
    }
    alignment->runs[alignment->run_count - 1].length += (uint32_t)length;
    trace->at.row -= operation == OPERATION_DELETION ? 0 : length;
    trace->at.column -= operation == OPERATION_INSERTION ? 0 : length;
    return true;
}

/* Finds which term of the recurrence gave the score, in this cell of the filler's block. Pairs go
 * first, which puts a gap as far left as it can be. */
static void choose_step(struct trace *trace, struct cell cell)
{
    const struct pair *pair = trace->pair;
    const struct scoring *scoring = pair->scoring;
    const bool is_in_gap = trace->operation != OPERATION_PAIR;
    const int32_t wanted = trace->score + (is_in_gap ? scoring->gap_open : 0);
    const int32_t diagonal = block_h(&trace->filler, (struct cell){cell.row - 1, cell.column - 1});
    const int32_t substitution = scoring->matrix[pair->query.residues[trace->at.row - 1]]
                                                [pair->subject.residues[trace->at.column - 1]];
    if (diagonal + substitution == wanted) {
        trace->operation = OPERATION_PAIR;
        trace->score = diagonal;
    } else if (trace->operation != OPERATION_DELETION && block_e(&trace->filler, cell) == wanted) {
        trace->operation = OPERATION_DELETION;
        trace->score = wanted;
    } else if (is_in_gap) {
        trace->score += scoring->gap_extend;
    } else {
        trace->operation = OPERATION_INSERTION;
    }
}

static void set_end(struct trace *trace, struct cell end, int32_t score)
{
    trace->has_end = true;
    trace->at = end;
    trace->operation = OPERATION_PAIR;
    trace->score = trace->alignment->score = score;
    trace->alignment->query_end = end.row;
    trace->alignment->subject_end = end.column;
}

static struct cell cell_sum(struct cell a, struct cell b)
{
    return (struct cell){a.row + b.row, a.column + b.column};
}

/* The best cell of the last row and the last column; of equals, the nearest to their corner. */
static void find_end_of_overlap(struct trace *trace, const struct block *whole)
{
    const size_t rows = whole->query.length, columns = whole->subject.length;
    for (size_t j = columns; j > 0; j--)
        if (whole->bottom[j].h > trace->score)
            set_end(trace, (struct cell){rows, j}, whole->bottom[j].h);
    for (size_t i = rows; i > 0; i--)
        if (whole->right[i].h > trace->score)
            set_end(trace, (struct cell){i, columns}, whole->right[i].h);
}

/* A local alignment's end is narrowed down to a tile, until there are cells to look at. */
static void find_end(struct trace *trace, const struct grid *grid, struct cell corner)
{
    const struct block *whole = &grid->whole;
    if (trace->pair->mode != ALIGNMENT_LOCAL) {
        set_end(trace, (struct cell){whole->query.length, whole->subject.length},
                whole->bottom[whole->subject.length].h);
        if (trace->pair->mode == ALIGNMENT_SEMI_GLOBAL)
            find_end_of_overlap(trace, whole);
    } else if (grid->best <= 0) {
        set_end(trace, (struct cell){0, 0}, 0);
    } else if (grid->has_cells) {
        set_end(trace, cell_sum(corner, block_find_best(&trace->filler, grid->best)), grid->best);
    } else {
        trace->at = cell_sum(corner, grid->best_tile_end);
    }
}

static bool goes_on_in(const struct trace *trace, struct cell corner)
{
    const bool has_started = trace->has_end && trace->score == trace->filler.floor;
    return !has_started && trace->at.row > corner.row && trace->at.column > corner.column;
}

/* Follows the path until it starts, or leaves the block that lies beyond `corner`. */
static bool trace_block(struct trace *trace, const struct block *block, struct cell corner,
                        struct error *error)
{
    struct grid grid;
    bool ok = grid_fill(&grid, &trace->filler, block, trace->tile_side, error);
    if (ok && !trace->has_end)
        find_end(trace, &grid, corner);
    while (ok && goes_on_in(trace, corner)) {
        const struct cell cell = {trace->at.row - corner.row, trace->at.column - corner.column};
        if (grid.has_cells) {
            choose_step(trace, cell);
            ok = add_run(trace, trace->operation, 1, error);
        } else {
            const struct block tile = grid_tile(&grid, cell);
            ok = trace_block(trace, &tile, cell_sum(corner, grid_corner(&grid, cell)), error);
        }
    }
    grid_free(&grid);
    return ok;
}

/* H after `length` residues of one sequence and none of the other. */
static int64_t overhang_score(const struct pair *pair, size_t length)
{
    if (pair->mode != ALIGNMENT_GLOBAL || length == 0)
        return 0;
    return -(pair->scoring->gap_open + (int64_t)(length - 1) * pair->scoring->gap_extend);
}

static bool trace_matrix(struct trace *trace, struct error *error)
{
    const struct pair *pair = trace->pair;
    const struct cell last = {pair->query.length, pair->subject.length};
    if (last.row == 0 || last.column == 0) {
        set_end(trace, pair->mode == ALIGNMENT_GLOBAL ? last : (struct cell){0, 0},
                (int32_t)overhang_score(pair, last.row + last.column));
        return true;
    }
    const size_t count = MAX(last.row, last.column) + 1;
    struct edge *border = allocate(count, sizeof *border, error);
    if (!border)
        return false;
    for (size_t k = 0; k < count; k++) {
        border[k].h = (int32_t)overhang_score(pair, k);
        border[k].gap = border[k].h - pair->scoring->gap_open;
    }
    const struct block whole = {pair->query, pair->subject, .top = border, .left = border};
    const bool ok = trace_block(trace, &whole, (struct cell){0, 0}, error);
    free(border);
    return ok;
}

/* A global alignment goes on along the border, to the corner. */
static bool finish(struct trace *trace, struct error *error)
{
    struct alignment *alignment = trace->alignment;
    if (trace->pair->mode == ALIGNMENT_GLOBAL &&
        !(add_run(trace, OPERATION_INSERTION, trace->at.row, error) &&
          add_run(trace, OPERATION_DELETION, trace->at.column, error)))
        return false;
    alignment->query_start = trace->at.row;
    alignment->subject_start = trace->at.column;
    for (size_t low = 0, high = alignment->run_count; low + 1 < high; low++, high--) {
        const struct operation_run run = alignment->runs[low];
        alignment->runs[low] = alignment->runs[high - 1];
        alignment->runs[high - 1] = run;
    }
    return true;
}

/* No H is lower than that of a path of gaps alone. */
static bool choose_lanes(struct filler *filler, const struct pair *pair, struct error *error)
{
    const struct scoring *scoring = pair->scoring;
    const struct score_range range = scoring_range(scoring);
    const size_t shorter = MIN(pair->query.length, pair->subject.length);
    const size_t gap_lengths[] = {[ALIGNMENT_LOCAL] = 0,
                                  [ALIGNMENT_GLOBAL] = pair->query.length + pair->subject.length,
                                  [ALIGNMENT_SEMI_GLOBAL] = shorter};
    const uint64_t gain = (uint64_t)shorter * (uint64_t)range.highest;
    const uint64_t loss = 2 * (uint64_t)scoring->gap_open +
                          (uint64_t)gap_lengths[pair->mode] * (uint64_t)scoring->gap_extend;
    if (MAX(gain, loss) > SCORE_MAX)
        return fail_input(error,
                          "sequences of %zu and %zu residues could pass the limit of %s%d for a "
                          "score; scale the scoring down",
                          pair->query.length, pair->subject.length, gain > loss ? "" : "-",
                          SCORE_MAX);
    const bool is_narrow =
        MAX(scoring->gap_open, -range.lowest) <= NARROW_COST_MAX && loss <= NARROW_SCORE_MAX &&
        (gain <= NARROW_SCORE_MAX || scoring_best_sum(scoring, pair->query) <= NARROW_SCORE_MAX);
    filler->width = is_narrow ? WIDTH_16 : WIDTH_32;
    filler->floor = pair->mode == ALIGNMENT_LOCAL ? 0 : is_narrow ? NARROW_NO_FLOOR : NO_FLOOR;
    return true;
}

static const struct sweep_kernel *choose_kernel(const char *isa_name, struct error *error)
{
    struct settings settings = {0};
    enum isa isa;
    SET_TEXT(settings.isa, "%s", isa_name);
    if (!isa_choose(&settings, &isa, error))
        return NULL;
#if defined(__x86_64__)
    if (isa >= ISA_AVX2)
        return &sweep_avx2;
#endif
    return &sweep_baseline;
}

bool align_pair_under(struct align_limits limits, const struct pair *pair,
                      struct alignment *alignment, struct error *error)
{
    *alignment = (struct alignment){0};
    struct trace trace = {
        pair,
        {choose_kernel(limits.isa, error), .scoring = pair->scoring},
        .tile_side = limits.tile_side,
        .alignment = alignment,
    };
    const bool ok = trace.filler.kernel && choose_lanes(&trace.filler, pair, error) &&
                    trace_matrix(&trace, error) && finish(&trace, error);
    filler_free(&trace.filler);
    if (!ok)
        alignment_free(alignment);
    return ok;
}

bool align_pair(const struct pair *pair, struct alignment *alignment, struct error *error)
{
    return align_pair_under((struct align_limits){"", TILE_SIDE}, pair, alignment, error);
}
