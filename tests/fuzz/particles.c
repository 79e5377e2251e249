#include <math.h>

#include "tests/fuzz/fuzz.h"
#include "workloads/md/system_file.h"

static void check_system(const struct system *system)
{
    require(system->count >= PARTICLES_MIN && system->frames > 0);
    for (uint32_t i = 0; i < system->count; i++) {
        require(i == 0 || system_id(system, i - 1) < system_id(system, i));
        for (int axis = 0; axis < 3; axis++) {
            require(system->box[axis] > 0 && isfinite(system->box[axis]));
            require(system->places[i][axis] >= 0 && system->places[i][axis] <= 1);
            require(!system->velocities || isfinite(system->velocities[i][axis]));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *path = file_of(bytes, size);
    struct system system = {0};
    struct error error;
    if (accepted(system_read(&system, path, &error), path, &error))
        check_system(&system);
    system_free(&system);
    return 0;
}
