#include "support/json.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "support/basics.h"
#include "support/memory.h"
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

/* A rename lasts only once its folder is on the disk. Some file systems cannot sync a folder, and
 * the file is in place by now, so this does not fail. */
static void sync_folder_of(const char *path)
{
    char copy[PATH_MAX];
    SET_TEXT(copy, "%s", path);
    const int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

/* Sets errno on failure. `old` is the file being replaced, whose permissions stay, or NULL. */
static bool write_draft(const char *draft, const char *text, const struct stat *old,
                        bool compresses)
{
    unlink(draft); /* left by a killed process that had our id */
    const int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0)
        return false;
    gzFile file = gzdopen(descriptor, compresses ? "w" : "wT");
    if (!file) {
        close(descriptor);
        return false;
    }
    if (old)
        fchmod(descriptor, old->st_mode & ACCESSPERMS);
    const bool written = gzfwrite(text, strlen(text), 1, file) == 1 && gzputc(file, '\n') >= 0 &&
                         gzflush(file, Z_FINISH) == Z_OK && fsync(descriptor) == 0;
    return gzclose(file) == Z_OK && written;
}

static bool replace_file(const char *path, const char *text, struct error *error)
{
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode))
        return fail_input(error, "%s: is not a regular file", path);

    char linked[PATH_MAX], draft[PATH_MAX + 32];
    const char *target = realpath(path, linked) ? linked : path;
    SET_TEXT(draft, "%s.%ld.tmp", target, (long)getpid());
    const bool compresses = fnmatch("*.gz", path, FNM_CASEFOLD) == 0;
    if (write_draft(draft, text, exists ? &old : NULL, compresses) && rename(draft, target) == 0) {
        sync_folder_of(target);
        return true;
    }
    const int cause = errno;
    unlink(draft);
    const bool machine_failed =
        cause == ENOSPC || cause == EDQUOT || cause == EFBIG || cause == EIO;
    error_set(error, machine_failed ? ERROR_FAILED : ERROR_INPUT, "%s: cannot write: %s", path,
              strerror(cause));
    return false;
}

bool json_write_file(const cJSON *document, const char *path, struct error *error)
{
    char *text = json_print(document, error);
    const bool written = text && replace_file(path, text, error);
    free(text);
    return written;
}
