#include "harness/devices/scout.h"

#include <poll.h>

#include "support/memory.h"

/* Most bad input is refused sooner than this, and then no driver is started for nothing. */
static const int HESITATION_MS = 30;
/* A listing that is killed leaves its temporary files behind. */
static const double RECALL_S = 2;

/* The inventory's arrays follow it. */
struct findings {
    bool ok;
    struct error error;
    size_t device_count, absence_count;
};

static void discover(int socket, void *names)
{
    char go;
    if (poll(&(struct pollfd){.fd = socket, .events = POLLIN}, 1, HESITATION_MS) > 0 &&
        !socket_receive(socket, &go, sizeof go))
        return;
    struct inventory inventory;
    struct findings findings = {0};
    findings.ok = inventory_discover(&inventory, names, DISCOVER_TO_RUN, DISCOVERY_TIMEOUT_S,
                                     &findings.error);
    findings.device_count = inventory.device_count;
    findings.absence_count = inventory.absence_count;
    socket_send(socket, &findings, sizeof findings);
    socket_send(socket, inventory.devices, inventory.device_count * sizeof *inventory.devices);
    socket_send(socket, inventory.absences, inventory.absence_count * sizeof *inventory.absences);
    inventory_free(&inventory);
    socket_receive(socket, &go, sizeof go); /* to close with it unread would reset the socket */
}

bool scout_send(struct process *scout, const struct text_list *names, struct error *error)
{
    return process_start(scout, discover, (void *)names, error);
}

static bool receive_array(struct process *scout, void *array, size_t *capacity, size_t count,
                          size_t size, struct error *error)
{
    return count == 0 || (reserve(array, capacity, count, size, error) &&
                          process_receive(scout, *(void **)array, count * size, 0, error));
}

bool scout_receive(struct process *scout, struct inventory *inventory, struct error *error)
{
    struct findings findings;
    socket_send(scout->socket, "", 1);
    if (!process_receive(scout, &findings, sizeof findings, 0, error))
        return false;
    if (!findings.ok) {
        *error = findings.error;
        return false;
    }
    inventory->device_count = findings.device_count;
    inventory->absence_count = findings.absence_count;
    return receive_array(scout, &inventory->devices, &inventory->device_capacity,
                         findings.device_count, sizeof *inventory->devices, error) &&
           receive_array(scout, &inventory->absences, &inventory->absence_capacity,
                         findings.absence_count, sizeof *inventory->absences, error);
}

void scout_recall(struct process *scout)
{
    process_stop(scout, RECALL_S);
}
