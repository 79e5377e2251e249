/* The queries that one search is for. Under a clock that is always one. Otherwise consecutive
 * queries that could not fill the device alone share their dispatches, as if all were as long as
 * the longest. */
#pragma once

#include "kernels/smith_waterman/gpu/database.h"
#include "kernels/smith_waterman/gpu/kernels.h"
#include "workloads/smith_waterman/search.h"

struct query_group {
    size_t first, end;     /* of the search's queries */
    uint32_t queries;      /* that are searched at once, with each strand as one */
    size_t length;         /* of the longest */
    int64_t highest_score; /* that any can reach */
};

/* One query, whose strands are searched one after the other. */
struct query_group group_of_one(const struct search *search, size_t query);

/* That query, and as many of the next as gain by it and cannot overflow the kernel's lanes. */
struct query_group group_from(const struct search *search, size_t query,
                              const struct gpu_database *database, const struct device_info *device,
                              const struct gpu_kernel *kernel);

struct sequence group_member(const struct query_group *group, const struct search *search,
                             uint32_t member);
