/* Discovery in the background. Drivers take as long to start as a large input takes to read. */
#pragma once

#include "harness/devices/discovery.h"
#include "support/process.h"

/* Starts `inventory_discover` of these backends in a process of its own. */
bool scout_send(struct process *scout, const struct text_list *names, struct error *error);

/* Waits for what it gives. The inventory starts zeroed, and is to be freed even after a failure. */
bool scout_receive(struct process *scout, struct inventory *inventory, struct error *error);

/* Ends it, whether or not it has been received. */
void scout_recall(struct process *scout);
