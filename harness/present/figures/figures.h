/* The figures that `plot` and `report` draw, each of one dataset. */
#pragma once

#include "harness/analysis/study/study.h"
#include "harness/present/figures/plot.h"

struct figure_kind {
    /* The texts are patterns for `workload_phrase`. */
    const char *name; /* NULL ends the table */
    const char *title;
    const char *script, *columns;
    const char *note;  /* how to read it */
    const char *lacks; /* why a dataset gives it no data */
    bool (*fill)(struct plot *plot, const struct dataset *dataset, struct error *error);
    bool sums_up_devices; /* so it takes them all, however many */
    /* Optional. Where this is false the figure shows little, and is drawn only if asked for. */
    bool (*is_telling)(const struct dataset *dataset);
    /* Optional. Where this is false no sweep would give it data, so its absence goes unremarked. */
    bool (*applies)(const struct dataset *dataset);
};

extern const struct figure_kind figure_kinds[];

/* What --figure takes. */
struct phrase figure_name(const struct figure_kind *kind, const struct workload *workload);

/* Without an extension. The first dataset's is the plain name, and the others' end in their number.
 */
struct phrase figure_file_name(const struct figure_kind *kind, const struct dataset *dataset);

/* The plot is empty if the dataset holds nothing for it; `is_asked_for` if the user named this
 * kind. Of very many devices it shows an excerpt, and says so. The caller frees it. */
struct plot *figure_prepare(const struct figure_kind *kind, const struct study *study,
                            const struct dataset *dataset, bool is_asked_for, struct error *error);
