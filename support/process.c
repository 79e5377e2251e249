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
static const double POLL_S = 0.5; /* under a second */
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

/* Call before a wait that would sleep. Waking a core can take longer than a tiny search, so if the
 * last wait was that brief, this stays awake as briefly. Otherwise it returns at once, and takes no
 * core from a real search. Returns whether a message has come. */
static bool linger(struct pollfd *sockets, size_t count, double last_wait_s)
{
    const double deadline_s = last_wait_s > LINGER_S ? 0 : now_s() + LINGER_S;
    for (; now_s() < deadline_s; sched_yield())
        if (poll(sockets, count, 0) > 0)
            return true;
    return false;
}

bool socket_next(int socket, void *message, size_t size, double *last_wait_s)
{
    const double start_s = now_s();
    linger(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, *last_wait_s);
    const bool received = socket_receive(socket, message, size);
    *last_wait_s = now_s() - start_s;
    return received;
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
    process->is_expected = false;
    return wait_status;
}

void process_stop(struct process *process, double grace_s)
{
    if (process->pid)
        end_child(process, grace_s);
}

void process_dismiss(const struct process *process)
{
    if (process->is_expected)
        kill(process->pid, SIGKILL);
    else if (process->pid)
        shutdown(process->socket, SHUT_RDWR);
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

void process_expect(struct process *process, double timeout_s)
{
    process->is_expected = true;
    process->timeout_s = timeout_s > 0 ? timeout_s : INFINITY;
    process->waited_s = 0;
}

/* Counts no wait for more than was meant, so that the time for which a job was suspended does not
 * make a timeout. */
int process_await_any(struct process *processes, size_t count, double until_s)
{
    struct pollfd sockets[AWAITED_MAX];
    const double start_s = now_s();
    double wait_s = fmin(until_s - start_s, POLL_S), last_wait_s = INFINITY;
    for (size_t i = 0; i < count; i++) {
        const struct process *process = &processes[i];
        sockets[i] = (struct pollfd){process->is_expected ? process->socket : -1, .events = POLLIN};
        if (process->is_expected) {
            wait_s = fmin(wait_s, process->timeout_s - process->waited_s);
            last_wait_s = fmin(last_wait_s, process->last_wait_s);
        }
    }
    wait_s = interrupt_pending() ? 0 : fmax(wait_s, 0);
    if (!linger(sockets, count, last_wait_s))
        ppoll(sockets, count, &(struct timespec){.tv_nsec = (long)(1e9 * wait_s)}, NULL);

    const double waited_s = fmin(now_s() - start_s, wait_s);
    int found = -1;
    for (size_t i = 0; i < count; i++) {
        struct process *process = &processes[i];
        if (!process->is_expected)
            continue;
        process->waited_s += waited_s;
        process->timed_out = !sockets[i].revents && process->waited_s >= process->timeout_s;
        if (sockets[i].revents || process->timed_out || interrupt_pending())
            found = (int)i;
    }
    return found;
}

bool process_take(struct process *process, void *message, size_t size, struct error *error)
{
    process->is_expected = false;
    process->last_wait_s = process->waited_s;
    const bool is_interrupted = !interrupt_check(error);
    if (!is_interrupted && !process->timed_out)
        return socket_receive(process->socket, message, size) || explain_death(process, error);
    process_stop(process, 0);
    if (!is_interrupted)
        error_set(error, ERROR_FAILED, "no answer within the timeout of %g s", process->timeout_s);
    return false;
}

bool process_receive(struct process *process, void *message, size_t size, double timeout_s,
                     struct error *error)
{
    process_expect(process, timeout_s);
    while (process_await_any(process, 1, INFINITY) < 0)
        continue;
    return process_take(process, message, size, error);
}
