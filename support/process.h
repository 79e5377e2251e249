/* A forked child and a socket to it. Both ends are the same program, so messages are structs. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "support/error.h"

enum {
    AWAITED_MAX = 16 /* children at once */
};

/* Zeroed, no child is running. */
struct process {
    pid_t pid;
    int socket;
    bool is_expected; /* to send a message */
    double timeout_s, waited_s, last_wait_s;
    bool timed_out; /* why the last receive failed */
};

/* Runs `body` in a child that is killed when this process ends. The caller must have one thread.
 * What the child prints goes to standard error. */
bool process_start(struct process *process, void (*body)(int socket, void *context), void *context,
                   struct error *error);

/* If the child dies, takes more than `timeout_s` (0: no limit) or we are interrupted, this stops
 * the child and says which. */
bool process_receive(struct process *process, void *message, size_t size, double timeout_s,
                     struct error *error);

/* The same in three steps, for several children at once. The second returns the index of one that
 * the third need not wait for. It may return -1 at any time, and does by `until_s`. */
void process_expect(struct process *process, double timeout_s);
int process_await_any(struct process *processes, size_t count, double until_s);
bool process_take(struct process *process, void *message, size_t size, struct error *error);

/* Closes the socket and gives the child `grace_s` to end before killing it. */
void process_stop(struct process *process, double grace_s);

/* Begins that without waiting: a child whose message is still expected is killed. */
void process_dismiss(const struct process *process);

/* Whole messages. Each is false when the other end is gone. */
bool socket_send(int socket, const void *message, size_t size);
bool socket_receive(int socket, void *message, size_t size);

/* `socket_receive` for a child that gets one request after another. `*last_wait_s` starts at 0. */
bool socket_next(int socket, void *message, size_t size, double *last_wait_s);
