/* Allocation that reports failure through `struct error`. Everything is released with free(). */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

/* `count` zeroed elements. A count of 0 still gives a pointer. */
void *allocate(size_t count, size_t size, struct error *error);

/* The same, aligned for any vector type. */
void *allocate_aligned(size_t count, size_t size, struct error *error);

/* Aligned too, but not zeroed. */
void *allocate_unset(size_t count, size_t size, struct error *error);

/* The same as `allocate`, for a large array that is read out of order: it asks for huge pages. */
void *allocate_huge(size_t count, size_t size, struct error *error);
void prefer_huge_pages(void *memory, size_t bytes);

/* Makes room for `count` elements in the growing array whose pointer is at `array`. New elements
 * are not zeroed. On failure the array is unchanged. */
bool reserve(void *array, size_t *capacity, size_t count, size_t size, struct error *error);

/* Scratch memory, as `allocate_unset` gives it. One starts zeroed; its owner frees `bytes`. */
struct buffer {
    uint8_t *bytes;
    size_t size;
};

/* Makes it at least this large; its content is lost if it grows. */
bool buffer_grow(struct buffer *buffer, size_t size, struct error *error);

/* The machine's memory. A forecast needs `memory_limit` instead. */
size_t physical_memory_bytes(void);

/* printf into a new string. */
__attribute__((format(printf, 2, 3))) char *allocate_text(struct error *error, const char *format,
                                                          ...);
