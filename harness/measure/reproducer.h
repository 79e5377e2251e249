/* What a driver's maintainer needs of a wrong answer: one command that gives it again. */
#pragma once

#include "harness/devices/selection.h"

/* Prints that command on standard error, if the backend has programs for it to write. */
void reproducer_print(const struct agenda *agenda, const struct selection *selection,
                      const struct target *target, const struct task *task,
                      const struct settings *settings);
