/* A team whose devices are opened in this very process, chosen by their backends' names. */
#pragma once

#include "workloads/workload.h"

struct crew;

/* `devices` and `threads` are as for `swbench_use_devices`. The input must outlive the crew. */
struct crew *crew_open(const struct input *input, const char *devices, int threads,
                       struct error *error);
void crew_close(struct crew *crew);

/* Once it returns, the task's data may change. After a failure the crew can only be closed. */
bool crew_solve(struct crew *crew, const struct task *task, void *answer, struct error *error);
