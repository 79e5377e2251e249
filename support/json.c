#include "support/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "support/memory.h"
#include "support/memory_limit.h"
#include "support/save.h"
#include "support/utf8.h"

enum {
    CHUNK_BYTES = 1 << 16
};

static const char BLANKS[] = " \t\r\n";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

static size_t line_at(const char *text, const char *position)
{
    size_t line = 1;
    for (; text < position; text++)
        line += *text == '\n';
    return line;
}

/* Whether a string, an array or an object is still open where the text ends. */
static bool is_cut_short(const char *text)
{
    long depth = 0;
    bool in_string = false;
    for (; *text; text++) {
        if (in_string && *text == '\\' && text[1])
            text++;
        else if (*text == '"')
            in_string = !in_string;
        else if (in_string && *text == '\n')
            return false; /* a quote is missing, not the end */
        else if (!in_string)
            depth += (*text == '{' || *text == '[') - (*text == '}' || *text == ']');
    }
    return in_string || depth > 0;
}

static bool check_opening(const char *text, size_t size, struct error *error)
{
    if (strlen(text) != size)
        return fail_input(error, "is binary or UTF-16, not JSON in UTF-8");
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    text += strspn(text, BLANKS);
    if (!*text)
        return fail_input(error, "is empty");
    return *text == '{' || fail_input(error, "is not a JSON object: it does not start with '{'");
}

cJSON *json_parse(const char *text, size_t size, const char *path, struct error *error)
{
    if (!check_opening(text, size, error)) {
        error_prefix(error, "%s", path);
        return NULL;
    }
    const char *end = text;
    errno = 0; /* cJSON does not say why it failed, but malloc does */
    cJSON *document = cJSON_ParseWithOpts(text, &end, true);
    if (document)
        return document;
    if (errno == ENOMEM)
        error_set(error, ERROR_FAILED, "%s: out of memory", path);
    else
        error_set(error, ERROR_INPUT, "%s:%zu: %s", path, line_at(text, end),
                  is_cut_short(text) ? "the file is cut short, or lacks a closing bracket"
                                     : "invalid JSON");
    return NULL;
}

struct reading {
    char *text;
    size_t size, capacity;
    size_t values; /* at the most: one for each comma and opening bracket */
};

static bool check_limits(const struct reading *reading, size_t stored, struct error *error)
{
    if (reading->size > JSON_BYTES_MAX)
        return fail_input(error, "is larger than the limit of %d MiB", JSON_BYTES_MAX >> 20);
    if (reading->values > JSON_VALUES_MAX)
        return fail_input(error, "holds more than the limit of %d million values",
                          JSON_VALUES_MAX / 1000000);
    return reading->size <= JSON_SMALL_BYTES || reading->size / JSON_EXPANSION_MAX <= stored ||
           fail_input(error, "unpacks to more than the limit of %d times its size",
                      JSON_EXPANSION_MAX);
}

/* Past a cgroup's limit no allocation fails: the process is killed without a word. */
static bool check_memory(const struct reading *reading, struct error *error)
{
    if (reading->size <= JSON_SMALL_BYTES)
        return true;
    const double needed_bytes = (double)(reading->size + reading->values * sizeof(cJSON));
    const struct memory_limit limit = memory_limit();
    return needed_bytes <= limit.bytes ||
           fail(error, "reading it needs over %.2g GB of memory, of %.2g GB %s", needed_bytes / 1e9,
                limit.bytes / 1e9, limit.source);
}

static bool read_chunk(gzFile file, struct reading *reading, size_t *count, struct error *error)
{
    if (!reserve(&reading->text, &reading->capacity, reading->size + CHUNK_BYTES + 1, 1, error))
        return false;
    char *chunk = reading->text + reading->size;
    *count = gzfread(chunk, 1, CHUNK_BYTES, file);
    int code;
    gzerror(file, &code);
    if (code == Z_MEM_ERROR)
        return fail(error, "out of memory");
    if (code != Z_OK)
        return fail_input(error, "%s",
                          code == Z_ERRNO ? strerror(errno) : "gzip is cut short or damaged");
    for (size_t i = 0; i < *count; i++)
        reading->values += chunk[i] == ',' || chunk[i] == '[' || chunk[i] == '{';
    reading->size += *count;
    chunk[*count] = '\0';
    return true;
}

/* Stops after a chunk with a NUL in it, since the rest of a binary file cannot make it JSON. */
static bool read_text(gzFile file, struct reading *reading, struct error *error)
{
    size_t count;
    do {
        /* A pipe has no offset, and the -1 then passes for ample. */
        if (!read_chunk(file, reading, &count, error) ||
            !check_limits(reading, (size_t)gzoffset(file), error))
            return false;
    } while (count > 0 && !memchr(reading->text + reading->size - count, 0, count));
    return true;
}

cJSON *json_read_file(const char *path, struct error *error)
{
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        error_set(error, errno == ENOMEM ? ERROR_FAILED : ERROR_INPUT, "%s: %s", path,
                  strerror(errno));
        return NULL;
    }
    struct reading reading = {0};
    cJSON *document = NULL;
    if (read_text(file, &reading, error) && check_memory(&reading, error))
        document = json_parse(reading.text, reading.size, path, error);
    else
        error_prefix(error, "%s", path);
    gzclose(file);
    free(reading.text);
    return document;
}

char *json_print(const cJSON *document, struct error *error)
{
    char *text = cJSON_Print(document);
    if (text)
        utf8_repair(text);
    else
        error_set(error, ERROR_FAILED, "out of memory");
    return text;
}

static bool print_document(FILE *out, const void *document, struct error *error)
{
    char *text = json_print(document, error);
    if (!text)
        return false;
    fprintf(out, "%s\n", text);
    free(text);
    return true;
}

bool json_write_file(const cJSON *document, const char *path, struct error *error)
{
    return save(path, (struct content){print_document, document}, error);
}
