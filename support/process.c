#include "support/process.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/basics.h"
#include "support/interrupt.h"

/* A process stuck inside a kernel driver may never die; we go on without it. */
static const double REAP_S = 5;
static const double POLL_S = 0.5;
static const double LINGER_S = 100e-6;

bool socket_send(int socket, const void *message, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t sent = send(socket, (const char *)message + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += (size_t)MAX(sent, 0);
    }
    return true;
}

bool socket_receive(int socket, void *message, size_t size)
{
    for (size_t done = 0; done < size;) {
        const ssize_t received = recv(socket, (char *)message + done, size - done, 0);
        if (received == 0 || (received < 0 && errno != EINTR))
            return false;
        done += (size_t)MAX(received, 0);
    }
    return true;
}

void socket_linger(int socket, double last_wait_s)
{
    if (last_wait_s > LINGER_S)
        return;
    struct pollfd message = {.fd = socket, .events = POLLIN};
    const double deadline_s = now_s() + LINGER_S;
    while (poll(&message, 1, 0) == 0 && now_s() < deadline_s)
        sched_yield();
}

/* Terminals and job schedulers signal every process. Only the parent may act on that, or an
 * interrupted worker would be recorded as a crashed one. */
static bool become_child(pid_t parent)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    return getppid() == parent;
}

bool process_start(struct process *process, void (*body)(int socket, void *context), void *context,
                   struct error *error)
{
    int sockets[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, sockets) != 0)
        return fail(error, "cannot make a socket for a worker: %s", strerror(errno));

    fflush(NULL); /* or the child would hold a copy of what is buffered */
    const pid_t parent = getpid(), child = fork();
    if (child == 0) {
        close(sockets[0]);
        if (become_child(parent))
            body(sockets[1], context);
        fflush(stdout);
        _exit(0);
    }
    if (child < 0) {
        error_set(error, ERROR_FAILED, "cannot start a worker: %s", strerror(errno));
        close(sockets[0]);
    }
    close(sockets[1]);
    *process = (struct process){.pid = MAX(child, 0), .socket = sockets[0]};
    return child > 0;
}

static bool reap(pid_t pid, double patience_s, int *wait_status)
{
    const double deadline = now_s() + patience_s;
    while (waitpid(pid, wait_status, WNOHANG) == 0) {
        if (now_s() >= deadline)
            return false;
        usleep(500);
    }
    return true;
}

/* Returns the child's wait status. */
static int end_child(struct process *process, double grace_s)
{
    int wait_status = 0;
    shutdown(process->socket, SHUT_RDWR); /* later children hold copies of it */
    close(process->socket);
    if (!reap(process->pid, grace_s, &wait_status)) {
        kill(process->pid, SIGKILL);
        reap(process->pid, REAP_S, &wait_status);
    }
    process->pid = 0;
    return wait_status;
}

void process_stop(struct process *process, double grace_s)
{
    if (process->pid)
        end_child(process, grace_s);
}

static bool explain_death(struct process *process, struct error *error)
{
    const int wait_status = end_child(process, REAP_S);
    if (!WIFSIGNALED(wait_status))
        return fail(error, "the worker exited with status %d", WEXITSTATUS(wait_status));
    const int number = WTERMSIG(wait_status);
    return fail(error, "the worker died of signal %d (%s)%s", number, strsignal(number),
                number == SIGKILL ? ", perhaps for lack of memory" : "");
}

/* Waits in slices and counts no slice for more than its length, so that the time for which a job
 * was suspended does not make a timeout. */
static bool await(struct process *process, double timeout_s, struct error *error)
{
    struct pollfd reply = {.fd = process->socket, .events = POLLIN};
    double left_s = timeout_s > 0 ? timeout_s : INFINITY;
    while (left_s > 0) {
        if (!interrupt_check(error))
            return false;
        if (poll(&reply, 1, (int)ceil(1e3 * MIN(left_s, POLL_S))) > 0)
            return true;
        left_s -= POLL_S;
    }
    process->timed_out = true;
    return fail(error, "no answer within the timeout of %g s", timeout_s);
}

bool process_receive(struct process *process, void *message, size_t size, double timeout_s,
                     struct error *error)
{
    const double start_s = now_s();
    socket_linger(process->socket, process->last_wait_s);
    if (!await(process, timeout_s, error)) {
        process_stop(process, 0);
        return false;
    }
    process->last_wait_s = now_s() - start_s;
    return socket_receive(process->socket, message, size) || explain_death(process, error);
}
