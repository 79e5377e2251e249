#include "tests/mocks/cpu.h"

#include <dlfcn.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <papi.h>
#include <perfmon/pfmlib.h>
#include <stdarg.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))

struct mock_cpu mock_cpu;

int PAPI_add_event(int EventSet, int Event)
{
    if (mock_cpu.counter_count && PAPI_num_events(EventSet) >= mock_cpu.counter_count)
        return PAPI_ECNFLCT;
    const int status = REAL(PAPI_add_event)(EventSet, Event);
    mock_cpu.events_added += status == PAPI_OK;
    return status;
}

/* PAPI needs libpfm to know exactly one kind of core. Here that is Linux's generic events. */
pfm_err_t pfm_get_pmu_info(pfm_pmu_t pmu, pfm_pmu_info_t *output)
{
    const pfm_err_t status = REAL(pfm_get_pmu_info)(pmu, output);
    if (status == PFM_SUCCESS && output->type == PFM_PMU_TYPE_CORE)
        output->is_present = false;
    if (status == PFM_SUCCESS && pmu == PFM_PMU_PERF_EVENT)
        output->type = PFM_PMU_TYPE_CORE;
    return status;
}

long syscall(long __sysno, ...)
{
    va_list list;
    va_start(list, __sysno);
    void *first = va_arg(list, void *);
    long rest[5];
    for (int i = 0; i < 5; i++)
        rest[i] = va_arg(list, long);
    va_end(list);

    struct perf_event_attr *event = first;
    if (__sysno == SYS_perf_event_open && event->type != PERF_TYPE_SOFTWARE) {
        if (!mock_cpu.has_counters) {
            errno = ENOENT;
            return -1;
        }
        const int kind = (int)(event->config >> 32);
        if (mock_cpu.cpus)
            rest[1] = mock_cpu.cpus[kind ? kind - HYBRID_FIRST_KIND : 0];
        event->type = PERF_TYPE_SOFTWARE;
        event->config = PERF_COUNT_SW_PAGE_FAULTS;
    }
    return REAL(syscall)(__sysno, first, rest[0], rest[1], rest[2], rest[3], rest[4]);
}
