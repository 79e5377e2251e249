/* A forked child and a socket to it. Both ends are the same program, so messages are structs. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

#include "support/error.h"

/* Zeroed, no child is running. */
struct process {
    pid_t pid;
    int socket;
    double last_wait_s;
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

/* Closes the socket and gives the child `grace_s` to end before killing it. */
void process_stop(struct process *process, double grace_s);

/* Whole messages. Each is false when the other end is gone. */
bool socket_send(int socket, const void *message, size_t size);
bool socket_receive(int socket, void *message, size_t size);

/* Call before a receive that would sleep. Waking a core can take longer than a tiny search, so if
 * the last wait was that brief, this stays awake as briefly for the message. Otherwise it returns
 * at once, and takes no core from a real search. */
void socket_linger(int socket, double last_wait_s);
