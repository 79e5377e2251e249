/* The `vectors` kernel: a work-item is one thread of the simd backend. It takes jobs from a queue,
 * and runs each through batch.h or pair.h. make/cpu.mk puts those files before this one. */

/* PoCL compiles several copies of a kernel, and only one of a function that it calls. */
#define OUT_OF_LINE static __attribute__((noinline))

INLINE struct pair_query unpack_pair(global const struct shipped_query *query,
                                     struct shipped_pair pair)
{
    return (struct pair_query){pair.costs, pair.segment_rows,
                               (global const uint8_t *)query + pair.profile_start};
}

OUT_OF_LINE uint32_t run_pair(global const struct shipped_query *query,
                              global const uint8_t *subject, size_t length, global void *rows)
{
    const struct pair_query narrow = unpack_pair(query, query->pair_16);
    if (narrow.costs.limit > 0) {
        const uint32_t score = score_pair(&narrow, subject, length, rows, WIDTH_16);
        if (score <= narrow.costs.limit)
            return score;
    }
    const struct pair_query wide = unpack_pair(query, query->pair_32);
    return score_pair(&wide, subject, length, rows, WIDTH_32);
}

INLINE void unpack_batch(global const struct shipped_query *query, struct batch_query *unpacked)
{
    unpacked->costs = query->costs;
    unpacked->tile_rows = query->tile_rows;
    unpacked->letters = (global const uint8_t *)query + query->letters_start;
    unpacked->length = query->length;
    unpacked->letter_count = query->letter_count;
    unpacked->bias = query->bias;
    for (size_t letter = 0; letter < query->letter_count; letter++)
        for (size_t column = 0; column < MATRIX_STRIDE; column++)
            unpacked->by_query_letter[letter][column] = query->by_query_letter[letter][column];
}

OUT_OF_LINE void run_batch(const struct batch_query *query, struct subject_batch batch,
                           global void *rows, global uint32_t *scores, enum width width)
{
    if (width == WIDTH_8)
        score_batch(query, batch, rows, scores, WIDTH_8);
    else
        score_batch(query, batch, rows, scores, WIDTH_16);
}

OUT_OF_LINE void search(global struct shipment_header *shipment,
                        global const struct shipped_query *query, global const uint8_t *database,
                        global void *rows, global uint32_t *scores, enum width width)
{
    struct batch_query unpacked;
    unpack_batch(query, &unpacked);
    global const struct vector_job *jobs = (global const struct vector_job *)(shipment + 1);
    for (uint next; (next = atomic_inc(&shipment->jobs_taken)) < shipment->job_count;) {
        const struct vector_job job = jobs[next];
        global const uint8_t *letters =
            (job.is_resident ? database : (global const uint8_t *)shipment) + job.start;
        const struct subject_batch batch = {letters, job.length, job.subject_count};
        if (job.subject_count == 0)
            scores[job.first_score] = run_pair(query, letters, job.length, rows);
        else
            run_batch(&unpacked, batch, rows, scores + job.first_score, width);
    }
}

OUT_OF_LINE uint64_t spin(size_t turns, global void *sink, enum width width)
{
    return width == WIDTH_8    ? spin_cells(turns, sink, WIDTH_8)
           : width == WIDTH_16 ? spin_cells(turns, sink, WIDTH_16)
                               : spin_cells(turns, sink, WIDTH_32);
}

kernel __attribute__((reqd_work_group_size(1, 1, 1))) void
run(global struct shipment_header *shipment, global const struct shipped_query *query,
    global const uint8_t *database, global uint8_t *scratch, global uint32_t *scores,
    struct vector_parameters parameters)
{
    global void *rows = scratch + get_group_id(0) * parameters.item_bytes;
    const enum width width = (enum width)parameters.width;
    if (parameters.errand == ERRAND_SEARCH)
        search(shipment, query, database, rows, scores, width);
    else if (parameters.errand == ERRAND_SPIN)
        atomic_xchg(scores, (uint32_t)spin(parameters.turns, rows, width));
    else
        scores[0] = VECTOR_BYTES;
}
