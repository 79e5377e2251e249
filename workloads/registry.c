#include "workloads/workload.h"

extern const struct workload smith_waterman_workload;
extern const struct workload bfs_workload;
extern const struct workload clean_workload;
extern const struct workload md_workload;

const struct workload *const workloads[] = {&smith_waterman_workload, &bfs_workload,
                                            &clean_workload, &md_workload, NULL};
