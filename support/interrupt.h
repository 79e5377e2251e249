/* Turns Ctrl-C and SIGTERM into an error, so that a command can tidy up. A second one kills. */
#pragma once

#include "support/error.h"

void interrupt_catch(void);
bool interrupt_pending(void);

/* Fails once a signal has come. */
bool interrupt_check(struct error *error);
