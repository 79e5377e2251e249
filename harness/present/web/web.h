/* The page that runs the workloads in a browser. These fill its data, which is `PageData` in
 * web/page/types.d.ts, and write it. */
#pragma once

#include <limits.h>

#include "backends/backend.h"
#include "support/json.h"
#include "workloads/agenda.h"

/* recipes.c. A page generates its inputs, so it can take no option that names a file. */
bool web_check_options(const struct agenda *agenda, struct error *error);
/* The options that build this input, and few others, as lines of a name and a value. The caller
 * frees them. */
char *web_recipe(const struct agenda_item *item, const struct input *input, struct error *error);

/* jobs.c. A job is an input with its tasks. This forks, so it comes before any threads. */
bool web_add_jobs(cJSON *data, const struct agenda *agenda, char *const *words,
                  struct error *error);

/* published.c. Gives each task the best rates in these files, or if there are none in the kit's. */
bool web_add_published(cJSON *data, char *const *paths, size_t count, struct error *error);

/* programs.c. `web_backend` is the stand-in for browsers. */
const struct backend *web_backend(void);
bool web_add_programs(cJSON *data, const struct agenda *agenda, struct error *error);

/* page.c */
bool web_check_kit(struct error *error);
bool web_write_page(const cJSON *data, const char *path, struct error *error);
