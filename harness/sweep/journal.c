#include "harness/sweep/journal.h"

#include <string.h>

#include "harness/sweep/run_entry.h"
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

static bool has_work_left(const struct journal *journal)
{
    const struct results *results = &journal->results;
    for (size_t i = 0; i < results->record_count; i++)
        if (journal_would_retry(journal, &results->records[i]))
            return true;
    const size_t previous = results->run_count > 1 ? results->run_count - 2 : 0;
    return !results->runs[previous].complete;
}

bool journal_begin(struct journal *journal, const struct sweep_setup *setup,
                   const struct plan *plan, const char *label, char **words, struct error *error)
{
    struct results *results = &journal->results;
    if (!label && results->run_count > 0)
        label = results->runs[0].label;
    struct run *run = results_add_run(results, error);
    if (!run || !run_entry_fill(run, setup, plan, label, words, error) ||
        !check_earlier(journal, &setup->targets.inventory, error))
        return false;
    if (has_work_left(journal))
        return journal_save(journal, error);
    run_free(&results->runs[--results->run_count]);
    return true;
}

struct record *journal_find(const struct journal *journal, int batch, size_t member)
{
    for (size_t i = 0; i < journal->results.record_count; i++)
        if (journal->results.records[i].batch == batch && member-- == 0)
            return &journal->results.records[i];
    return NULL;
}

bool journal_would_retry(const struct journal *journal, const struct record *record)
{
    const struct results *results = &journal->results;
    const struct run *then = results_find_run(results, record->run);
    const struct run *now = &results->runs[results->run_count - 1];
    return record->status == STATUS_SKIPPED && then &&
           json_number(then->method, "budget_s") < json_number(now->method, "budget_s");
}

void journal_replace_retried(struct journal *journal, size_t first)
{
    struct results *results = &journal->results;
    struct record *next = results->records + first, *end = results->records + results->record_count;
    for (struct record *old = results->records; old < results->records + first && next < end; old++)
        if (old->batch == next->batch && journal_would_retry(journal, old)) {
            record_free(old);
            *old = *next++;
        }
    memmove(results->records + first, next, (size_t)(end - next) * sizeof *next);
    results->record_count = first + (size_t)(end - next);
}

bool journal_save(const struct journal *journal, struct error *error)
{
    return results_write(&journal->results, journal->path, error);
}

bool journal_finish(struct journal *journal, struct error *error)
{
    for (size_t i = 0; i < journal->results.run_count; i++)
        journal->results.runs[i].complete = true;
    return journal_save(journal, error);
}

void journal_close(struct journal *journal)
{
    results_free(&journal->results);
    claim_release(&journal->claim);
}
