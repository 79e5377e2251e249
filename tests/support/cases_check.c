/* Runs one search through a backend and compares it with the reference. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/memory.h"
#include "tests/support/cases.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/reference.h"

struct check {
    const struct case_target *target;
    const char *name;
    const struct sequence_set *database;
    struct loaded_search loaded;
    int32_t *expected, *scores;
    struct case_totals totals;
};

static void compute_expected(struct check *check, const struct scoring *scoring,
                             struct sequence query)
{
    struct error error;
    struct reference_row *rows = allocate(query.length, sizeof *rows, &error);
    assert_ok(rows, error);
    for (size_t i = 0; i < check->database->count; i++)
        check->expected[i] = reference_score(scoring, query, sequence_at(check->database, i), rows);
    free(rows);
}

static void compare_scores(const struct check *check, const struct settings *settings,
                           struct sequence query)
{
    for (size_t i = 0; i < check->database->count; i++)
        if (check->scores[i] != check->expected[i])
            fail_msg("%s: %s %s: query of %zu against subject %zu of length %zu scores %d, not %d",
                     check->name, check->target->backend->name, settings_describe(settings).text,
                     query.length, i, sequence_at(check->database, i).length, check->scores[i],
                     check->expected[i]);
}

static void check_settings(struct check *check, struct settings settings, size_t query)
{
    const struct solver *solver = check->target->solver;
    const struct task task = search_task(&check->loaded, query);
    struct error error;
    if (!solver->configure(check->loaded.state, &task, &settings, &error)) {
        if (error.kind != ERROR_UNSUPPORTED || !check->target->may_refuse)
            fail_msg("%s: configuring %s: %s", check->name, settings.kernel, error.message);
        check->totals.refusals++;
        return;
    }
    for (size_t i = 0; i < check->database->count; i++)
        check->scores[i] = -1;
    struct run_report report = {.kernel_s = NAN, .transfer_s = NAN};
    if (!solver->run(check->loaded.state, &task, check->scores, &report, &error))
        fail_msg("%s: searching with %s: %s", check->name, settings.kernel, error.message);
    compare_scores(check, &settings, sequence_at(&check->loaded.search.queries, query));
    check->totals.searches++;
    check->totals.ahead += check->target->foresees && isnan(report.transfer_s);
    check->totals.rescored += (size_t)report.tallies[TALLY_RESCORED];
    check->totals.shuffled += strcmp(settings.exchange, "shuffle") == 0;
    check->totals.fallbacks += settings.fallback[0] != '\0';
}

void search_load(struct loaded_search *loaded, const struct case_target *target,
                 const struct scoring *scoring, const struct sequence_set *queries,
                 const struct sequence_set *database)
{
    *loaded = (struct loaded_search){
        target, {*scoring, *queries, .database = *database}, .input.data = &loaded->search};
    struct error error;
    if (target->backend->open) {
        loaded->device =
            target->backend->open(target->driver, target->device, &target->caps, &error);
        assert_ok(loaded->device, error);
    }
    loaded->state = target->solver->load(loaded->device, &loaded->input, &error);
    assert_ok(loaded->state, error);
}

struct task search_task(const struct loaded_search *loaded, size_t query)
{
    return (struct task){&loaded->input, query,
                         .size = sequence_at(&loaded->search.queries, query).length};
}

void search_unload(struct loaded_search *loaded)
{
    loaded->target->solver->close(loaded->state);
    if (loaded->target->backend->close)
        loaded->target->backend->close(loaded->device);
}

struct case_totals check_search(const struct case_target *target, const char *name,
                                const struct scoring *scoring, const struct sequence_set *queries,
                                const struct sequence_set *database)
{
    struct error error;
    struct check check = {.target = target, .name = name, .database = database};
    check.expected = allocate(database->count, sizeof *check.expected, &error);
    check.scores = allocate(database->count, sizeof *check.scores, &error);
    assert_ok(check.expected && check.scores, error);
    search_load(&check.loaded, target, scoring, queries, database);
    if (target->foresees)
        target->solver->foresee(check.loaded.state, target->settings, true);

    for (size_t i = 0; i < queries->count; i++) {
        const struct sequence query = sequence_at(queries, i);
        compute_expected(&check, scoring, query);
        if (target->settings_count == 0)
            check_settings(&check, (struct settings){0}, i);
        for (size_t j = 0; j < target->settings_count; j++)
            check_settings(&check, target->settings[j], i);
    }
    search_unload(&check.loaded);
    free(check.expected);
    free(check.scores);
    return check.totals;
}
