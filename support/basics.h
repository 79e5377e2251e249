/* Small things that C lacks. */
#pragma once

#include <stdint.h>
#include <stdio.h>
#include <time.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b))) /* -1, 0 or 1, as qsort wants */
#define DIVIDE_UP(value, step) (((value) + (step)-1) / (step))
#define ROUND_UP(value, step) (DIVIDE_UP(value, step) * (step))

enum {
    HASH_TEXT_SIZE = 17 /* 16 hexadecimal digits */
};

/* printf into a char array, cut short if it must be. */
#define SET_TEXT(array, ...) ((void)snprintf(array, sizeof(array), __VA_ARGS__))

/* Seconds on a clock that never steps. It is alone in clock.c, so a test can link its own. */
double now_s(void);

static inline const char *or_empty(const char *text)
{
    return text ? text : "";
}
