#include "harness/devices/tuning.h"
#include "tests/fuzz/fuzz.h"

static const struct backend backend = {.name = "made-up"};
static const struct device device = {.backend = &backend, .info.name = "Made-up GPU"};

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *path = file_of(bytes, size);
    struct tuning tuning;
    struct error error;
    if (!accepted(tuning_read(&tuning, path, &error), path, &error))
        return 0;

    struct settings settings = {0};
    const struct target target = {&device, workloads[0], .kernels = {{{.name = "portable"}}, 1}};
    const struct task task = {&(struct input){0}, .size = size};
    if (tuning_apply(&tuning, &target, &task, &settings))
        require(strcmp(settings.kernel, "portable") == 0);
    for (int tunable = 0; tunable < TUNABLE_COUNT; tunable++)
        require(settings.tunables[tunable] >= 0);
    tuning_free(&tuning);
    return 0;
}
