/* The tables that the report's sections are made of. */
#pragma once

#include "harness/analysis/study/input.h"
#include "harness/present/report/document.h"

/* findings.c */
bool write_fastest(struct document *document, const struct dataset *dataset, struct error *error);
bool write_backends(struct document *document, const struct dataset *dataset, struct error *error);

/* portability.c */
bool write_portability(struct document *document, const struct dataset *dataset,
                       struct error *error);

/* listings.c */
enum outcome {
    OUTCOME_MEASURED,
    OUTCOME_NOT_RUN, /* skipped or unsupported */
    OUTCOME_FAILED,
};
size_t count_outcome(const struct study *study, enum outcome outcome);
void write_records(struct document *document, const struct study_input *input,
                   enum outcome outcome);
void write_runs(struct document *document, const struct study *study);
void write_drivers(struct document *document, const struct study *study);
