#include "kernels/smith_waterman/gpu/group.h"

#include "kernels/smith_waterman/gpu/layout.h"
#include "kernels/smith_waterman/gpu/shape.h"
#include "support/basics.h"

enum {
    /* Starting a search and fetching its scores takes as long as this many cells for each resident
     * lane. A query that joins a group may add no more padding than that saves. */
    OVERHEAD_CELLS = 8192,
};

struct query_group group_of_one(const struct search *search, size_t query)
{
    struct query_group group = {query, query + 1, 1, search_query(search, query, 0).length, 0};
    for (int strand = 0; strand < search_strand_count(search); strand++) {
        const int64_t sum = scoring_best_sum(&search->scoring, search_query(search, query, strand));
        group.highest_score = MAX(group.highest_score, sum);
    }
    return group;
}

/* A group takes no more of the device than one query does against the largest chunk. */
static bool has_room(const struct query_group *group, const struct gpu_database *database,
                     const struct device_info *device)
{
    const size_t rows = group->length + (size_t)LANES_MAX * ROWS_MAX;
    const size_t bytes =
        chunk_stream_bytes(database->chunks) + rows * database->alphabet.count * sizeof(uint32_t);
    return group->queries * bytes <= database_chunk_bytes(device);
}

struct query_group group_from(const struct search *search, size_t query,
                              const struct gpu_database *database, const struct device_info *device,
                              const struct gpu_kernel *kernel)
{
    struct query_group group = group_of_one(search, query);
    if (database->chunk_count != 1)
        return group;
    const double spare_rows = (double)OVERHEAD_CELLS * device->resident_lanes /
                              (double)chunk_stream_bytes(database->chunks);
    const int32_t limit = gpu_kernel_limit(kernel, &search->scoring);
    for (size_t count = 1, rows = 0; query + count <= search->queries.count; count++) {
        const struct query_group next = group_of_one(search, query + count - 1);
        const struct query_group wider = {
            query, next.end, (uint32_t)count * (uint32_t)search_strand_count(search),
            MAX(group.length, next.length), MAX(group.highest_score, next.highest_score)};
        rows += next.length;
        if (wider.length == 0 || wider.highest_score >= limit ||
            !has_room(&wider, database, device) ||
            (double)(count * wider.length - rows) > (double)(count - 1) * spare_rows)
            break;
        group = wider;
    }
    return group;
}

struct sequence group_member(const struct query_group *group, const struct search *search,
                             uint32_t member)
{
    const uint32_t strands = (uint32_t)search_strand_count(search);
    return search_query(search, group->first + member / strands, (int)(member % strands));
}
