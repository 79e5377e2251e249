/* JSON documents in files. Every message starts with the file's path. */
#pragma once

#include <cjson/cJSON.h>

#include "support/error.h"

/* A parsed value takes 80 bytes or more, so a file is held to these limits while it is read. */
enum {
    JSON_BYTES_MAX = 1 << 30,
    JSON_VALUES_MAX = 50 * 1000 * 1000,
    JSON_EXPANSION_MAX = 250, /* of gzip, once it has given JSON_SMALL_BYTES */
    JSON_SMALL_BYTES = 1 << 22,
};

/* Parses one object from `size` bytes that are followed by a NUL. The caller deletes it. */
cJSON *json_parse(const char *text, size_t size, const char *path, struct error *error);

/* The same from a file, plain or gzip. */
cJSON *json_read_file(const char *path, struct error *error);

/* Indented, valid UTF-8, without a final newline. The caller frees it. */
char *json_print(const cJSON *document, struct error *error);

/* As `save` does. */
bool json_write_file(const cJSON *document, const char *path, struct error *error);

/* NULL if `object` is NULL, or has no member of that name. */
static inline cJSON *json_member(const cJSON *object, const char *name)
{
    return cJSON_GetObjectItemCaseSensitive(object, name);
}

/* NULL if `object` is NULL, or has no string of that name. */
static inline const char *json_text(const cJSON *object, const char *name)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(object, name));
}

/* NAN if `object` is NULL, or has no number of that name. */
static inline double json_number(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItemCaseSensitive(object, name));
}

/* Adds a number, or null for 0, which stands for "not set". */
static inline void json_add_amount(cJSON *object, const char *name, double amount)
{
    if (amount > 0)
        cJSON_AddNumberToObject(object, name, amount);
    else
        cJSON_AddNullToObject(object, name);
}

/* Adds a string, or null for NULL. */
static inline void json_add_text(cJSON *object, const char *name, const char *text)
{
    cJSON_AddItemToObject(object, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}
