#include "harness/analysis/tracking/losses.h"

#include <math.h>
#include <string.h>

#include "harness/analysis/tracking/speed.h"
#include "harness/results/identity.h"
#include "harness/sweep/pace.h"
#include "support/json.h"

/* What needed less of the budget than this is not skipped by chance. */
static const double SMALL_BUDGET_SHARE = 0.1;

static bool has_device(const struct results *results, const struct record *like, bool must_be_timed)
{
    for (size_t i = 0; i < results->record_count; i++) {
        const struct record *record = &results->records[i];
        if (same_backend_and_device(record, like) && (!must_be_timed || is_timed(record)))
            return true;
    }
    return false;
}

static bool lists(const struct run *run, const cJSON *absence)
{
    const cJSON *listed;
    cJSON_ArrayForEach (listed, run->unavailable)
        if (cJSON_Compare(listed, absence, true))
            return true;
    return false;
}

/* A backend may have several drivers, and one that BASE lacked too is not the one that ran. */
const char *loss_of_driver(const struct record *ran, const struct results *base,
                           const struct results *new)
{
    if (has_device(new, ran, false))
        return NULL;
    for (size_t i = 0; i < new->run_count; i++) {
        const cJSON *absence;
        cJSON_ArrayForEach (absence, new->runs[i].unavailable) {
            const char *backend = json_text(absence, "backend");
            const char *reason = json_text(absence, "reason");
            const bool is_withheld = cJSON_IsTrue(cJSON_GetObjectItem(absence, "is_withheld"));
            if (backend && reason && strcmp(backend, ran->backend) == 0 && !is_withheld &&
                !lists(results_find_run(base, ran->run), absence))
                return reason;
        }
    }
    return NULL;
}

/* NAN if the run does not state it. */
static double method_number(const struct results *results, const struct record *record,
                            const char *name)
{
    return json_number(results_find_run(results, record->run)->method, name);
}

/* If the device measured anything, those times are the better evidence: a large input is
 * skipped on an estimate from a small one, which a busy machine can put far out. */
bool loss_shows_slowdown(const struct record *ran, const struct record *skipped,
                         const struct results *base, const struct results *new)
{
    const double budget_s = method_number(new, skipped, "budget_s");
    /* One more run verifies, and one counts events. */
    const double runs = fmax(method_number(new, skipped, "repeats"), SAMPLES_MIN) + 2;
    const double run_s =
        (double)ran->work / (workload_named(ran->workload)->unit_work * ran->rate.median);
    const double cost_s = fmax(ran->load_s, 0) + fmax(ran->compile_s, 0) + runs * run_s;
    return budget_s >= method_number(base, ran, "budget_s") &&
           cost_s < SMALL_BUDGET_SHARE * budget_s && !has_device(new, ran, true);
}
