#include "harness/measure/verifier.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/hash.h"
#include "support/interrupt.h"
#include "support/memory.h"
#include "workloads/words.h"

enum {
    BLOCKS_MAX = 1024,  /* an accepted answer is remembered as this many hashes */
    DISPUTE_UNITS = 10, /* what a dispute may recompute: ten seconds' work at a rate of 1 */
};

struct verdict {
    char hash[HASH_TEXT_SIZE];      /* the accepted one, or empty */
    uint64_t *block_hashes;         /* of its answer; NULL if it was adopted */
    char retracted[HASH_TEXT_SIZE]; /* the one accepted before it, if that proved wrong */
    char abandoned[HASH_TEXT_SIZE]; /* one that took too long to check */
    const char *retraction;         /* why, for `workload_phrase` */
    bool is_disputed;               /* the accepted one passes nothing until that is settled */
};

/* Of one input's tasks. */
struct verdicts {
    const struct input *input;
    struct verdicts *next;
    struct verdict items[];
};

static struct verdict *find_verdict(const struct verifier *verifier, const struct task *task)
{
    for (struct verdicts *verdicts = verifier->inputs; verdicts; verdicts = verdicts->next)
        if (verdicts->input == task->input)
            return &verdicts->items[task - task->input->tasks];
    return NULL;
}

static struct verdict *verdict_for(struct verifier *verifier, const struct task *task,
                                   struct error *error)
{
    if (find_verdict(verifier, task))
        return find_verdict(verifier, task);
    struct verdicts *added =
        allocate(1, sizeof *added + task->input->task_count * sizeof *added->items, error);
    if (!added)
        return NULL;
    added->input = task->input;
    added->next = verifier->inputs;
    verifier->inputs = added;
    return find_verdict(verifier, task);
}

void verifier_free(struct verifier *verifier)
{
    for (struct verdicts *verdicts; (verdicts = verifier->inputs); free(verdicts)) {
        verifier->inputs = verdicts->next;
        for (size_t i = 0; i < verdicts->input->task_count; i++)
            free(verdicts->items[i].block_hashes);
    }
}

/* The first word of a block; the block after the last starts at the answer's end. */
static size_t block_start(const struct input *input, size_t block)
{
    return MIN(block * DIVIDE_UP(input->answer_words, BLOCKS_MAX), input->answer_words);
}

static size_t block_count(const struct input *input)
{
    return input->answer_words ? DIVIDE_UP(input->answer_words, block_start(input, 1)) : 0;
}

static uint64_t hash_block(const struct audit *audit, size_t block)
{
    const size_t start = block_start(audit->task->input, block);
    const size_t words = block_start(audit->task->input, block + 1) - start;
    return hash_at_once((const uint32_t *)audit->answer + start, words * sizeof(uint32_t), 0);
}

/* Recomputes the blocks in which the answer may differ from the accepted one. `*is_refuted` tells
 * whether that proved the accepted one wrong: the new one was right where they are known to differ.
 */
static bool recompute_differences(struct audit *audit, const struct verdict *verdict,
                                  bool *is_refuted, struct error *error)
{
    const struct input *input = audit->task->input;
    const struct workload *workload = input->workload;
    const double limit = MIN(audit->work + DISPUTE_UNITS * workload->unit_work, audit->work_max);
    *is_refuted = false;
    for (size_t block = 0; block < block_count(input); block++) {
        if (verdict->block_hashes && verdict->block_hashes[block] == hash_block(audit, block))
            continue;
        if (audit->work > limit)
            return true;
        if (!workload->verify_words(audit, block_start(input, block), block_start(input, block + 1),
                                    error))
            return false;
        if (audit_is_over(audit))
            return true;
        *is_refuted = verdict->block_hashes;
    }
    return *is_refuted = true;
}

/* Of an adopted checksum we do not know the blocks, so a dispute with it may be too large to
 * settle. Then neither side passes until the other comes again, and shows where the two differ. */
static bool settle_dispute(struct audit *audit, struct verdict *verdict, struct error *error)
{
    bool is_refuted = true; /* by a workload that verifies whole answers, and passed the new one */
    if (audit->task->input->workload->verify_words &&
        !recompute_differences(audit, verdict, &is_refuted, error))
        return false;
    if (is_refuted) {
        memcpy(verdict->retracted, verdict->hash, sizeof verdict->retracted);
        verdict->hash[0] = '\0';
        verdict->retraction = "its {answers} differ from another configuration's, and the "
                              "reference agrees with the other";
        verdict->is_disputed = false;
    } else if (!audit_is_over(audit)) {
        verdict->is_disputed = true;
        verdict->retraction = "checksums from before and after resuming disagree, and the "
                              "task is too large to find out which is right";
    }
    return true;
}

static bool accept(const struct audit *audit, struct verdict *verdict, const char *hash,
                   struct error *error)
{
    const size_t count = block_count(audit->task->input);
    if (!verdict->block_hashes &&
        !(verdict->block_hashes = allocate(count, sizeof(uint64_t), error)))
        return false;
    for (size_t block = 0; block < count; block++)
        verdict->block_hashes[block] = hash_block(audit, block);
    SET_TEXT(verdict->hash, "%s", hash);
    return true;
}

static void explain(const struct verdict *verdict, const struct task *task,
                    char reason[REASON_SIZE])
{
    snprintf(reason, REASON_SIZE, "%s",
             workload_phrase(task->input->workload, verdict->retraction).text);
}

static bool examine(const struct verifier *verifier, struct audit *audit, struct verdict *verdict,
                    const char *hash, struct error *error)
{
    const struct workload *workload = audit->task->input->workload;
    if (strcmp(hash, verdict->abandoned) != 0) {
        audit->deadline_s = verifier->limit_s > 0 ? now_s() + verifier->limit_s : 0;
        if (!workload->verify(audit, error) || !interrupt_check(error))
            return false;
        if (audit->fault[0])
            return true;
        if (!audit_is_over(audit)) {
            audit->deadline_s = 0; /* one side of a dispute is wrong, and that must not be missed */
            return !workload->is_exact || !verdict->hash[0] ||
                   settle_dispute(audit, verdict, error);
        }
    }
    SET_TEXT(verdict->abandoned, "%s", hash);
    SET_TEXT(audit->fault, "verifying it takes more than %g s (--budget, --timeout)",
             verifier->limit_s);
    return true;
}

bool verifier_check(struct verifier *verifier, const struct task *task, const void *answer,
                    const char *hash, char fault[REASON_SIZE], struct error *error)
{
    struct verdict *verdict = verdict_for(verifier, task, error);
    fault[0] = '\0';
    if (!verdict)
        return false;
    if (strcmp(hash, verdict->retracted) == 0) {
        explain(verdict, task, fault);
        return true;
    }

    const bool is_new = strcmp(hash, verdict->hash) != 0;
    struct audit audit = {task, answer,
                          .work_max = verifier->work_max > 0 ? verifier->work_max : INFINITY};
    if (is_new && !examine(verifier, &audit, verdict, hash, error))
        return false;
    if (audit_is_over(&audit)) {
        snprintf(fault, REASON_SIZE, "%s", audit.fault);
        return interrupt_check(error);
    }
    if (verdict->is_disputed)
        explain(verdict, task, fault);
    return (!is_new && verdict->block_hashes) || accept(&audit, verdict, hash, error);
}

bool verifier_gave_up(const struct verifier *verifier, const struct task *task, const char *hash)
{
    const struct verdict *verdict = find_verdict(verifier, task);
    return verdict && strcmp(hash, verdict->abandoned) == 0;
}

bool verifier_has_seen_dispute(const struct verifier *verifier, const struct task *task)
{
    const struct verdict *verdict = find_verdict(verifier, task);
    return verdict && verdict->retraction;
}

bool verifier_adopt(struct verifier *verifier, const struct task *task, const char *checksum,
                    struct error *error)
{
    struct verdict *verdict = verdict_for(verifier, task, error);
    if (verdict)
        SET_TEXT(verdict->hash, "%s", checksum);
    return verdict;
}

bool verifier_retracts(const struct verifier *verifier, const struct task *task, const char *hash,
                       char reason[REASON_SIZE])
{
    const struct verdict *verdict = find_verdict(verifier, task);
    if (!verdict || !verdict->retraction ||
        (strcmp(hash, verdict->hash) == 0 && !verdict->is_disputed))
        return false;
    explain(verdict, task, reason);
    return true;
}
