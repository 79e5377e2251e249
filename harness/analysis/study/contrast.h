/* One choice against another on the tasks that both measured, and a device's APIs against its
 * vendor's own. */
#pragma once

#include "harness/analysis/study/totals.h"

struct contrast {
    struct total own, other; /* over the same tasks, of which there may be none */
    double ratio;            /* of the own rate to the other's, or NAN */
    bool is_tie;             /* their intervals overlap */
};

struct contrast choice_contrast(const struct choice *own, const struct choice *other,
                                const struct dataset *dataset);

/* Whether some task was measured at two values of the tunable with one kernel. Values that differ
 * only from task to task or from kernel to kernel are a solver's own choice. */
bool choice_is_swept(const struct choice *choice, enum tunable tunable,
                     const struct dataset *dataset);

/* Whether it measured anything through a GPU API. */
bool series_is_api(const struct series *series);

/* The first that measured anything through the vendor's own API, or NULL. */
const struct series *platform_native(const struct platform *platform);
