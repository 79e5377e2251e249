/* Records grouped by their identity, so that one configuration can be followed from run to run. */
#pragma once

#include "harness/analysis/tracking/identity.h"

struct tracked_configuration {
    struct identity identity;      /* of the first record */
    const struct record **records; /* at least one, in the order read */
    size_t record_count;
};

/* Points into the results that it was made from. */
struct configurations {
    struct tracked_configuration *items; /* sorted by `configuration_order` */
    size_t count;
    const struct record **records;
};

/* `configurations` starts zeroed, and must be freed even after a failure. */
bool configurations_group(struct configurations *configurations, const struct results *results,
                          struct identity_rules rules, struct error *error);
void configurations_free(struct configurations *configurations);
