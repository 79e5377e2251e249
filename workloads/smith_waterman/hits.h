/* The best subjects of a search. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

struct hit {
    uint32_t subject;
    int32_t score;
};

/* The `wanted` best of `count` scores, best first and ties in database order; `wanted` is from 1 to
 * `count`. The caller frees them. */
struct hit *best_hits(const int32_t *scores, size_t count, size_t wanted, struct error *error);
