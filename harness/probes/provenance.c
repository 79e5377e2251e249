#include "harness/probes/provenance.h"

#include <inttypes.h>
#include <math.h>
#include <omp.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "harness/probes/kernel_files.h"
#include "support/basics.h"
#include "support/hash.h"
#include "support/memory.h"
#include "support/message.h"
#include "support/version.h"

enum {
    TEXT_SIZE = 256
};

#ifdef __clang__
static const char compiler[] = "clang " __clang_version__;
#else
static const char compiler[] = "gcc " __VERSION__;
#endif

static bool add_text(cJSON *object, const char *name, const char *text)
{
    return text && *text ? cJSON_AddStringToObject(object, name, text)
                         : cJSON_AddNullToObject(object, name);
}

static bool add_number(cJSON *object, const char *name, double value)
{
    return value >= 0 ? cJSON_AddNumberToObject(object, name, value)
                      : cJSON_AddNullToObject(object, name);
}

static cJSON *finish(cJSON *object, bool is_complete, struct error *error)
{
    if (is_complete)
        return object;
    cJSON_Delete(object);
    error_set(error, ERROR_FAILED, "out of memory");
    return NULL;
}

/* Arm's processors have no name in Linux, only the numbers of their maker and design. */
static void describe_cpu(char cpu[TEXT_SIZE], const struct utsname *system)
{
    char maker[32], part[32];
    if (kernel_file_line("/proc/cpuinfo", "model name\t: ", cpu, TEXT_SIZE))
        return;
    snprintf(cpu, TEXT_SIZE, "%s", system->machine);
    if (kernel_file_line("/proc/cpuinfo", "CPU implementer\t: ", maker, sizeof maker) &&
        kernel_file_line("/proc/cpuinfo", "CPU part\t: ", part, sizeof part))
        message_append(cpu, TEXT_SIZE, " ", "implementer %s part %s", maker, part);
}

/* A hypervisor may give CPUs of several generations one name, such as "AMD EPYC". */
static void describe_design(char design[TEXT_SIZE])
{
    char family[32], model[32];
    *design = '\0';
    if (kernel_file_line("/proc/cpuinfo", "cpu family\t: ", family, sizeof family) &&
        kernel_file_line("/proc/cpuinfo", "model\t\t: ", model, sizeof model))
        snprintf(design, TEXT_SIZE, "family %s model %s", family, model);
}

const char *const instruction_sets[] = {"avx512bw", "avx2", "sse2", "neon", NULL};

static const char *widest_instruction_set(void)
{
#if defined(__x86_64__)
    if (__builtin_cpu_supports("avx512bw"))
        return "avx512bw";
    return __builtin_cpu_supports("avx2") ? "avx2" : "sse2";
#elif defined(__aarch64__)
    return "neon";
#else
    return NULL;
#endif
}

static void describe_os(char os[TEXT_SIZE], const struct utsname *system)
{
    kernel_file_line("/etc/os-release", "PRETTY_NAME=\"", os, TEXT_SIZE);
    os[strcspn(os, "\"")] = '\0';
    message_append(os, TEXT_SIZE, ", ", "%s %s %s", system->sysname, system->release,
                   system->machine);
}

/* Hashed, because result files are published and /etc/machine-id is meant to stay private. Nodes
 * and containers that boot from one image share that file, so their names count too. */
static void identify_machine(char id[TEXT_SIZE], const char *name, const char *cpu)
{
    char identity[3 * TEXT_SIZE];
    kernel_file_line("/etc/machine-id", "", identity, sizeof identity);
    message_append(identity, sizeof identity, "\n", "%s\n%s", name, cpu);
    snprintf(id, TEXT_SIZE, "%016" PRIx64, hash_at_once(identity, strlen(identity), 0));
}

cJSON *provenance_host(struct error *error)
{
    struct utsname system = {0};
    char cpu[TEXT_SIZE], design[TEXT_SIZE], os[TEXT_SIZE];
    char machine_id[TEXT_SIZE], governor[TEXT_SIZE];
    uname(&system);
    describe_cpu(cpu, &system);
    describe_design(design);
    describe_os(os, &system);
    identify_machine(machine_id, system.nodename, cpu);
    kernel_file_line("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", "", governor,
                     sizeof governor);
    const double memory_bytes = (double)physical_memory_bytes();
    /* Those that the process was given. Under OMP_PROC_BIND, this thread's mask holds only one. */
    const int cores = omp_get_num_procs();

    cJSON *host = cJSON_CreateObject();
    const bool is_complete =
        add_text(host, "name", system.nodename) && add_text(host, "machine_id", machine_id) &&
        add_text(host, "cpu", cpu) && add_text(host, "cpu_design", design) &&
        add_text(host, "isa", widest_instruction_set()) && add_number(host, "cores", cores) &&
        add_number(host, "memory_bytes", memory_bytes) && add_text(host, "os", os) &&
        add_text(host, "governor", governor) &&
        add_number(host, "load", kernel_file_number("/proc/loadavg"));
    return finish(host, is_complete, error);
}

cJSON *provenance_build(struct error *error)
{
    cJSON *build = cJSON_CreateObject();
    const bool is_complete =
        add_text(build, "version", version.number) && add_text(build, "commit", version.commit) &&
        add_text(build, "compiler", compiler) && add_text(build, "flags", version.flags);
    return finish(build, is_complete, error);
}
