/* The report: findings, figures, tables, failures, machines and method, in that order. */
#pragma once

#include "harness/analysis/study/input.h"
#include "harness/present/report/document.h"

/* Returns the whole report, which the caller frees. */
char *report_compose(const struct study_input *input, const struct document_format *format,
                     struct error *error);
