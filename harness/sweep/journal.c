#include "harness/sweep/journal.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/json.h"
#include "support/terminal.h"

bool journal_open(struct journal *journal, const char *path, enum journal_mode mode,
                  struct error *error)
{
    journal->path = path;
    if (!claim_take(&journal->claim, path, error))
        return false;
    if (!journal->claim.has_content || mode == JOURNAL_REPLACE)
        return true;
    if (mode == JOURNAL_RESUME)
        return results_read(&journal->results, path, error);
    return fail_input(error, "%s exists; --resume finishes it and --force replaces it", path);
}

static const char *text_of(const cJSON *object, const char *key)
{
    const char *text = json_text(object, key);
    return text ? text : "unknown";
}

static bool check_same(const cJSON *earlier, const cJSON *now, const char *key, const char *what,
                       struct error *error)
{
    return strcmp(text_of(earlier, key), text_of(now, key)) == 0 ||
           fail_input(error, "it is from another %s: its %s is %.100s, and ours is %.100s", what,
                      key, text_of(earlier, key), text_of(now, key));
}

static bool check_host(const cJSON *earlier, const cJSON *now, bool is_shard, struct error *error)
{
    if (!check_same(earlier, now, "cpu", "machine", error))
        return false;
    if (json_number(earlier, "cores") != json_number(now, "cores"))
        return fail_input(error, "it was measured on %g cores, and we have %g",
                          json_number(earlier, "cores"), json_number(now, "cores"));
    return is_shard || (check_same(earlier, now, "name", "machine", error) &&
                        check_same(earlier, now, "machine_id", "machine", error));
}

/* An upgrade must not strand a sweep that took days. Another build of the same version is more
 * likely a change under test, whose speed must not be mixed with the old one's. */
static bool check_build(const cJSON *earlier, const cJSON *now, struct error *error)
{
    const char *version = json_text(earlier, "version");
    if (version && strverscmp(version, text_of(now, "version")) < 0) {
        print_line(stderr,
                   "swbench: resuming a run of swbench %s; each record names its own run's build",
                   version);
        return true;
    }
    return check_same(earlier, now, "commit", "build", error) &&
           check_same(earlier, now, "compiler", "build", error) &&
           check_same(earlier, now, "flags", "build", error);
}

static bool check_run(const struct run *earlier, const struct run *now, struct error *error)
{
    if (!earlier->plan_id || strcmp(earlier->plan_id, now->plan_id) != 0)
        return fail_input(error, "it is from another plan: the workload, the devices or the "
                                 "options differ");
    if (earlier->shard_index != now->shard_index || earlier->shard_count != now->shard_count)
        return fail_input(error, "it holds shard %d/%d of the plan, not %d/%d",
                          earlier->shard_index, earlier->shard_count, now->shard_index,
                          now->shard_count);
    if (strcmp(or_empty(earlier->revision), or_empty(now->revision)) != 0)
        return fail_input(error, "it is of the revision '%.100s', not '%.100s'",
                          or_empty(earlier->revision), or_empty(now->revision));
    return check_build(earlier->build, now->build, error);
}

static bool check_driver(const struct record *record, const struct inventory *inventory,
                         struct error *error)
{
    const char *driver = or_empty(record->device.driver);
    for (size_t i = 0; i < inventory->device_count; i++)
        if (strcmp(inventory->devices[i].backend->name, record->backend) == 0 &&
            strcmp(inventory->devices[i].info.driver, driver) == 0)
            return true;
    return fail_input(error, "it was measured with another %s driver: %.100s", record->backend,
                      driver);
}

static bool check_earlier(const struct journal *journal, const struct inventory *inventory,
                          struct error *error)
{
    const struct results *results = &journal->results;
    const size_t earlier_count = results->run_count - 1;
    const struct run *now = &results->runs[earlier_count];
    bool ok = true;
    for (size_t i = 0; ok && i < earlier_count; i++)
        ok = check_host(results->runs[i].host, now->host, journal->is_shard, error) &&
             check_run(&results->runs[i], now, error);
    for (size_t i = 0; ok && i < results->record_count; i++)
        ok = check_driver(&results->records[i], inventory, error);
    if (!ok)
        error_prefix(error, "cannot resume %s", journal->path);
    return ok;
}

/* The first release's records have no position, but stand in the plan's order. */
static void number_records(struct results *results, const struct plan *plan)
{
    size_t next = 0;
    for (struct record *record = results->records;
         record < results->records + results->record_count; record++) {
        while (next < plan->count && plan->configurations[next].batch < record->batch)
            next++;
        if (record->position == 0)
            record->position = (int)next + 1;
        next = (size_t)record->position;
    }
}

static bool check_positions(const struct journal *journal, const struct plan *plan,
                            struct error *error)
{
    for (size_t i = 0; i < journal->results.record_count; i++) {
        const struct record *record = &journal->results.records[i];
        if ((size_t)record->position > plan->count ||
            plan->configurations[record->position - 1].batch != record->batch)
            return fail_input(error, "cannot resume %s: records[%zu] has no place in the plan",
                              journal->path, i);
    }
    return true;
}

/* A limit that is null is none. */
static bool is_raised(const char *limit, const struct run *then, const struct run *now)
{
    const double before_s = json_number(then->method, limit);
    return before_s > 0 && !(json_number(now->method, limit) <= before_s);
}

static bool was_skipped_under_tighter_limits(const struct results *results,
                                             const struct record *record)
{
    const struct run *then = results_find_run(results, record->run);
    const struct run *now = &results->runs[results->run_count - 1];
    return record->status == STATUS_SKIPPED &&
           (is_raised("budget_s", then, now) || is_raised("timeout_s", then, now));
}

static void drop_records_to_retry(struct results *results)
{
    size_t kept = 0;
    for (size_t i = 0; i < results->record_count; i++) {
        if (was_skipped_under_tighter_limits(results, &results->records[i]))
            record_free(&results->records[i]);
        else
            results->records[kept++] = results->records[i];
    }
    for (size_t i = 0; kept < results->record_count && i < results->run_count; i++)
        results->runs[i].complete = false;
    results->record_count = kept;
}

bool journal_begin(struct journal *journal, const struct sweep_setup *setup,
                   const struct plan *plan, struct run_notes notes, struct error *error)
{
    struct results *results = &journal->results;
    if (!notes.label && results->run_count > 0)
        notes.label = results->runs[0].label;
    if (!notes.revision && results->run_count > 0)
        notes.revision = results->runs[0].revision;
    struct run *run = results_add_run(results, error);
    if (!run || !run_entry_fill(run, setup, plan, notes, error) ||
        !check_earlier(journal, &setup->targets.inventory, error))
        return false;
    number_records(results, plan);
    if (!check_positions(journal, plan, error))
        return false;
    drop_records_to_retry(results);
    if (results->run_count == 1 || !run[-1].complete || results->record_count < plan->count)
        return journal_save(journal, error);
    run_free(&results->runs[--results->run_count]);
    return true;
}

bool journal_save(struct journal *journal, struct error *error)
{
    return results_write_new(&journal->results, &journal->file, journal->path, error);
}

void journal_note_change(struct journal *journal)
{
    growing_file_reset(&journal->file);
}

static int by_position(const void *left, const void *right)
{
    const struct record *a = left, *b = right;
    return COMPARE(a->position, b->position);
}

bool journal_finish(struct journal *journal, struct error *error)
{
    struct results *results = &journal->results;
    for (size_t i = 0; i < results->run_count; i++)
        results->runs[i].complete = true;
    if (results->record_count > 0)
        qsort(results->records, results->record_count, sizeof *results->records, by_position);
    growing_file_reset(&journal->file);
    return results_write(results, journal->path, error);
}

void journal_close(struct journal *journal)
{
    growing_file_reset(&journal->file);
    results_free(&journal->results);
    claim_release(&journal->claim);
}
