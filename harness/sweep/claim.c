#include "harness/sweep/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/basics.h"
#include "support/save.h"

static bool names_this_file(const char *path, int descriptor)
{
    struct stat named, opened;
    return stat(path, &named) == 0 && fstat(descriptor, &opened) == 0 &&
           named.st_ino == opened.st_ino;
}

/* POSIX locks work over NFS, are not passed on to workers, and end with the process however it
 * dies. Some cluster file systems have no locks at all; there we go without. */
static bool lock(struct claim *claim, const char *lock_path, const char *path, struct error *error)
{
    for (;;) {
        const int descriptor = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor < 0)
            return save_fail(path, error);
        const struct flock whole_file = {.l_type = F_WRLCK};
        if (fcntl(descriptor, F_SETLK, &whole_file) != 0 && (errno == EACCES || errno == EAGAIN)) {
            close(descriptor);
            return fail_input(error, "%s: another swbench is writing to it", path);
        }
        if (names_this_file(lock_path, descriptor)) {
            claim->descriptor = descriptor;
            SET_TEXT(claim->lock_path, "%s", lock_path);
            return true;
        }
        close(descriptor); /* its last holder removed it while we waited */
    }
}

bool claim_take(struct claim *claim, const char *path, struct error *error)
{
    if (is_standard_output(path))
        return fail_input(error, "-o needs a file, because results are saved as they come");
    if (!save_check_regular(path, error))
        return false;

    char resolved[PATH_MAX], lock_path[sizeof claim->lock_path];
    SET_TEXT(lock_path, "%s.lock", realpath(path, resolved) ? resolved : path);
    if (!lock(claim, lock_path, path, error))
        return false;

    struct stat output;
    const bool exists = stat(path, &output) == 0;
    claim->has_content = exists && output.st_size > 0;
    return !exists || access(path, W_OK) == 0 || save_fail(path, error);
}

void claim_release(struct claim *claim)
{
    if (!claim->lock_path[0])
        return;
    unlink(claim->lock_path);
    close(claim->descriptor);
    claim->lock_path[0] = '\0';
}
