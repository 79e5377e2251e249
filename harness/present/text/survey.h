/* What `devices` prints, on standard output. */
#pragma once

#include "harness/devices/survey.h"

void survey_print(const struct survey *survey);
bool survey_print_json(const struct survey *survey, struct error *error);
