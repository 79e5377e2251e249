/* Decides whether answers are right, asking their workload as seldom as it can.
 *
 * A task's first answer is accepted if the workload finds no fault in it, and a later one with the
 * same hash needs no more work. If the workload is exact and the hash is another, the places where
 * the two differ are recomputed, so the blame falls on the one that is wrong, whichever came first.
 * If it is not exact, each new answer stands on its own. */
#pragma once

#include "workloads/workload.h"

/* Starts zeroed. The inputs must outlive it. */
struct verifier {
    double work_max; /* about the most that one check may recompute; 0 is no limit */
    double limit_s;  /* after which a check is abandoned; likewise */
    struct verdicts *inputs;
};

void verifier_free(struct verifier *verifier);

/* Leaves `fault` empty if the answer passes. Fails only if interrupted or out of memory. */
bool verifier_check(struct verifier *verifier, const struct task *task, const void *answer,
                    const char *hash, char fault[REASON_SIZE], struct error *error);

/* Whether this answer did not pass only because checking it took too long. */
bool verifier_gave_up(const struct verifier *verifier, const struct task *task, const char *hash);

/* Accepts the checksum of an answer that an earlier run verified. */
bool verifier_adopt(struct verifier *verifier, const struct task *task, const char *checksum,
                    struct error *error);

/* Until two of a task's answers have differed, nothing is retracted. */
bool verifier_has_seen_dispute(const struct verifier *verifier, const struct task *task);

/* Whether an answer that passed earlier has since proved wrong, and if so why. */
bool verifier_retracts(const struct verifier *verifier, const struct task *task, const char *hash,
                       char reason[REASON_SIZE]);
