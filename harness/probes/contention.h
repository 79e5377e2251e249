/* Two signs that other work, and not the code, made a run on the CPU slow. Each takes some tens
 * of microseconds: keep them out of a timed region. */
#pragma once

/* How long this process's threads have been ready to run but kept waiting for a core, in all. NAN
 * if the kernel does not say. */
double contention_waited_s(void);

/* How long a fixed loop takes on this core now. It shows what the kernel cannot see: a lower
 * clock, or another virtual machine on the core's other hardware thread. */
double contention_probe_s(void);
