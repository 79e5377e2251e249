#include "kernels/smith_waterman/gpu/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    BORDER_STEP_BYTES = 32,
    LAUNCH_STEPS = 16,       /* starting a dispatch takes about as long as this many steps */
    SUBMISSION_STEPS = 4096, /* well under any watchdog, even at a few microseconds a step */
    PARALLEL_LANES = 128,    /* that one compute unit steps at once */
    SHORTEST_JOB_FILLS = 3,  /* a job's length over the turns that it takes to fill the lanes */
};

/* Lengths, as parts of the steps that each group would do if all did the same. The bold one leaves
 * no room for a device that runs more groups than we think. */
static const double JOB_SHARE = 0.5, BOLD_JOB_SHARE = 0.85, SEGMENT_SHARE = 0.75;
/* A job this long still ends with the rest, because it speeds up as the device empties. Without
 * shuffles it does not: barriers keep its whole work-group running beside it. */
static const double TOLERATED_SHARE = 1.5;
/* Of all the steps, what short pieces may do twice. */
static const double REPEATED_PART = 0.03;

struct scheduler {
    const struct schedule_request *request;
    struct schedule *schedule;
    uint32_t jobs_per_block;
    uint32_t copies; /* a 32-bit kernel does each stretch twice, once for each subject */
    uint32_t passes, queries;
    double groups;           /* stretches of one query that the device works on at once */
    double share, job_share; /* of each of those, in steps; and the part of it for one job */
    uint64_t steps_left;     /* not yet in a job */
    uint32_t overlap_steps;  /* no alignment spans more */
    uint32_t piece_steps;    /* a longer pair is cut into overlapping pieces */
    uint32_t segment_steps;  /* a longer job takes several dispatches */
    uint32_t border_steps;
    uint32_t long_border_steps, longest_job;
    double unsubmitted_steps;
};

static uint32_t pair_at(const struct schedule_request *request, uint32_t index)
{
    return request->pairs ? request->pairs[index] : index;
}

static uint32_t pair_steps(const struct schedule_request *request, uint32_t index)
{
    const uint32_t *start = &request->chunk->pair_starts[pair_at(request, index)];
    return start[1] - start[0];
}

static uint64_t all_steps(const struct schedule_request *request)
{
    uint64_t steps = request->pairs ? 0 : request->chunk->pair_starts[request->pair_count];
    for (uint32_t i = 0; request->pairs && i < request->pair_count; i++)
        steps += pair_steps(request, i);
    return steps;
}

/* An alignment pays at least `extend` for each column that it skips, out of what the query can
 * earn. So pieces that overlap by this much miss none. */
static uint32_t alignment_span_steps(const struct schedule_request *request)
{
    if (request->gap_extend == 0)
        return SEQUENCE_LENGTH_MAX;
    const double columns =
        (double)request->query_length + (double)request->highest_score / request->gap_extend;
    return (uint32_t)fmin(ceil(columns / STEP_COLUMNS), SEQUENCE_LENGTH_MAX);
}

static uint32_t shortest_job_steps(const struct scheduler *scheduler)
{
    return SHORTEST_JOB_FILLS * scheduler->request->shape->lanes;
}

/* What a job's lanes save between segments, for both the passes that may be under way. */
static size_t segment_state_bytes(const struct shape *shape)
{
    return 2 * (2 * (size_t)shape->rows + 1) * shape->lanes * sizeof(uint32_t);
}

/* The steps that pieces of this length would do twice. */
static double repeated_steps(const struct scheduler *scheduler, uint32_t piece_steps)
{
    const struct schedule_request *request = scheduler->request;
    const uint32_t overlap = scheduler->overlap_steps;
    uint64_t cuts = 0;
    for (uint32_t i = 0; i < request->pair_count && pair_steps(request, i) > piece_steps; i++)
        cuts += DIVIDE_UP(pair_steps(request, i) - piece_steps, piece_steps - overlap);
    return (double)cuts * overlap;
}

/* A pair that would outlast a group's fair share of the work is shortened in two ways. Pieces run
 * side by side but repeat their overlap, so they suit short queries. They are twice that overlap,
 * or less where so few pairs are long that it costs next to nothing. */
static void choose_pieces(struct scheduler *scheduler)
{
    const uint32_t overlap = scheduler->overlap_steps = alignment_span_steps(scheduler->request);
    const uint32_t wanted =
        MAX((uint32_t)(scheduler->job_share * scheduler->share), shortest_job_steps(scheduler));
    scheduler->piece_steps = MAX(2 * overlap, wanted);
    for (uint32_t stride = overlap * 3 / 4; stride > overlap / 8 && overlap + stride >= wanted;
         stride = stride * 3 / 4)
        if (repeated_steps(scheduler, overlap + stride) <=
            REPEATED_PART * (double)scheduler->steps_left)
            scheduler->piece_steps = overlap + stride;
}

/* Segments let the passes of a long query run side by side, one segment apart. Shorter ones start
 * the last pass sooner, but refill the lanes more often and save more state. */
static void choose_segments(struct scheduler *scheduler)
{
    const double share = scheduler->share;
    const struct schedule_request *request = scheduler->request;
    const double longest = MIN(pair_steps(request, 0), scheduler->piece_steps);
    scheduler->segment_steps = request->max_segment_steps;
    const double tolerated = request->shape->shuffles ? TOLERATED_SHARE * share : share;
    if (scheduler->passes == 1 || longest <= tolerated)
        return;
    const double quickest =
        sqrt(longest * (request->shape->lanes + LAUNCH_STEPS) / (scheduler->passes - 1));
    const double leanest = (double)segment_state_bytes(request->shape) / (2 * BORDER_STEP_BYTES);
    const double steps = ceil(fmax(SEGMENT_SHARE * share, fmax(quickest, leanest)));
    scheduler->segment_steps = (uint32_t)fmin(steps, request->max_segment_steps);
}

static bool add_job(struct scheduler *scheduler, uint32_t first_step, uint32_t steps, uint32_t pair,
                    struct error *error)
{
    struct schedule *schedule = scheduler->schedule;
    if (!reserve(&schedule->jobs, &schedule->job_capacity, schedule->job_count + scheduler->copies,
                 sizeof *schedule->jobs, error))
        return false;
    for (uint32_t copy = 0; copy < scheduler->copies; copy++) {
        schedule->jobs[schedule->job_count++] =
            (struct gpu_job){first_step, steps, 2 * pair + copy, scheduler->border_steps, 0};
        scheduler->border_steps += steps;
    }
    scheduler->longest_job = MAX(scheduler->longest_job, steps);
    if (steps > scheduler->segment_steps)
        scheduler->long_border_steps = scheduler->border_steps;
    return true;
}

static bool add_pieces(struct scheduler *scheduler, uint32_t pair, struct error *error)
{
    const uint32_t *bounds = &scheduler->request->chunk->pair_starts[pair];
    for (uint32_t start = bounds[0];; start += scheduler->piece_steps - scheduler->overlap_steps) {
        const uint32_t steps = MIN(scheduler->piece_steps, bounds[1] - start);
        if (!add_job(scheduler, start, steps, pair, error))
            return false;
        if (start + steps == bounds[1])
            return true;
    }
}

/* Whether the pairs from `index` to `last` lie end to end, and the last brings them closer to
 * `wanted` steps. Only a job of one pair may have several segments, because a tile does not count
 * the pairs before it. */
static bool make_one_job(const struct scheduler *scheduler, uint32_t index, uint32_t last,
                         double wanted)
{
    const struct schedule_request *request = scheduler->request;
    const uint32_t pair = pair_at(request, index), *starts = request->chunk->pair_starts + pair;
    if (last >= request->pair_count || pair_at(request, last) - pair != last - index)
        return false;
    const uint32_t without = starts[last - index] - *starts,
                   with = starts[last - index + 1] - *starts;
    return 0.5 * (without + with) <= wanted && with <= scheduler->segment_steps;
}

/* Counts the pairs of the job that starts at `index`, by galloping. */
static uint32_t gather_pairs(const struct scheduler *scheduler, uint32_t index, double wanted,
                             uint32_t *steps)
{
    uint32_t count = 1, stride = 1;
    for (; make_one_job(scheduler, index, index + count + stride - 1, wanted); stride *= 2)
        count += stride;
    while (stride /= 2)
        count += make_one_job(scheduler, index, index + count + stride - 1, wanted) ? stride : 0;
    const struct schedule_request *request = scheduler->request;
    const uint32_t *starts = request->chunk->pair_starts + pair_at(request, index);
    *steps = starts[count] - *starts;
    return count;
}

/* Each job takes a part of a fair share of what is left: long jobs seldom refill the lanes, and the
 * short ones at the end let all groups finish together. */
static bool cut_jobs(struct scheduler *scheduler, struct error *error)
{
    const struct schedule_request *request = scheduler->request;
    for (uint32_t index = 0; index < request->pair_count;) {
        const uint32_t pair = pair_at(request, index);
        const double wanted =
            fmax(scheduler->job_share * (double)scheduler->steps_left / scheduler->groups,
                 shortest_job_steps(scheduler));
        uint32_t steps = pair_steps(request, index);
        if (steps > scheduler->piece_steps) {
            if (!add_pieces(scheduler, pair, error))
                return false;
            index++;
        } else {
            index += gather_pairs(scheduler, index, wanted, &steps);
            if (!add_job(scheduler, request->chunk->pair_starts[pair], steps, pair, error))
                return false;
        }
        scheduler->steps_left -= steps;
    }
    return true;
}

/* Counts the jobs up to the last that is longer than this. */
static size_t jobs_to_last_over(const struct schedule *schedule, double steps)
{
    size_t count = schedule->job_count;
    while (count > 0 && schedule->jobs[count - 1].steps <= steps)
        count--;
    return count;
}

/* A work-group of long jobs would take them all at a full unit's pace. So each gets only as many
 * as a unit runs side by side, and shorter ones for the rest, which soon leave the unit to those.
 */
static bool spread_long_jobs(struct scheduler *scheduler, struct error *error)
{
    struct schedule *schedule = scheduler->schedule;
    const struct shape *shape = scheduler->request->shape;
    if (shape->cohort == shape->work_group || shape->work_group % PARALLEL_LANES != 0)
        return true;
    const size_t hand = PARALLEL_LANES / shape->lanes, size = scheduler->jobs_per_block;
    const size_t long_jobs =
        jobs_to_last_over(schedule, fmin(scheduler->segment_steps, scheduler->share));
    const size_t blocks = MIN(DIVIDE_UP(long_jobs, hand), schedule->job_count / size);

    struct gpu_job *sorted = allocate(blocks * size, sizeof *sorted, error);
    if (!sorted)
        return false;
    memcpy(sorted, schedule->jobs, blocks * size * sizeof *sorted);
    for (size_t i = 0; i < blocks * size; i++)
        schedule->jobs[i / hand % blocks * size + i / hand / blocks * hand + i % hand] = sorted[i];
    free(sorted);

    return true;
}

/* Fills the last block with empty jobs, and tells every cohort how long it runs. */
static bool close_blocks(struct scheduler *scheduler, struct error *error)
{
    struct schedule *schedule = scheduler->schedule;
    const size_t size = scheduler->jobs_per_block, count = ROUND_UP(schedule->job_count, size);
    if (!reserve(&schedule->jobs, &schedule->job_capacity, count, sizeof *schedule->jobs, error))
        return false;
    while (schedule->job_count < count)
        schedule->jobs[schedule->job_count++] = (struct gpu_job){0};

    const size_t together = scheduler->request->shape->cohort / scheduler->request->shape->lanes;
    for (struct gpu_job *cohort = schedule->jobs; cohort < schedule->jobs + count;
         cohort += together) {
        uint32_t steps = 0;
        for (size_t i = 0; i < together; i++)
            steps = MAX(steps, cohort[i].steps);
        for (size_t i = 0; i < together; i++)
            cohort[i].cohort_steps = steps;
    }
    return true;
}

/* Follows each block with a copy for every further query, which has slots and borders of its own.
 */
static bool copy_for_queries(struct scheduler *scheduler, struct error *error)
{
    struct schedule *schedule = scheduler->schedule;
    const uint32_t queries = scheduler->queries, slots = 2 * scheduler->request->chunk->pair_count;
    const size_t size = scheduler->jobs_per_block, count = schedule->job_count * queries;
    if (!reserve(&schedule->jobs, &schedule->job_capacity, count, sizeof *schedule->jobs, error))
        return false;
    for (size_t i = count; queries > 1 && i-- > 0;) {
        const uint32_t query = (uint32_t)(i / size % queries);
        struct gpu_job job = schedule->jobs[i / size / queries * size + i % size];
        job.first_slot += query * slots;
        job.first_border = job.first_border * queries + query * job.steps;
        schedule->jobs[i] = job;
    }
    schedule->job_count = count;
    scheduler->border_steps *= queries;
    scheduler->long_border_steps *= queries;
    return true;
}

static bool add_dispatch(struct scheduler *scheduler, const struct gpu_dispatch *parameters,
                         uint32_t work_groups, struct error *error)
{
    struct schedule *schedule = scheduler->schedule;
    if (!reserve(&schedule->dispatches, &schedule->dispatch_capacity, schedule->dispatch_count + 1,
                 sizeof *schedule->dispatches, error))
        return false;

    const double stretches = (double)work_groups * scheduler->jobs_per_block / scheduler->copies;
    scheduler->unsubmitted_steps += MIN(scheduler->longest_job, scheduler->segment_steps) *
                                    fmax(stretches / scheduler->groups / scheduler->queries, 1);
    const bool splits = scheduler->unsubmitted_steps >= SUBMISSION_STEPS;
    schedule->dispatches[schedule->dispatch_count++] =
        (struct tile_dispatch){*parameters, work_groups, splits};
    if (splits)
        scheduler->unsubmitted_steps = 0;
    return true;
}

/* A tile needs the pass above it and the segment to its left, so a diagonal's are independent. */
static bool order_tiles(struct scheduler *scheduler, struct error *error)
{
    const uint32_t passes = scheduler->passes, most = scheduler->request->max_work_groups;
    const uint32_t segments = DIVIDE_UP(scheduler->longest_job, scheduler->segment_steps);
    const uint32_t blocks = (uint32_t)(scheduler->schedule->job_count / scheduler->jobs_per_block);
    struct gpu_dispatch next = {
        .passes = passes,
        .segment_steps = scheduler->segment_steps,
        .long_blocks =
            (uint32_t)DIVIDE_UP(jobs_to_last_over(scheduler->schedule, scheduler->segment_steps),
                                scheduler->jobs_per_block),
        .queries = scheduler->queries,
        .score_limit = scheduler->request->score_limit,
        .first_half = FIRST_HALF,
        .second_half = SECOND_HALF};

    for (; next.diagonal < passes + segments - 1; next.diagonal++) {
        const bool has_first_segment = next.diagonal < passes;
        next.first_later_segment = has_first_segment ? 1 : next.diagonal - passes + 1;
        next.later_groups =
            (MIN(next.diagonal + 1, segments) - next.first_later_segment) * next.long_blocks;
        const uint32_t total = next.later_groups + (has_first_segment ? blocks : 0);
        for (next.first_group = 0; next.first_group < total; next.first_group += most)
            if (!add_dispatch(scheduler, &next, MIN(total - next.first_group, most), error))
                return false;
    }
    return true;
}

static struct scheduler start_scheduler(const struct schedule_request *request)
{
    const struct shape *shape = request->shape;
    struct scheduler scheduler = {
        .request = request,
        .jobs_per_block = shape->work_group / shape->lanes,
        .copies = shape->kernel->subjects == 1 ? 2 : 1,
        .passes = shape_passes(shape, request->query_length),
        .queries = MAX(request->queries, 1),
        .job_share = request->fills_exactly ? BOLD_JOB_SHARE : JOB_SHARE,
    };
    scheduler.groups = fmax(
        (double)request->resident_lanes / shape->lanes / scheduler.copies / scheduler.queries, 1);
    scheduler.steps_left = all_steps(request);
    scheduler.share = (double)scheduler.steps_left / scheduler.groups;
    choose_pieces(&scheduler);
    choose_segments(&scheduler);
    return scheduler;
}

bool schedule_has_segments(const struct schedule_request *request)
{
    const struct scheduler scheduler = start_scheduler(request);
    return MIN(pair_steps(request, 0), scheduler.piece_steps) > scheduler.segment_steps;
}

bool schedule_build(struct schedule *schedule, const struct schedule_request *request,
                    struct error *error)
{
    struct scheduler scheduler = start_scheduler(request);
    scheduler.schedule = schedule;
    schedule->job_count = schedule->dispatch_count = 0;
    if (!cut_jobs(&scheduler, error) || !close_blocks(&scheduler, error) ||
        !spread_long_jobs(&scheduler, error) || !copy_for_queries(&scheduler, error) ||
        !order_tiles(&scheduler, error))
        return false;

    const size_t saved_segments = DIVIDE_UP(scheduler.long_border_steps, scheduler.segment_steps);
    schedule->state_bytes = saved_segments * segment_state_bytes(request->shape);
    schedule->border_bytes =
        scheduler.passes > 1 ? (size_t)scheduler.border_steps * BORDER_STEP_BYTES : 0;
    return true;
}

void schedule_free(struct schedule *schedule)
{
    free(schedule->jobs);
    free(schedule->dispatches);
    *schedule = (struct schedule){0};
}
