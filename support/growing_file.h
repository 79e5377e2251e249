/* A file that is a list of items and an ending. It is whole at every moment, as after `save`, yet
 * each save writes only what is new.
 *
 * For that, the file's last version is kept as FILE.spare. A save cuts the ending off the spare,
 * adds the items that it lacks and the ending, and lets the two change places. So each item is
 * written twice. Where the spare cannot be kept or trusted, the save writes everything. */
#pragma once

#include <limits.h>
#include <sys/stat.h>

#include "support/save.h"

struct growing_list {
    /* Prints the items from `first` on. Whatever precedes the list belongs to item 0. */
    bool (*print_items)(FILE *out, const void *context, size_t first, struct error *error);
    const void *context;
    size_t count;
    const char *ending;
};

/* Start it zeroed. The caller makes sure that no other process writes the file. */
struct growing_file {
    char spare_path[PATH_MAX + 8];
    bool sees_readers;
    struct file_version {
        size_t count; /* 0: it is of no use */
        off_t items_end;
        struct stat status;
    } current, spare;
};

/* The list must start with the items of the last save, unchanged. */
bool growing_file_save(struct growing_file *file, const char *path, const struct growing_list *list,
                       struct error *error);

/* Removes the spare. Call it last, and whenever a saved item has changed. */
void growing_file_reset(struct growing_file *file);
