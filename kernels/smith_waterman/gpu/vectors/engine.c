/* Sends a pass to the device: the query, and then as many jobs at a time as the buffers hold. */
#include <string.h>

#include "kernels/smith_waterman/gpu/vectors/state.h"
#include "kernels/smith_waterman/simd/query.h"

enum {
    PAGE_BYTES = 4096,
    SHIPMENT_BYTES_MAX = 64 << 20,
};

const uint32_t *vectors_dispatch(struct vector_state *state, struct vector_parameters parameters,
                                 size_t work_items, size_t score_count, struct error *error)
{
    const struct view bindings[VECTOR_BUFFERS] = {{&state->shipment, 0},
                                                  {&state->query, 0},
                                                  {&state->database, 0},
                                                  {&state->scratch, 0},
                                                  {&state->scores, 0}};
    recording_clear(&state->recording);
    recording_dispatch(&state->recording, state->program, (uint32_t)work_items, bindings,
                       &parameters);
    double kernel_s;
    if (!compute_run(state->compute, &state->recording, &kernel_s, error))
        return NULL;
    state->kernel_s += kernel_s;
    return compute_read(state->compute, (struct view){&state->scores, 0},
                        score_count * sizeof(uint32_t), error);
}

static size_t aligned(size_t bytes)
{
    return ROUND_UP(bytes, VECTOR_BYTES_MAX);
}

static size_t jobs_bytes(size_t count)
{
    return aligned(sizeof(struct shipment_header) + count * sizeof(struct vector_job));
}

/* A page apart, or one thread's prefetcher takes lines from the next thread. */
static size_t item_bytes(size_t rows_bytes)
{
    return ROUND_UP(rows_bytes, PAGE_BYTES) + PAGE_BYTES;
}

static size_t profile_bytes(const struct searcher *searcher, size_t segment_rows)
{
    return (size_t)searcher->scoring->letter_count * segment_rows * searcher->engine.vector_bytes;
}

static size_t query_bytes(const struct searcher *searcher, size_t length)
{
    size_t bytes = aligned(sizeof(struct shipped_query)) + aligned(length + LETTERS_AHEAD);
    for (enum width width = WIDTH_16; width <= WIDTH_32; width *= 2)
        bytes += aligned(profile_bytes(
            searcher, pair_segment_rows(length, searcher->engine.vector_bytes, width)));
    return bytes;
}

/* What each of the three buffers that can do with less may take. */
static size_t spare_bytes(const struct compute *compute)
{
    const struct device_info *device = &compute->device;
    const uint64_t third = (device->memory_bytes - compute->allocated_bytes) / 3;
    return MIN(third, device->max_buffer_bytes) / VECTOR_BYTES_MAX * VECTOR_BYTES_MAX;
}

static bool reserve_for_jobs(struct vector_state *state, size_t query_length, struct error *error)
{
    struct compute *compute = state->compute;
    struct engine *engine = &state->searcher.engine;
    const struct sequence_set *database = state->searcher.database;
    const size_t spare = spare_bytes(compute);
    const size_t longest =
        database->count ? sequence_at(database, state->searcher.order[0]).length : 0;
    const size_t ample = (database->residue_count + BLOCK_COLUMNS_MAX) * VECTOR_BYTES_MAX;
    const size_t letters = MAX(MIN(MIN(ample, SHIPMENT_BYTES_MAX), spare / 2), aligned(longest));
    const size_t columns = letters / VECTOR_BYTES_MAX;
    const size_t threads = (size_t)engine->threads, row_bytes = 2 * engine->vector_bytes;

    /* A batch takes far more room for each row and column than a pair does. */
    const bool batches = query_length <= BATCH_ROWS_MAX && columns >= BLOCK_COLUMNS_MAX &&
                         threads * item_bytes(query_length * row_bytes) <= spare;
    engine->batch_rows_max = batches ? query_length : 0;
    engine->batch_columns_max = batches ? columns - BLOCK_COLUMNS_MAX : 0;
    const size_t rows =
        batches ? query_length : pair_segment_rows(query_length, engine->vector_bytes, WIDTH_32);
    const size_t scores_bytes = MIN(MAX(database->count, PIECES_MAX) * sizeof(uint32_t), spare / 2);
    return compute_reserve(compute, &state->scratch, threads * item_bytes(rows * row_bytes),
                           error) &&
           compute_reserve(compute, &state->shipment, jobs_bytes(1) + letters, error) &&
           compute_reserve(compute, &state->scores, scores_bytes, error);
}

bool vectors_reserve(struct vector_state *state, size_t query_length, struct error *error)
{
    if (state->is_reserved && state->query_length == query_length)
        return true;
    struct compute_buffer *const buffers[] = {&state->shipment, &state->query, &state->scratch,
                                              &state->scores};
    for (size_t i = 0; i < COUNT_OF(buffers); i++)
        compute_release(state->compute, buffers[i]);

    const size_t bytes = query_bytes(&state->searcher, query_length);
    state->query_length = query_length;
    state->is_reserved =
        (bytes <= UINT32_MAX ||
         fail_unsupported(error, "needs a profile of %zu bytes; the kernel's limit is %u", bytes,
                          UINT32_MAX)) &&
        compute_reserve(state->compute, &state->query, bytes, error) &&
        reserve_for_jobs(state, query_length, error);
    return state->is_reserved;
}

/* Copies bytes to `*end` in the buffer, moves that on, and returns where they start. */
static size_t append(uint8_t *buffer, size_t *end, const void *bytes, size_t count)
{
    const size_t start = *end;
    if (count > 0)
        memcpy(buffer + start, bytes, count);
    *end += aligned(count);
    return start;
}

static struct shipped_pair append_pair(const struct searcher *searcher, size_t *end,
                                       const struct pair_query *pair)
{
    const size_t start = append(searcher->scratch.bytes, end, pair->profile,
                                profile_bytes(searcher, pair->segment_rows));
    return (struct shipped_pair){pair->costs, (uint32_t)pair->segment_rows, (uint32_t)start};
}

static bool send_query(struct vector_state *state, const struct pass *pass, struct error *error)
{
    struct searcher *searcher = &state->searcher;
    if (!buffer_grow(&searcher->scratch, query_bytes(searcher, pass->query.length), error))
        return false;
    uint8_t *bytes = searcher->scratch.bytes;
    const struct batch_query *batch = &pass->batch;
    size_t end = aligned(sizeof(struct shipped_query));
    struct shipped_query query = {
        .costs = batch->costs,
        .tile_rows = (uint32_t)batch->tile_rows,
        .length = (uint32_t)batch->length,
        .letter_count = (uint32_t)batch->letter_count,
        .bias = batch->bias,
    };
    if (pass->loner_count < pass->subjects.count)
        query.letters_start =
            (uint32_t)append(bytes, &end, batch->letters, batch->length + LETTERS_AHEAD);
    memcpy(query.by_query_letter, batch->by_query_letter, sizeof query.by_query_letter);
    if (pass->loner_count > 0 && pass_tries_16(pass))
        query.pair_16 = append_pair(searcher, &end, &pass->pair_16);
    if (pass->loner_count > 0)
        query.pair_32 = append_pair(searcher, &end, &pass->pair_32);
    memcpy(bytes, &query, sizeof query);
    return compute_write(state->compute, (struct view){&state->query, 0}, bytes, end, error);
}

/* A run of the pass's jobs. */
struct shipment {
    size_t first, count;
    size_t letters_bytes, score_count;
};

static struct subject_list job_subjects(const struct pass *pass, size_t job)
{
    return subject_range(pass->subjects, pass_position(pass, job),
                         job < pass->loner_count ? 1 : pass_lanes(pass));
}

static bool is_resident(const struct vector_state *state, const struct pass *pass, size_t job)
{
    return job >= pass->loner_count && state->is_resident && pass_is_packed(pass);
}

static size_t letters_bytes(const struct vector_state *state, const struct pass *pass, size_t job)
{
    if (job < pass->loner_count)
        return aligned(subject_at(pass->subjects, job).length);
    return is_resident(state, pass, job) ? 0 : batch_bytes(job_subjects(pass, job));
}

/* vectors_reserve has seen to it that any one job fits. */
static struct shipment plan_shipment(const struct vector_state *state, const struct pass *pass,
                                     size_t first)
{
    struct shipment shipment = {.first = first};
    for (size_t job = first; job < pass_job_count(pass); job++) {
        const struct shipment more = {first, shipment.count + 1,
                                      shipment.letters_bytes + letters_bytes(state, pass, job),
                                      shipment.score_count + job_subjects(pass, job).count};
        if (job > first && (jobs_bytes(more.count) + more.letters_bytes > state->shipment.bytes ||
                            more.score_count * sizeof(uint32_t) > state->scores.bytes))
            break;
        shipment = more;
    }
    return shipment;
}

static bool send_shipment(struct vector_state *state, const struct pass *pass,
                          struct shipment shipment, struct error *error)
{
    size_t end = jobs_bytes(shipment.count);
    if (!buffer_grow(&state->searcher.scratch, end + shipment.letters_bytes, error))
        return false;
    uint8_t *bytes = state->searcher.scratch.bytes;
    struct shipment_header *header = (struct shipment_header *)bytes;
    struct vector_job *jobs = (struct vector_job *)(header + 1);
    *header = (struct shipment_header){.job_count = (uint32_t)shipment.count};

    for (size_t job = shipment.first; job < shipment.first + shipment.count; job++) {
        const struct subject_list subjects = job_subjects(pass, job);
        const struct sequence longest = subject_at(subjects, 0);
        const size_t position = pass_position(pass, job);
        const bool is_pair = job < pass->loner_count, stays = is_resident(state, pass, job);
        *jobs++ = (struct vector_job){
            .start = stays ? pass_packed_start(pass, position) : end,
            .is_resident = stays,
            .length = (uint32_t)longest.length,
            .subject_count = is_pair ? 0 : (uint32_t)subjects.count,
            .first_score = (uint32_t)(position - pass_position(pass, shipment.first)),
        };
        if (is_pair) {
            append(bytes, &end, longest.residues, longest.length);
        } else if (!stays) {
            pack_batch(subjects, bytes + end, pass->width);
            end += batch_bytes(subjects);
        }
    }
    return compute_write(state->compute, (struct view){&state->shipment, 0}, bytes, end, error);
}

static bool run_shipment(struct vector_state *state, const struct pass *pass,
                         struct shipment shipment, struct error *error)
{
    const struct vector_parameters parameters = {
        ERRAND_SEARCH, pass->width, .item_bytes = (uint32_t)item_bytes(pass->rows_bytes)};
    const size_t work_items = MIN((size_t)state->searcher.engine.threads, shipment.count);
    if (!send_shipment(state, pass, shipment, error))
        return false;
    const uint32_t *scores =
        vectors_dispatch(state, parameters, work_items, shipment.score_count, error);
    for (size_t job = shipment.first; scores && job < shipment.first + shipment.count; job++) {
        const size_t position = pass_position(pass, job);
        pass_take_scores(pass, position, scores + (position - pass_position(pass, shipment.first)));
    }
    return scores;
}

bool vectors_run_jobs(struct pass *pass, struct error *error)
{
    struct vector_state *state = (struct vector_state *)pass->searcher;
    bool ok = send_query(state, pass, error);
    for (size_t first = 0; ok && first < pass_job_count(pass);) {
        const struct shipment shipment = plan_shipment(state, pass, first);
        ok = run_shipment(state, pass, shipment, error);
        first += shipment.count;
    }
    return ok;
}
