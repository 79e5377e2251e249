#include "support/save.h"

#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include "support/basics.h"

bool save_bytes(const char *path, const char *content, size_t size, struct error *error)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return fail_input(error, "cannot write %s: %s", path, strerror(errno));
    const bool is_written = fwrite(content, 1, size, file) == size;
    if (fclose(file) != 0 || !is_written)
        return fail(error, "cannot write %s: %s", path, strerror(errno));
    return true;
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

bool save_durably(const char *path, const char *text, struct error *error)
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

bool is_same_file(const char *a, const char *b)
{
    struct stat left, right;
    return a && b && stat(a, &left) == 0 && stat(b, &right) == 0 && left.st_dev == right.st_dev &&
           left.st_ino == right.st_ino;
}
