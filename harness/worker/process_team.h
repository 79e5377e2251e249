/* A target as a team (library/team.h) with a process for each device, so that a driver that crashes
 * or hangs costs only its own. A plain target is a team of one. */
#pragma once

#include "harness/devices/target.h"
#include "library/team.h"

/* For a healthy process to close its device. */
static const double CLOSING_S = 3;

/* What the pointers refer to must outlive the team. */
struct process_team_setup {
    const struct target *target;
    const struct input *input;
    struct device_caps caps;
    /* Then submitting first waits until the devices are ready. Otherwise the tasks must come in
     * order, and each at most once. */
    bool is_timed;
};

/* The caller must have one thread. */
struct process_team *process_team_open(const struct process_team_setup *setup, struct error *error);
void process_team_close(struct process_team *processes);

/* As a team's. A device has failed if an order takes it longer than `timeout_s` (0: no limit).
 * After a failure the team can only be closed. */
bool process_team_start(struct process_team *processes, double timeout_s, struct error *error);
bool process_team_submit(struct process_team *processes, const struct task *task,
                         const struct settings *settings, double timeout_s, struct error *error);

/* The result always has settings. Of several devices they are the submitted ones, with a fallback
 * that says who has left. */
bool process_team_collect(struct process_team *processes, struct team_result *result,
                          struct error *error);

/* Lets the devices start to close, which takes a driver a while. The last result stays valid, and
 * the team can only be closed. */
void process_team_dismiss(struct process_team *processes);

/* After a failure, whose error is the first device's. False for NULL. */
bool process_team_has_timed_out(const struct process_team *processes);
