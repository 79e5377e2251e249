#include "workloads/workload.h"

extern const struct workload smith_waterman_workload;

const struct workload *const workloads[] = {&smith_waterman_workload, NULL};
