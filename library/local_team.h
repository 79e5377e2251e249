/* A team whose devices are opened in this very process, chosen by their backends' names. */
#pragma once

#include "workloads/workload.h"

struct local_team;

/* `devices` and `threads` are as for `swbench_use_devices`. The input must outlive the team. */
struct local_team *local_team_open(const struct input *input, const char *devices, int threads,
                                   struct error *error);
void local_team_close(struct local_team *local);

/* Returns the answer, which is valid until the next call; the task's data may then change. After a
 * failure the team can only be closed. */
const void *local_team_solve(struct local_team *local, const struct task *task,
                             struct error *error);
