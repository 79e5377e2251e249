/* A registry of backends that misbehave on purpose. Linked in place of the real registries, it
 * makes swbench-faulty, with which the tests put real worker processes through real failures. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "kernels/smith_waterman/solvers.h"
#include "support/basics.h"
#include "support/memory.h"
#include "tests/mocks/nvml.h"
#include "workloads/smith_waterman/reference.h"

/* The fault is chosen by the work-group size; every other size works. */
enum fault {
    FAULT_CRASH = 101,
    FAULT_HANG,
    FAULT_LOST_DEVICE,
    FAULT_WRONG_SCORES,
    FAULT_ONE_WRONG_SCORE, /* the subject number is in the environment: WRONG_SUBJECT */
    FAULT_WRONG_LATER,
    FAULT_NO_SCORES,
    FAULT_EXIT,
    FAULT_TOO_LARGE,
    FAULT_CRASH_IN_PROBE,
    FAULT_SLOW_PROBE,
    FAULT_CRASH_AFTER_PROBE,
    FAULT_SLOW,
};

/* What the made-up "hilly" device runs fastest at. */
static const int BEST_WORK_GROUP = 128, BEST_LANES = 4;

struct fake {
    const struct sequence_set *database;
    const struct scoring *scoring;
    struct settings settings;
    bool is_hilly, is_twin, has_probed;
    int searches;
    struct fake *device;
    size_t subjects_held; /* by a device, which has room for DEVICE_SUBJECTS */
};

static struct device_info *add_device(struct device_list *list, const char *name, const char *uuid)
{
    struct device_info *device = &list->devices[list->count++];
    const char *driver = getenv("FAKE_DRIVER");
    *device = (struct device_info){.vendor = "Imaginary", .type = "gpu"};
    SET_TEXT(device->name, "%s", name);
    SET_TEXT(device->uuid, "%s", uuid);
    SET_TEXT(device->driver, "%s", driver ? driver : "1.0");

    return device;
}

static bool list_faulty(int driver, int *driver_count, struct device_list *list,
                        struct error *error)
{
    (void)driver, (void)error;
    *driver_count = 1;
    struct device_info *device = add_device(list, "Imaginary GPU", "aa11");
    if (getenv("MOCK_NVML")) {
        SET_TEXT(device->vendor, "Imaginary NVIDIA");
        SET_TEXT(device->uuid, MOCK_GPU_UUID);
    }
    if (getenv("HUGE_GPU"))
        device->resident_lanes = 1 << 30;
    if (getenv("TWIN_GPU"))
        add_device(list, "Imaginary GPU", "bb22");
    return true;
}

/* One driver aborts, one has no device, and two list the same GPU. */
static bool list_aborting(int driver, int *driver_count, struct device_list *list,
                          struct error *error)
{
    (void)error;
    *driver_count = 4;
    if (driver == 0)
        abort();
    if (driver >= 2)
        add_device(list, "Imaginary GPU", "aa11");
    return true;
}

static bool list_hilly(int driver, int *driver_count, struct device_list *list, struct error *error)
{
    (void)driver, (void)driver_count, (void)error;
    add_device(list, "Imaginary Hills", "bb22");
    return true;
}

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    *kernels =
        (struct kernel_list){{{"portable", .choices[TUNABLE_WORK_GROUP] = {32, 64, 128, 256}}}, 1};
    if (strcmp(device->name, "Imaginary Hills") != 0)
        return;
    const int lanes[] = {2, 4, 8, 16};
    memcpy(kernels->items[0].choices[TUNABLE_LANES], lanes, sizeof lanes);
    kernel_add(kernels, "cheating", "");
    SET_TEXT(kernel_add(kernels, "absent", "")->unavailable, "it needs a feature");
}

static void *open_fake(int driver, int device, const struct device_caps *caps, struct error *error)
{
    (void)driver, (void)caps;
    puts("a driver's chatter");
    struct fake *fake = allocate(1, sizeof *fake, error);
    if (fake)
        fake->is_twin = device == 1;
    return fake;
}

static void *open_hilly(int driver, int device, const struct device_caps *caps, struct error *error)
{
    struct fake *fake = open_fake(driver, device, caps, error);
    if (fake)
        fake->is_hilly = true;
    return fake;
}

static void *open_dead(int driver, int device, const struct device_caps *caps, struct error *error)
{
    (void)driver, (void)device, (void)caps, (void)error;
    puts("opening the dead device");
    fflush(stdout);
    abort();
}

static void *load(void *opened, const struct input *input, struct error *error)
{
    struct fake *device = opened;
    const char *room = getenv("DEVICE_SUBJECTS");
    if (room && device->subjects_held + input->answer_words > strtoul(room, NULL, 10)) {
        error_set(error, ERROR_UNSUPPORTED, "the device is full");
        return NULL;
    }
    struct fake *fake = allocate(1, sizeof *fake, error);
    if (!fake)
        return NULL;
    device->subjects_held += input->answer_words;
    *fake = *device;
    const struct search *search = input->data;
    fake->device = device;
    fake->database = &search->database;
    fake->scoring = &search->scoring;
    return fake;
}

static void unload(void *state)
{
    struct fake *fake = state;
    fake->device->subjects_held -= fake->database->count;
    free(fake);
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    (void)task;
    struct fake *fake = state;
    int *tunables = settings->tunables;
    if (tunables[TUNABLE_WORK_GROUP] == FAULT_TOO_LARGE)
        return fail_unsupported(error, "the limit is 100");
    if (!tunables[TUNABLE_WORK_GROUP])
        tunables[TUNABLE_WORK_GROUP] = 32;
    if (fake->is_hilly && !tunables[TUNABLE_LANES])
        tunables[TUNABLE_LANES] = 16;
    fake->settings = *settings;
    return true;
}

static bool score(const struct fake *fake, struct sequence query, int32_t *scores,
                  struct error *error)
{
    struct reference_row *rows = allocate(query.length, sizeof *rows, error);
    if (!rows)
        return false;
    for (size_t i = 0; i < fake->database->count; i++)
        scores[i] = reference_score(fake->scoring, query, sequence_at(fake->database, i), rows);
    free(rows);
    return true;
}

static int octaves_between(int a, int b)
{
    return abs(__builtin_clz((unsigned)a) - __builtin_clz((unsigned)b));
}

static void climb(const struct settings *settings)
{
    const int distance = octaves_between(settings->tunables[TUNABLE_WORK_GROUP], BEST_WORK_GROUP) +
                         octaves_between(settings->tunables[TUNABLE_LANES], BEST_LANES);
    usleep(distance ? 10000 + 4000 * (unsigned)distance : 200);
}

static void spoil(struct fake *fake, int fault, int32_t *scores)
{
    const char *subject = getenv("WRONG_SUBJECT");
    if (fault == FAULT_WRONG_SCORES)
        for (size_t i = 0; i < fake->database->count; i++)
            scores[i]++;
    if (fault == FAULT_ONE_WRONG_SCORE && subject)
        scores[strtol(subject, NULL, 10) - 1]--;
    if (fault == FAULT_WRONG_LATER && ++fake->searches > 2)
        scores[0]++;
}

/* TWIN_GPU's value, if it is a fault's, is the second device's. */
static int fault_of(const struct fake *fake)
{
    const char *twin = getenv("TWIN_GPU");
    return twin && fake->is_twin && strtol(twin, NULL, 10) >= FAULT_CRASH
               ? (int)strtol(twin, NULL, 10)
               : fake->settings.tunables[TUNABLE_WORK_GROUP];
}

static bool has_length_of(const char *variable, struct sequence query)
{
    const char *length = getenv(variable);
    return length && strtoul(length, NULL, 10) == query.length;
}

static bool search(void *state, struct sequence query, int32_t *scores, struct run_report *report,
                   struct error *error)
{
    struct fake *fake = state;
    const bool cheats = strcmp(fake->settings.kernel, "cheating") == 0;
    const int fault = cheats ? FAULT_WRONG_SCORES : fault_of(fake);

    if (getenv("LOG_SEARCHES"))
        fprintf(stderr, "searching with %d\n", fake->settings.tunables[TUNABLE_WORK_GROUP]);
    if (fault == FAULT_CRASH || (fault == FAULT_CRASH_AFTER_PROBE && fake->has_probed))
        abort();
    if (fault == FAULT_EXIT)
        _exit(0);
    if (fault == FAULT_HANG || has_length_of("HANG_AT_LENGTH", query)) {
        fprintf(stderr, "hanging in process %d\n", (int)getpid());
        for (;;)
            pause();
    }
    if (fault == FAULT_LOST_DEVICE)
        return fail(error, "the device was lost");
    if (fault == FAULT_NO_SCORES)
        return true;

    const double start_s = now_s();
    if (getenv("SLOW_SEARCHES"))
        usleep((fault == FAULT_SLOW ? 50000 : 1000) * (unsigned)fake->database->count);
    if (!score(fake, query, scores, error))
        return false;
    report->kernel_s = now_s() - start_s;
    report->underfilled = fake->database->count == 1;
    spoil(fake, has_length_of("WRONG_AT_LENGTH", query) ? FAULT_WRONG_SCORES : fault, scores);
    if (fake->is_hilly && !cheats)
        climb(&fake->settings);
    return true;
}

static bool measure_ceiling(void *state, double *gcups, struct error *error)
{
    (void)error;
    struct fake *fake = state;
    fake->has_probed = true;
    if (fake->settings.tunables[TUNABLE_WORK_GROUP] == FAULT_CRASH_IN_PROBE)
        abort();
    *gcups = fake->settings.tunables[TUNABLE_WORK_GROUP] == FAULT_SLOW_PROBE ? 1e-9 : 50;
    return true;
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    return search_strands(search, state, task, answer, report, error);
}

static const struct solver fake_solver = {.workload = "smith-waterman",
                                          .family = "fake",
                                          .list_kernels = list_kernels,
                                          .load = load,
                                          .configure = configure,
                                          .run = run,
                                          .measure_ceiling = measure_ceiling,
                                          .close = unload};

const struct solver *const *const solver_lists[] = {
    (const struct solver *const[]){&fake_solver, &search_scalar_solver, NULL}, NULL};

#define FAKE(label, lister, opener)                                                                \
    (&(const struct backend){label, "fake", .list_devices = (lister), .open = (opener),            \
                             .close = free})

extern const struct backend scalar_backend;

const struct backend *const backends[] = {
    FAKE("faulty", list_faulty, open_fake),
    FAKE("aborting", list_aborting, open_fake),
    FAKE("dead", list_faulty, open_dead),
    FAKE("hilly", list_hilly, open_hilly),
    &(const struct backend){.name = "unbuilt", .missing = "this build lacks it"},
    &scalar_backend,
    NULL,
};
