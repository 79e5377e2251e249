/* Warnings about results that are wrong, incomplete or not comparable. */
#pragma once

#include "harness/analysis/study/input.h"

/* Calls `tell` with each thing that a reader must know before trusting the comparison. Grave ones
 * are about wrong answers. */
typedef void caution_handler(void *context, const char *text, bool is_grave);
void study_input_cautions(const struct study_input *input, caution_handler *tell, void *context);

/* Only those on which results were joined, or replaced by others. */
void study_device_cautions(const struct study *study, caution_handler *tell, void *context);

/* Only the grave ones, on standard error. */
void study_print_conflicts(const struct study *study);

/* Prints one line on standard error, and needs no context. */
caution_handler study_print_caution;

/* Fails if score checksums disagree. Call it last, so that the output is still written. */
bool study_check_answers(const struct study *study, struct error *error);

/* The same for a command that prints no cautions: it names the tasks on standard error first. */
bool check_result_answers(const struct results *results, struct error *error);
