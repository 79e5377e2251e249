/* What several of the report's tables say in words. */
#pragma once

#include "harness/analysis/study/totals.h"

/* The series' best value of the tunable, with those that tie; empty if it lacks the tunable. */
bool find_best_value(struct phrase *phrase, const struct series *series, enum tunable tunable,
                     const struct platform *platform, const struct dataset *dataset,
                     struct error *error);

/* The kernels of the choice's fastest records. */
struct phrase list_kernels(const struct choice *choice, const struct dataset *dataset);

/* What weakens the total of a series' fastest settings. */
struct phrase list_doubts(const struct series *series, const struct dataset *dataset);

/* A message that was written for a terminal, for a reader who has none. Brackets that name a flag
 * or a command are dropped. `message` may be NULL. */
struct message {
    char text[4 * STUDY_NAME_SIZE];
};
struct message reword_message(const char *message);
