#include "kernels/threads.h"

#include <omp.h>
#include <string.h>

#include "backends/cpu/host.h"

void threads_offer(struct kernel_info *kernel, const struct device_info *device)
{
    int *choices = kernel->choices[TUNABLE_THREADS], count = 0;
    for (int n = 1; n < device->compute_units && count < CHOICES_MAX - 1; n *= 2)
        choices[count++] = n;
    choices[count] = device->compute_units;
}

static int threads_started(int wanted)
{
    int started = 0;
    omp_set_dynamic(false);
#pragma omp parallel num_threads(wanted) reduction(+ : started)
    started++;
    return started;
}

bool threads_choose(struct settings *settings, struct error *error)
{
    int threads = settings->tunables[TUNABLE_THREADS];
    if (threads == 0)
        threads = host_threads();
    if (threads < 1 || threads > THREADS_MAX)
        return fail_unsupported(error, "%d threads: the limit is %d", threads, THREADS_MAX);
    const int started = threads_started(threads);
    if (started != threads)
        return fail_unsupported(error, "%d threads: OpenMP allows only %d (OMP_THREAD_LIMIT)",
                                threads, started);
    memset(settings->tunables, 0, sizeof settings->tunables);
    settings->tunables[TUNABLE_THREADS] = threads;
    return true;
}
