/* Browsers, to write programs for. */
#include <stdlib.h>

#include "backends/gpu/stand_in.h"
#include "backends/webgpu/browser.h"
#include "backends/webgpu/shader.h"
#include "support/json.h"
#include "support/memory.h"

static bool list_browsers(int driver, int *driver_count, struct device_list *list,
                          struct error *error)
{
    (void)driver, (void)driver_count, (void)error;
    for (; list->count < BROWSER_KINDS; list->count++)
        list->devices[list->count] = browser_describe(list->count);
    return true;
}

static void *open_browser(int driver, int device, const struct device_caps *caps,
                          struct error *error)
{
    (void)driver;
    static const struct adapter adapter = STAND_IN_ADAPTER(shader_compose, shader_dump_wgsl);
    struct compute *compute = allocate(1, sizeof *compute, error);
    if (!compute)
        return NULL;
    *compute = (struct compute){&adapter, .device = browser_describe(device)};
    return compute_start(compute, caps);
}

/* As `Program` in web/page/types.d.ts. */
static bool export_programs(void *device, cJSON *programs, struct error *error)
{
    const struct compute *compute = device;
    for (const struct compute_program *program = compute->programs; program;
         program = program->next) {
        char name[PROGRAM_NAME_SIZE];
        browser_name_program(&program->spec, name);
        if (json_member(programs, name))
            continue;
        char *wgsl = shader_translate(program, error);
        if (!wgsl)
            return false;
        cJSON *entry = cJSON_AddObjectToObject(programs, name);
        json_add_text(entry, "wgsl", wgsl);
        free(wgsl);
        cJSON *bindings = cJSON_AddArrayToObject(entry, "bindings");
        for (uint32_t i = 0; i < program->spec.buffer_count; i++)
            cJSON_AddItemToArray(bindings, cJSON_CreateNumber(shader_binding(program, i)));
    }
    return true;
}

const struct backend browser_stand_in = {"webgpu",
                                         FAMILY_GPU,
                                         .list_devices = list_browsers,
                                         .open = open_browser,
                                         .close = compute_close,
                                         .dump_programs = compute_dump_programs,
                                         .export_programs = export_programs};
