#include "support/growing_file.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/basics.h"

/* Linux grants a lease only on a file that is open nowhere else. */
static bool is_ours_alone(int descriptor)
{
    fcntl(descriptor, F_SETSIG, SIGURG); /* SIGIO, for a lease that another breaks, would kill */
    return fcntl(descriptor, F_SETLEASE, F_WRLCK) == 0 &&
           fcntl(descriptor, F_SETLEASE, F_UNLCK) == 0;
}

/* While it was the file itself, someone may have edited it, linked it or begun to read it. */
static bool is_untouched(const struct growing_file *file, int descriptor)
{
    const struct stat *then = &file->spare.status;
    struct stat now;
    return fstat(descriptor, &now) == 0 && now.st_ino == then->st_ino &&
           now.st_size == then->st_size && now.st_nlink == 1 &&
           (!file->sees_readers || is_ours_alone(descriptor));
}

static int open_spare(struct growing_file *file)
{
    int descriptor = file->spare.count ? open(file->spare_path, O_WRONLY | O_CLOEXEC) : -1;
    if (descriptor >= 0 && is_untouched(file, descriptor))
        return descriptor;
    if (descriptor >= 0)
        close(descriptor);

    file->spare = (struct file_version){0};
    unlink(file->spare_path);
    descriptor = open(file->spare_path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, DEFFILEMODE);
    if (descriptor >= 0)
        file->sees_readers = is_ours_alone(descriptor); /* network file systems have no leases */
    return descriptor;
}

struct addition {
    const struct growing_list *list;
    size_t first;
};

static bool print_items(FILE *out, const void *context, struct error *error)
{
    const struct addition *addition = context;
    return addition->list->print_items(out, addition->list->context, addition->first, error);
}

static bool print_text(FILE *out, const void *text, struct error *error)
{
    (void)error;
    fputs(text, out);
    return true;
}

/* The ending is written by itself, so that in gzip it is a member which can be cut off. */
static bool extend(struct file_version *version, int descriptor, const char *path,
                   const struct growing_list *list, struct error *error)
{
    const struct addition addition = {list, version->count};
    if (ftruncate(descriptor, version->items_end) != 0 || lseek(descriptor, 0, SEEK_END) < 0)
        return save_fail(path, error);
    if (!save_to_descriptor(descriptor, path, (struct content){print_items, &addition}, error))
        return false;
    version->count = list->count;
    version->items_end = lseek(descriptor, 0, SEEK_CUR);
    return save_to_descriptor(descriptor, path, (struct content){print_text, list->ending},
                              error) &&
           (fstat(descriptor, &version->status) == 0 || save_fail(path, error));
}

/* Through a hard link, because NFS and Lustre cannot exchange two names. */
static bool change_places(struct growing_file *file, int descriptor, const char *target,
                          const char *path, struct error *error)
{
    char old[sizeof file->spare_path + 8];
    SET_TEXT(old, "%s.old", file->spare_path);
    unlink(old);
    const bool is_linked = file->current.count > 0 && link(target, old) == 0;
    const bool is_saved = save_commit(descriptor, file->spare_path, target, path, error);
    const bool is_kept = is_saved && is_linked && rename(old, file->spare_path) == 0;
    if (!is_kept)
        unlink(old);

    const struct file_version saved = file->spare;
    file->spare = is_kept ? file->current : (struct file_version){0};
    file->current = saved;
    return is_saved;
}

bool growing_file_save(struct growing_file *file, const char *path, const struct growing_list *list,
                       struct error *error)
{
    char linked[PATH_MAX];
    const char *target = realpath(path, linked) ? linked : path;
    SET_TEXT(file->spare_path, "%s.spare", target);
    const int descriptor = open_spare(file);
    if (descriptor < 0)
        return save_fail(path, error);
    const bool is_saved = extend(&file->spare, descriptor, path, list, error) &&
                          change_places(file, descriptor, target, path, error);
    close(descriptor);
    if (!is_saved)
        growing_file_reset(file);
    return is_saved;
}

void growing_file_reset(struct growing_file *file)
{
    if (file->spare_path[0])
        unlink(file->spare_path);
    *file = (struct growing_file){0};
}
