#include "tests/support/fake_root.h"

#include <ftw.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "support/basics.h"
#include "tests/support/test.h"

char fake_root[PATH_MAX];

void put(const char *file, const char *line)
{
    char path[PATH_MAX];
    SET_TEXT(path, "%s/%s", fake_root, file);
    for (char *slash = path + strlen(fake_root); (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        mkdir(path, 0700);
        *slash = '/';
    }
    FILE *stream = fopen(path, "w");
    assert_non_null(stream);
    fprintf(stream, "%s\n", line);
    fclose(stream);
}

int make_root(void **state)
{
    (void)state;
    SET_TEXT(fake_root, "%s/swbench-root-XXXXXX", P_tmpdir);
    return !mkdtemp(fake_root);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *place)
{
    (void)status, (void)type, (void)place;
    return remove(path);
}

int remove_root(void **state)
{
    (void)state;
    return nftw(fake_root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
