/* The search for one query, or for a group: everything here is on the clock. */
#include <stdlib.h>
#include <string.h>

#include "kernels/smith_waterman/gpu/profile.h"
#include "kernels/smith_waterman/gpu/state.h"
#include "support/basics.h"
#include "support/memory.h"

enum {
    SCAN_BLOCK = 256
};

struct query_search {
    struct gpu_state *gpu;
    struct sequence query; /* unless the group is of several */
    struct run_report *report;
    bool has_rescoring_profile;
    uint32_t *overflows; /* subjects of the chunk in hand */
    size_t overflow_count, overflow_capacity;
};

static bool upload_profile(const struct query_search *search, struct stage *stage,
                           struct error *error)
{
    struct gpu_state *gpu = search->gpu;
    const struct alphabet *alphabet = &gpu->database.alphabet;
    const struct query_group *group = &gpu->group;
    const size_t bytes = profile_bytes(&stage->shape, alphabet, group->length);
    uint32_t *profile = allocate(group->queries, bytes, error);
    if (!profile)
        return false;
    for (uint32_t i = 0; i < group->queries; i++)
        profile_build(profile + i * (bytes / sizeof *profile), &stage->shape, alphabet,
                      gpu->scoring,
                      group->queries > 1 ? group_member(group, gpu->search, i) : search->query,
                      shape_passes(&stage->shape, group->length));
    const bool ok =
        compute_upload(gpu->compute, &stage->profile, profile, group->queries * bytes, error);
    free(profile);
    return ok;
}

static bool submit_stage(struct gpu_state *gpu, struct stage *stage, struct stage_plan *plan,
                         struct error *error)
{
    return gpu_send_jobs(gpu, stage, &plan->schedule, error) &&
           compute_submit(gpu->compute, &plan->recording, error);
}

/* Waits for a stage, and gives the chunk's scores. */
static const int32_t *finish_stage(const struct query_search *search, const struct chunk *chunk,
                                   struct error *error)
{
    struct gpu_state *gpu = search->gpu;
    double kernel_s;
    if (!compute_wait(gpu->compute, &kernel_s, error))
        return NULL;
    search->report->kernel_s += kernel_s;
    return compute_read(gpu->compute, (struct view){&gpu->scores, 0},
                        sizeof(int32_t) * gpu->group.queries * chunk->subject_count, error);
}

static bool note_overflows(struct query_search *search, const int32_t *scores, uint32_t first,
                           uint32_t end, struct error *error)
{
    if (!reserve(&search->overflows, &search->overflow_capacity,
                 search->overflow_count + (end - first), sizeof *search->overflows, error))
        return false;
    for (uint32_t subject = first; subject < end; subject++)
        if (scores[subject] >= search->gpu->first.score_limit)
            search->overflows[search->overflow_count++] = subject;
    return true;
}

/* Copies a chunk's scores and notes those that reached the limit. They are rare, so whole blocks
 * are tested at once. */
static bool take_scores(struct query_search *search, int32_t *scores, const int32_t *found,
                        uint32_t count, struct error *error)
{
    const int32_t limit = search->gpu->first.score_limit;
    search->overflow_count = 0;
    for (uint32_t first = 0; first < count; first += SCAN_BLOCK) {
        const uint32_t end = MIN(first + SCAN_BLOCK, count);
        int any = 0;
#pragma omp simd reduction(| : any)
        for (size_t i = first; i < end; i++) {
            scores[i] = found[i];
            any |= found[i] >= limit;
        }
        if (any && !note_overflows(search, scores, first, end, error))
            return false;
    }
    return true;
}

static int rising(const void *left, const void *right)
{
    const uint32_t a = *(const uint32_t *)left, b = *(const uint32_t *)right;
    return COMPARE(a, b);
}

/* Schedules the pairs that hold an overflow. */
static bool schedule_overflows(const struct query_search *search, const struct chunk *chunk,
                               struct error *error)
{
    struct gpu_state *gpu = search->gpu;
    const size_t overflows = search->overflow_count;
    uint32_t *pairs = allocate(overflows, sizeof *pairs, error);
    if (!pairs)
        return false;
    for (size_t i = 0; i < overflows; i++)
        pairs[i] = chunk->subject_pairs[search->overflows[i]];
    qsort(pairs, overflows, sizeof *pairs, rising);

    struct schedule_request work = {chunk, pairs, .pair_count = 1};
    for (size_t i = 1; i < overflows; i++)
        if (pairs[i] != pairs[work.pair_count - 1])
            pairs[work.pair_count++] = pairs[i];
    const bool ok = gpu_schedule(gpu, &gpu->rescoring, work, &gpu->rescoring_plan.schedule, error);
    free(pairs);
    return ok;
}

/* The capped scores are still on the device, and the exact ones, being no lower, replace them. */
static bool rescore(struct query_search *search, const struct place *place, int32_t *scores,
                    struct error *error)
{
    struct gpu_state *gpu = search->gpu;
    if (!gpu->rescoring.program)
        return fail(error, "the device gave a score that this query cannot reach");
    if (!search->has_rescoring_profile && !upload_profile(search, &gpu->rescoring, error))
        return false;
    search->has_rescoring_profile = true;
    if (!schedule_overflows(search, place->chunk, error))
        return false;
    recording_clear(&gpu->rescoring_plan.recording);
    gpu_record(gpu, &gpu->rescoring, place, &gpu->rescoring_plan);
    if (!submit_stage(gpu, &gpu->rescoring, &gpu->rescoring_plan, error))
        return false;
    const int32_t *exact = finish_stage(search, place->chunk, error);
    if (!exact)
        return false;
    for (size_t i = 0; i < search->overflow_count; i++)
        scores[search->overflows[i]] = exact[search->overflows[i]];
    search->report->tallies[TALLY_RESCORED] += (double)search->overflow_count;
    return true;
}

static bool search_chunk(struct query_search *search, size_t index, int32_t *scores,
                         struct error *error)
{
    struct gpu_state *gpu = search->gpu;
    const struct chunk *chunk = &gpu->database.chunks[index];
    const struct place *place = database_fetch(&gpu->database, gpu->compute, index, error);
    if (!place || !submit_stage(gpu, &gpu->first, &gpu->chunk_plans[index], error))
        return false;

    /* The next chunk travels while this one is searched. */
    if (index + 1 < gpu->database.chunk_count &&
        !database_fetch(&gpu->database, gpu->compute, index + 1, error))
        return false;

    gpu_forecast(gpu);

    const int32_t *found = finish_stage(search, chunk, error);
    scores += chunk->first_subject;
    if (!found ||
        !take_scores(search, scores, found, gpu->group.queries * chunk->subject_count, error))
        return false;
    if (gpu->all_in_32_bits)
        search->report->tallies[TALLY_RESCORED] += chunk->subject_count;
    return search->overflow_count == 0 || rescore(search, place, scores, error);
}

static bool search_database(struct gpu_state *gpu, struct sequence query, int32_t *scores,
                            struct run_report *report, struct error *error)
{
    const struct gpu_database *database = &gpu->database;
    report->kernel_s = report->transfer_s = 0;
    report->underfilled = true;
    if (gpu->group.length == 0 || database->chunk_count == 0) {
        for (size_t i = 0; i < database->chunk_count; i++)
            memset(scores + database->chunks[i].first_subject, 0,
                   database->chunks[i].subject_count * sizeof *scores);
        return true;
    }

    struct query_search search = {gpu, query, .report = report};
    gpu->compute->transfer_s = 0;
    bool ok = upload_profile(&search, &gpu->first, error);
    for (size_t i = 0; ok && i < database->chunk_count; i++)
        ok = search_chunk(&search, i, scores, error);
    free(search.overflows);
    report->transfer_s = gpu->compute->transfer_s;
    report->underfilled = gpu->chunk_plans->schedule.job_count * gpu->first.shape.lanes <
                          gpu->compute->device.resident_lanes;
    return ok;
}

/* A group is searched when its first scores are asked for, and its members' are then given in
 * order. */
bool gpu_search(void *state, struct sequence query, int32_t *scores, struct run_report *report,
                struct error *error)
{
    struct gpu_state *gpu = state;
    if (gpu->group.queries == 1)
        return search_database(gpu, query, scores, report, error);

    const size_t count = gpu->search->database.count;
    if (!gpu->group_scores) {
        gpu->last_member = 0;
        gpu->group_scores = allocate_unset(gpu->group.queries * count, sizeof *scores, error);
        if (!gpu->group_scores || !search_database(gpu, query, gpu->group_scores, report, error))
            return false;
    }
    for (; gpu->last_member < gpu->group.queries; gpu->last_member++) {
        const struct sequence member = group_member(&gpu->group, gpu->search, gpu->last_member);
        if (member.residues == query.residues && member.length == query.length) {
            memcpy(scores, gpu->group_scores + gpu->last_member * count, count * sizeof *scores);
            return true;
        }
    }
    return fail(error, "the queries do not come in the order that was foreseen");
}
