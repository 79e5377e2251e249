#include "support/save.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "support/basics.h"
#include "support/memory.h"

enum {
    BUFFER_BYTES = 1 << 16
};

static bool matches(const char *pattern, const char *path)
{
    return fnmatch(pattern, path, FNM_CASEFOLD | FNM_EXTMATCH) == 0;
}

static bool is_gzip_name(const char *path)
{
    return matches("*.gz", path);
}

bool is_standard_output(const char *path)
{
    return matches("@(-|/dev/stdout|/dev/fd/1)", path);
}

bool has_extension(const char *path, const char *extension)
{
    char pattern[64];
    SET_TEXT(pattern, "*%s?(.gz)", extension);
    return matches(pattern, path);
}

bool save_check_name(const char *path, struct error *error)
{
    return !matches("*.@(7z|bgz|bz2|lz4|tar|tar.gz|tgz|xz|zip|zst)", path) ||
           fail_input(error, "%s: swbench writes no such format; a name that ends in .gz gets gzip",
                      path);
}

bool save_check_regular(const char *path, struct error *error)
{
    struct stat status;
    if (!is_standard_output(path) && stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return fail_input(error, "%s: is not a regular file", path);
    return save_check_name(path, error);
}

bool save_check_folder(const char *path, struct error *error)
{
    struct error ignored;
    if (is_standard_output(path))
        return fail_input(error, "-o %s: name a folder; these files cannot go to standard output",
                          path);
    return (!is_gzip_name(path) && save_check_name(path, &ignored)) ||
           fail_input(error, "-o %s: name a folder, not a compressed file", path);
}

bool save_folder(const char *folder, struct error *error)
{
    char *path = allocate_text(error, "%s/", folder);
    bool ok = path != NULL;
    for (char *slash = ok ? strchr(path + 1, '/') : NULL; slash && ok;
         slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdir(path, 0777) != 0 && errno != EEXIST)
            ok = fail_input(error, "cannot make the folder %s: %s", path, strerror(errno));
        *slash = '/';
    }
    free(path);
    return ok;
}

bool save_fail(const char *path, struct error *error)
{
    const bool machine_failed = errno == ENOSPC || errno == EDQUOT || errno == EFBIG ||
                                errno == EIO || errno == ENOMEM || errno == EPIPE;
    error_set(error, machine_failed ? ERROR_FAILED : ERROR_INPUT, "%s: cannot write: %s",
              is_standard_output(path) ? "standard output" : path, strerror(errno));
    return false;
}

/* These wait while there is a draft, so that none is left behind. */
static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};

static bool is_about_to_end(void)
{
    sigset_t pending;
    struct sigaction action;
    sigpending(&pending);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        if (sigismember(&pending, ENDINGS[i]) && sigaction(ENDINGS[i], NULL, &action) == 0 &&
            action.sa_handler == SIG_DFL)
            return true;
    return false;
}

struct sink {
    gzFile file;
    int failure; /* the first errno, which later calls would overwrite */
};

static ssize_t write_to_sink(void *cookie, const char *bytes, size_t size)
{
    struct sink *sink = cookie;
    if (is_about_to_end())
        sink->failure = EINTR;
    if (!sink->failure && gzfwrite(bytes, 1, size, sink->file) != size)
        sink->failure = errno;
    return sink->failure ? 0 : (ssize_t)size;
}

static bool print_to_sink(struct sink *sink, struct content content, struct error *error)
{
    FILE *out = fopencookie(sink, "w", (cookie_io_functions_t){.write = write_to_sink});
    if (!out)
        return fail(error, "out of memory");
    const bool is_printed = content.print(out, content.context, error);
    fclose(out);
    return is_printed;
}

bool save_to_descriptor(int descriptor, const char *path, struct content content,
                        struct error *error)
{
    const int copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    if (copy < 0)
        return save_fail(path, error);
    struct sink sink = {gzdopen(copy, is_gzip_name(path) ? "w" : "wT"), 0};
    if (!sink.file) {
        close(copy);
        return fail(error, "%s: out of memory", path);
    }
    gzbuffer(sink.file, BUFFER_BYTES);
    const bool is_printed = print_to_sink(&sink, content, error);
    if (gzclose(sink.file) != Z_OK && !sink.failure)
        sink.failure = errno;
    if (!is_printed) {
        error_prefix(error, "%s", path);
        return false;
    }
    errno = sink.failure;
    return !sink.failure || save_fail(path, error);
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

bool save_commit(int descriptor, const char *draft, const char *target, const char *path,
                 struct error *error)
{
    struct stat old;
    if (stat(target, &old) == 0)
        fchmod(descriptor, old.st_mode & ACCESSPERMS);
    if (fsync(descriptor) != 0 || rename(draft, target) != 0)
        return save_fail(path, error);
    sync_folder_of(target);
    return true;
}

static bool save_through_draft(const char *path, struct content content, struct error *error)
{
    char linked[PATH_MAX], draft[PATH_MAX + 32];
    const char *target = realpath(path, linked) ? linked : path;
    SET_TEXT(draft, "%s.%ld.tmp", target, (long)getpid());
    unlink(draft); /* left by a killed process that had our id */
    const int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (descriptor < 0)
        return save_fail(path, error);
    const bool is_saved = save_to_descriptor(descriptor, path, content, error) &&
                          save_commit(descriptor, draft, target, path, error);
    close(descriptor);
    if (!is_saved)
        unlink(draft);
    return is_saved;
}

static bool replace(const char *path, struct content content, struct error *error)
{
    sigset_t endings, before;
    sigemptyset(&endings);
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++)
        sigaddset(&endings, ENDINGS[i]);
    sigprocmask(SIG_BLOCK, &endings, &before);
    const bool is_saved = save_through_draft(path, content, error);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_saved;
}

static bool overwrite(const char *path, struct content content, struct error *error)
{
    const int descriptor = open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
    if (descriptor < 0)
        return save_fail(path, error);
    const bool is_saved = save_to_descriptor(descriptor, path, content, error);
    close(descriptor);
    return is_saved;
}

/* Not a device or a pipe, a file that is open but has no name left, or what we may not write. */
static bool is_replaceable(const char *path)
{
    struct stat old;
    char target[PATH_MAX];
    return stat(path, &old) != 0 || (S_ISREG(old.st_mode) && access(path, W_OK) == 0 &&
                                     realpath(path, target) && access(dirname(target), W_OK) == 0);
}

bool save(const char *path, struct content content, struct error *error)
{
    if (is_standard_output(path)) {
        fflush(stdout);
        return save_to_descriptor(STDOUT_FILENO, path, content, error);
    }
    return save_check_name(path, error) &&
           (is_replaceable(path) ? replace : overwrite)(path, content, error);
}

static bool print_copy(FILE *out, const void *context, struct error *error)
{
    FILE *spool = *(FILE *const *)context;
    char buffer[BUFFER_BYTES];
    rewind(spool);
    for (size_t size; !ferror(out) && (size = fread(buffer, 1, sizeof buffer, spool)) > 0;)
        fwrite(buffer, 1, size, out);
    return !ferror(spool) || fail(error, "cannot read its draft: %s", strerror(errno));
}

/* A file without a name, beside the one at `path`, which nothing can leave behind. */
static FILE *open_spool(const char *path)
{
    char linked[PATH_MAX], name[PATH_MAX + 32];
    SET_TEXT(name, "%s.XXXXXX", realpath(path, linked) ? linked : path);
    const int descriptor = mkostemp(name, O_CLOEXEC);
    if (descriptor < 0)
        return NULL;
    unlink(name);
    FILE *spool = fdopen(descriptor, "w+");
    if (!spool)
        close(descriptor);
    return spool;
}

bool save_slowly(const char *path, struct content content, struct error *error)
{
    if (is_standard_output(path) || !is_replaceable(path))
        return save(path, content, error);
    if (!save_check_name(path, error))
        return false;
    FILE *spool = open_spool(path);
    if (!spool)
        return save_fail(path, error);
    const bool is_saved = content.print(spool, content.context, error) &&
                          ((fflush(spool) == 0 && !ferror(spool)) || save_fail(path, error)) &&
                          replace(path, (struct content){print_copy, &spool}, error);
    fclose(spool);
    return is_saved;
}

struct span {
    const char *bytes;
    size_t size;
};

static bool print_span(FILE *out, const void *context, struct error *error)
{
    (void)error;
    const struct span *span = context;
    fwrite(span->bytes, 1, span->size, out);
    return true;
}

bool save_bytes(const char *path, const char *bytes, size_t size, struct error *error)
{
    return save(path, (struct content){print_span, &(struct span){bytes, size}}, error);
}

bool is_same_file(const char *a, const char *b)
{
    struct stat left, right;
    return a && b && stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}
