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
};

extern const struct figure_kind figure_kinds[];

/* The name of its file, which --figure takes. */
struct phrase figure_name(const struct figure_kind *kind, const struct workload *workload);

/* The plot is empty if the dataset holds nothing for it. Of very many devices it shows an excerpt,
 * and says so. The caller frees it. */
struct plot *figure_prepare(const struct figure_kind *kind, const struct study *study,
                            const struct dataset *dataset, struct error *error);
