#include "support/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "support/memory.h"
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
    cJSON *document = cJSON_ParseWithOpts(text, &end, true);
    if (document)
        return document;
    error_set(error, ERROR_INPUT, "%s:%zu: %s", path, line_at(text, end),
              is_cut_short(text) ? "the file is cut short, or lacks a closing bracket"
                                 : "invalid JSON");
    return NULL;
}

/* Stops after a chunk with a NUL in it, since the rest of a binary file cannot make it JSON. */
static bool read_text(gzFile file, char **text, size_t *size, struct error *error)
{
    size_t capacity = 0;
    int count;
    do {
        if (*size > JSON_BYTES_MAX)
            return fail_input(error, "is larger than the limit of %d MiB", JSON_BYTES_MAX >> 20);
        if (!reserve(text, &capacity, *size + CHUNK_BYTES + 1, 1, error))
            return false;
        count = gzread(file, *text + *size, CHUNK_BYTES);
        int code;
        gzerror(file, &code);
        if (code != Z_OK)
            return fail_input(error, "%s",
                              code == Z_ERRNO ? strerror(errno) : "gzip is cut short or damaged");
        *size += (size_t)count;
    } while (count > 0 && !memchr(*text + *size - count, 0, (size_t)count));
    (*text)[*size] = '\0';
    return true;
}

cJSON *json_read_file(const char *path, struct error *error)
{
    gzFile file = gzopen(path, "rbe");
    if (!file) {
        error_set(error, ERROR_INPUT, "%s: %s", path, strerror(errno));
        return NULL;
    }
    char *text = NULL;
    size_t size = 0;
    cJSON *document = NULL;
    if (read_text(file, &text, &size, error))
        document = json_parse(text, size, path, error);
    else
        error_prefix(error, "%s", path);
    gzclose(file);
    free(text);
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

bool json_write_file(const cJSON *document, const char *path, struct error *error)
{
    char *text = json_print(document, error);
    const bool written = text && save_durably(path, text, error);
    free(text);
    return written;
}
