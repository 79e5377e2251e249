/* The fields of runs and records, each described once. Reading, writing, freeing and CSV follow
 * from these tables. A new field is a member in results.h, a row in fields.c, and an entry in
 * results/schema.json and in docs/results.md; a test keeps the four in step. */
#pragma once

#include <cjson/cJSON.h>
#include <stddef.h>

#include "workloads/workload.h"

/* Each kind names the member's type, and the value that stands for null. */
enum field_kind {
    FIELD_TEXT,    /* char *; NULL */
    FIELD_FLAG,    /* bool; never null */
    FIELD_INDEX,   /* int; never null */
    FIELD_INT,     /* int; 0 */
    FIELD_COUNT,   /* uint64_t; 0 */
    FIELD_REAL,    /* double; NAN */
    FIELD_STATUS,  /* enum status; never null */
    FIELD_SAMPLES, /* struct samples; none */
    FIELD_ARRAY,   /* cJSON *; NULL */
    FIELD_OBJECT,  /* cJSON *; NULL */
};

struct field {
    const char *group; /* the nested object that holds it, or NULL */
    const char *name;  /* NULL ends a table */
    size_t offset;
    enum field_kind kind;
    bool is_required; /* a file without it is refused */
    bool is_late;     /* the first release lacks it, so in CSV it follows those that it has */

    /* A workload may give a field, or its group, a name of its own. */
    bool keeps_general_name; /* then it is written under both */
    bool needs_own_name;     /* without one, it is left out */
    bool is_repeat;          /* in a layout: the second of both, which reading passes over */
};

/* `entry` below is a `struct run` or a `struct record`, to match the table. */
extern const struct field run_fields[], record_fields[];

enum {
    FIELDS_MAX = 112
};

/* A record's fields as a file holds them for one workload. */
struct layout {
    struct field fields[FIELDS_MAX];
};
struct layout record_layout(const struct workload *workload);

/* Sets the members of a zeroed entry to "not measured". */
void fields_clear(const struct field *fields, void *entry);

void fields_free(const struct field *fields, void *entry);

/* Fills a cleared entry, taking what it knows out of `object`: what is left there is unknown to
 * this version. After a failure the entry must still be freed. */
bool fields_take(const struct field *fields, void *entry, cJSON *object, struct error *error);

/* An object of the entry's fields and of those in `unknown`, which may be NULL. The caller deletes
 * it. This and `field_to_json` give NULL if memory ran out. */
cJSON *fields_to_json(const struct field *fields, const void *entry, const cJSON *unknown);

cJSON *field_to_json(const struct field *field, const void *entry);
