#include "harness/present/text/wrong.h"

#include "harness/measure/reproducer.h"
#include "harness/results/identity.h"
#include "support/terminal.h"

static void print_target(const struct plan *plan, const struct results *results,
                         const struct target *target)
{
    const struct record *smallest = NULL;
    size_t wrong = 0, answered = 0;
    for (const struct record *record = results->records;
         record < results->records + results->record_count; record++) {
        if (plan->configurations[record->position - 1].target != target)
            continue;
        wrong += record->status == STATUS_WRONG;
        answered += record->status == STATUS_WRONG || record->status == STATUS_OK;
        if (record->status == STATUS_WRONG && (!smallest || record->work < smallest->work))
            smallest = record;
    }
    if (!smallest)
        return;
    const struct task *task = plan->configurations[smallest->position - 1].task;
    const struct settings settings = settings_used(smallest);
    print_line(stderr,
               "%s on %s was wrong in %zu of %zu configurations. The smallest is %s (%s): %s",
               smallest->backend, device_title(smallest).text, wrong, answered,
               task_phrase(task).text, settings_describe(&settings).text, smallest->reason);
    reproducer_print(plan->inputs.agenda, plan->inputs.selection, target, task, &settings);
}

void wrong_answers_print(const struct plan *plan, const struct results *results)
{
    for (size_t i = 0; i < plan->inputs.targets->count; i++)
        print_target(plan, results, &plan->inputs.targets->items[i]);
}
