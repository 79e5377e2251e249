/* The parts that the report's sections are made of. */
#pragma once

#include "harness/analysis/study/input.h"
#include "harness/present/report/document.h"

/* ranking.c */
bool write_ranking(struct document *document, const struct dataset *dataset, struct error *error);

/* native.c */
bool write_native_shares(struct document *document, const struct dataset *dataset,
                         struct error *error);

/* backends.c */
bool write_backends(struct document *document, const struct dataset *dataset, struct error *error);

/* portability.c */
bool write_portability(struct document *document, const struct dataset *dataset,
                       struct error *error);

/* models.c */
void write_models(struct document *document, const struct dataset *dataset);

/* listings.c */
enum outcome {
    OUTCOME_MEASURED,
    OUTCOME_NOT_RUN, /* skipped or unsupported */
    OUTCOME_FAILED,
};
size_t count_outcome(const struct study *study, enum outcome outcome);
void write_records(struct document *document, const struct study_input *input,
                   enum outcome outcome);
void write_not_run_tally(struct document *document, const struct study *study);

/* gallery.c */
bool write_dataset_figures(struct document *document, const struct study *study,
                           const struct dataset *dataset, struct error *error);

/* machines.c */
bool write_machines(struct document *document, const struct study_input *input,
                    struct error *error);

/* method.c */
void write_method(struct document *document, const struct study_input *input);
