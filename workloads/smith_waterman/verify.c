/* Scores pass if the reference agrees on their best hits, on the longest and the shortest subjects,
 * and on a seeded sample. */
#include <stdlib.h>

#include "support/memory.h"
#include "support/random.h"
#include "workloads/smith_waterman/reference.h"
#include "workloads/smith_waterman/workload.h"

enum {
    PICKS_MAX = 256,
    RANKING_COUNT = 4,
    SLICE_CELLS = 1 << 22, /* between two looks at the clock and at signals */
};

/* What the reference may spend on each kind of subject, at roughly 5e8 cells a second. */
static const double PICKS_CELLS = 8e6;

struct check {
    struct audit *audit;
    const struct search *search;
    size_t query;
    const int32_t *scores;
    struct reference_row *rows;
    size_t checked_count, wrong_count;
    char first_fault[REASON_SIZE / 2];
    size_t picked[RANKING_COUNT * PICKS_MAX], picked_count;
};

static bool check_open(struct check *check, struct audit *audit, struct error *error)
{
    const struct task *task = audit->task;
    *check = (struct check){audit, task->input->data, task->index, audit->answer,
                            .rows = allocate(task->size, sizeof *check->rows, error)};
    return check->rows;
}

/* A fault is told only now, since the audit would end with it and leave the rest uncounted. */
static void check_close(struct check *check)
{
    if (check->wrong_count > 0)
        SET_TEXT(check->audit->fault, "%s; wrong scores: %zu of the %zu checked",
                 check->first_fault, check->wrong_count, check->checked_count);
    free(check->rows);
}

/* False if the audit ended first. */
static bool raise_to_score(const struct check *check, struct sequence query,
                           struct sequence subject, int32_t *best)
{
    const size_t slice_length = MAX(SLICE_CELLS / MAX(query.length, 1), 1);
    for (size_t start = 0; start < subject.length; start += slice_length) {
        if (audit_is_over(check->audit))
            return false;
        const struct sequence slice = {subject.residues + start,
                                       MIN(slice_length, subject.length - start)};
        const int32_t score = (start == 0 ? reference_score : reference_continue)(
            &check->search->scoring, query, slice, check->rows);
        *best = MAX(*best, score);
    }
    return true;
}

static void recompute(struct check *check, size_t index)
{
    const struct search *search = check->search;
    const struct sequence subject = sequence_at(&search->database, index);
    int32_t expected = 0;
    for (int strand = 0; strand < search_strand_count(search); strand++) {
        const struct sequence query = search_query(search, check->query, strand);
        if (!raise_to_score(check, query, subject, &expected))
            return;
        check->audit->work += (double)query.length * (double)subject.length;
    }
    check->checked_count++;
    if (check->scores[index] != expected && check->wrong_count++ == 0)
        SET_TEXT(check->first_fault,
                 "subject %zu (%.100s, %zu residues) scored %d, and the reference gives %d",
                 index + 1, sequence_name(&search->database, index), subject.length,
                 check->scores[index], expected);
}

/* Recomputes a subject, unless another ranking picked it or it costs too much. */
static void pick_subject(struct check *check, size_t index)
{
    for (size_t i = 0; i < check->picked_count; i++)
        if (check->picked[i] == index)
            return;
    check->picked[check->picked_count++] = index;

    const struct audit *audit = check->audit;
    const double cells =
        (double)audit->task->size * (double)sequence_at(&check->search->database, index).length;
    if (audit->work + cells <= audit->work_max)
        recompute(check, index);
}

/* Unwritten scores are negative; as unsigned they rank above the best hits. */
static int64_t by_score(const struct check *check, size_t index)
{
    return (uint32_t)check->scores[index];
}

static int64_t by_length(const struct check *check, size_t index)
{
    return (int64_t)sequence_at(&check->search->database, index).length;
}

static int64_t by_shortness(const struct check *check, size_t index)
{
    return -by_length(check, index);
}

static int64_t by_lot(const struct check *check, size_t index)
{
    struct random random = {(uint64_t)check->query << 32 | index};
    return (int64_t)(random_next(&random) >> 1);
}

struct ranking {
    int64_t (*key)(const struct check *check, size_t index);
    size_t at_least; /* subjects to recompute, whatever they cost */
};

static void recompute_top(struct check *check, const struct ranking *ranking)
{
    struct pick {
        int64_t key;
        size_t index;
    } picks[PICKS_MAX + 1];
    size_t count = 0;
    for (size_t index = 0; index < check->search->database.count; index++) {
        const struct pick pick = {ranking->key(check, index), index};
        size_t place = count;
        for (; place > 0 && picks[place - 1].key < pick.key; place--)
            picks[place] = picks[place - 1];
        picks[place] = pick;
        count += count < PICKS_MAX;
    }

    const double limit = check->audit->work + PICKS_CELLS;
    for (size_t i = 0; i < count && !audit_is_over(check->audit); i++)
        if (i < ranking->at_least || check->audit->work < limit)
            pick_subject(check, picks[i].index);
}

bool search_verify_subjects(struct audit *audit, size_t first, size_t end, struct error *error)
{
    struct check check;
    if (!check_open(&check, audit, error))
        return false;
    for (size_t index = first; index < end && !audit_is_over(audit); index++)
        recompute(&check, index);
    check_close(&check);
    return true;
}

bool search_verify(struct audit *audit, struct error *error)
{
    static const struct ranking rankings[RANKING_COUNT] = {
        {by_score, 3}, {by_lot, 8}, {by_shortness, 1}, {by_length, 1}};
    if ((double)audit->task->work <= MIN(PICKS_CELLS * RANKING_COUNT, audit->work_max))
        return search_verify_subjects(audit, 0, audit->task->input->answer_words, error);

    struct check check;
    if (!check_open(&check, audit, error))
        return false;
    for (size_t i = 0; i < RANKING_COUNT && !audit_is_over(audit); i++)
        recompute_top(&check, &rankings[i]);
    check_close(&check);
    return true;
}
