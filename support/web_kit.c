#include "support/web_kit.h"

#include "support/basics.h"
#include "support/installed.h"

bool web_kit_find(const char *name, char path[PATH_MAX], struct error *error)
{
    char in_kit[NAME_MAX];
    SET_TEXT(in_kit, "web-kit/%s", name);
    return installed_find("share", in_kit, path) ||
           fail_unsupported(error, "%s is missing: run `make web-kit`, before any `make install`",
                            in_kit);
}
