#include "harness/analysis/tracking/losses.h"

#include <math.h>
#include <string.h>

#include "harness/analysis/tracking/speed.h"
#include "harness/sweep/pace.h"
#include "support/json.h"

/* What needed less of the budget than this is not skipped by chance. */
static const double SMALL_BUDGET_SHARE = 0.1;

enum presence presence_of(const struct identity *like, const struct configurations *new)
{
    enum presence presence = PRESENCE_NONE;
    for (const struct tracked_configuration *item = new->items; item < new->items + new->count;
         item++) {
        if (identity_device_order(&item->identity, like) != 0 ||
            strcmp(item->identity.record->backend, like->record->backend) != 0)
            continue;
        for (size_t i = 0; i < item->record_count; i++)
            if (is_timed(item->records[i]))
                return PRESENCE_TIMED;
        presence = PRESENCE_UNTIMED;
    }
    return presence;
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
           cost_s < SMALL_BUDGET_SHARE * budget_s;
}
