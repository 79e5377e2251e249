/* XXH3 over a series of values, the same on every machine. */
#pragma once

#include <endian.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* Inlined, so that the state can live on the stack without tying us to one build of the library. */
#define XXH_INLINE_ALL
#include <xxhash.h>

#include "support/basics.h"

static inline uint64_t hash_at_once(const void *bytes, size_t size, uint64_t seed)
{
    return XXH3_64bits_withSeed(bytes, size, seed);
}

struct hash {
    XXH3_state_t state;
};

static inline void hash_start(struct hash *hash)
{
    XXH3_INITSTATE(&hash->state);
    XXH3_64bits_reset(&hash->state);
}

static inline void hash_bytes(struct hash *hash, const void *bytes, size_t size)
{
    XXH3_64bits_update(&hash->state, bytes, size);
}

static inline void hash_text(struct hash *hash, const char *text)
{
    hash_bytes(hash, text, strlen(text) + 1);
}

static inline void hash_number(struct hash *hash, int32_t number)
{
    const uint32_t little_endian = htole32((uint32_t)number);
    hash_bytes(hash, &little_endian, sizeof little_endian);
}

static inline void hash_numbers(struct hash *hash, const int32_t *numbers, size_t count)
{
#if BYTE_ORDER == LITTLE_ENDIAN
    hash_bytes(hash, numbers, count * sizeof *numbers);
#else
    for (size_t i = 0; i < count; i++)
        hash_number(hash, numbers[i]);
#endif
}

static inline void hash_finish(const struct hash *hash, char text[HASH_TEXT_SIZE])
{
    snprintf(text, HASH_TEXT_SIZE, "%016" PRIx64, (uint64_t)XXH3_64bits_digest(&hash->state));
}
