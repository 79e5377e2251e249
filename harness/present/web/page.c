/* Fills in web/page/index.html. All is in one file, because a page on file:// can fetch nothing. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "harness/present/web/web.h"
#include "support/assets.h"
#include "support/save.h"
#include "support/web_kit.h"

static const char ENGINE[] = "engine.base64";

bool web_check_kit(struct error *error)
{
    char path[PATH_MAX];
    return web_kit_find(ENGINE, path, error);
}

static bool print_engine(FILE *out, struct error *error)
{
    char path[PATH_MAX], block[BUFSIZ];
    if (!web_kit_find(ENGINE, path, error))
        return false;
    FILE *engine = fopen(path, "r");
    while (engine && !feof(engine) && !ferror(engine))
        fwrite(block, 1, fread(block, 1, sizeof block, engine), out);
    const bool ok = (engine && !ferror(engine)) || fail(error, "%s: %s", path, strerror(errno));
    if (engine)
        fclose(engine);
    return ok;
}

/* With no '<', no text of a user's can end the element. */
static bool print_data(FILE *out, const cJSON *data, struct error *error)
{
    char *json = json_print(data, error);
    if (!json)
        return false;
    for (const char *next = json; *next; next++)
        if (*next == '<')
            fputs("\\u003c", out);
        else
            fputc(*next, out);
    free(json);
    return true;
}

static bool print_part(FILE *out, const char *name, const cJSON *data, struct error *error)
{
    if (strcmp(name, "data") == 0)
        return print_data(out, data, error);
    if (strcmp(name, "engine") == 0)
        return print_engine(out, error);
    const struct asset *asset = asset_find(name);
    if (asset)
        fputs(asset->data, out);
    return asset || fail(error, "this build lacks %s", name);
}

/* {{NAME}} stands for the data, the engine, or an embedded file. */
static bool print_page(FILE *out, const void *data, struct error *error)
{
    const char *rest = asset_find("web/page/index.html")->data;
    for (const char *open; (open = strstr(rest, "{{")); rest = strstr(open, "}}") + 2) {
        char name[64];
        SET_TEXT(name, "%.*s", (int)strcspn(open + 2, "}"), open + 2);
        fwrite(rest, 1, (size_t)(open - rest), out);
        if (!print_part(out, name, data, error))
            return false;
    }
    fputs(rest, out);
    return true;
}

bool web_write_page(const cJSON *data, const char *path, struct error *error)
{
    return save(path, (struct content){print_page, data}, error);
}
