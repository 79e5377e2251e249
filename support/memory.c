#include "support/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "support/basics.h"

enum {
    VECTOR_ALIGNMENT = 64,
    HUGE_PAGE_BYTES = 2 << 20,
};

static void *checked(void *memory, size_t count, size_t size, struct error *error)
{
    if (!memory)
        error_set(error, ERROR_FAILED, "out of memory (%zu x %zu bytes)", count, size);
    return memory;
}

void *allocate(size_t count, size_t size, struct error *error)
{
    return checked(calloc(MAX(count, 1), size), count, size, error);
}

void *allocate_unset(size_t count, size_t size, struct error *error)
{
    size_t bytes;
    void *memory;
    if (__builtin_mul_overflow(MAX(count, 1), size, &bytes) ||
        posix_memalign(&memory, VECTOR_ALIGNMENT, bytes) != 0)
        return checked(NULL, count, size, error);
    return memory;
}

void *allocate_aligned(size_t count, size_t size, struct error *error)
{
    void *memory = allocate_unset(count, size, error);
    return memory ? memset(memory, 0, MAX(count, 1) * size) : NULL;
}

void prefer_huge_pages(void *memory, size_t bytes)
{
    if (memory && bytes >= HUGE_PAGE_BYTES) {
        const size_t lead = (uintptr_t)memory % (size_t)sysconf(_SC_PAGESIZE);
        madvise((char *)memory - lead, lead + bytes, MADV_HUGEPAGE);
    }
}

void *allocate_huge(size_t count, size_t size, struct error *error)
{
    void *memory = allocate(count, size, error);
    prefer_huge_pages(memory, count * size);
    return memory;
}

bool reserve(void *array, size_t *capacity, size_t count, size_t size, struct error *error)
{
    if (count <= *capacity)
        return true;
    const size_t wanted = MAX(count, *capacity + *capacity / 2 + 8);
    void *elements;
    memcpy(&elements, array, sizeof elements);
    elements = checked(reallocarray(elements, wanted, size), wanted, size, error);
    if (!elements)
        return false;
    memcpy(array, &elements, sizeof elements);
    *capacity = wanted;
    return true;
}

bool buffer_grow(struct buffer *buffer, size_t size, struct error *error)
{
    if (buffer->bytes && size <= buffer->size)
        return true;
    free(buffer->bytes);
    *buffer = (struct buffer){allocate_unset(size, 1, error), size};
    return buffer->bytes;
}

size_t physical_memory_bytes(void)
{
    return (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
}

char *allocate_text(struct error *error, const char *format, ...)
{
    char *text;
    va_list arguments;
    va_start(arguments, format);
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return checked(length < 0 ? NULL : text, strlen(format), 1, error);
}
