/* An FPGA design under Verilator, on the CPU. What it opens is a `struct circuit`. */
#include "backends/backend.h"

#if WITH_VERILATOR

#include "backends/fpga/circuit.h"
#include "support/basics.h"
#include "support/dynamic.h"

static const struct circuit_plugin *load_plugin(struct error *error)
{
    return dynamic_load_plugin("the FPGA's simulator", "libswbench-fpga.so", "swbench_circuit",
                               error)
               ? DYNAMIC(swbench_circuit)()
               : NULL;
}

static bool list_devices(int driver, int *driver_count, struct device_list *list,
                         struct error *error)
{
    (void)driver, (void)driver_count;
    const struct circuit_plugin *plugin = load_plugin(error);
    if (!plugin)
        return false;
    struct device_info *device = &list->devices[list->count++];
    SET_TEXT(device->name, "Simulation of an FPGA");
    SET_TEXT(device->type, "cpu");
    SET_TEXT(device->driver, "%s, %s", plugin->simulator, plugin->design);
    return true;
}

static void *open_circuit(int driver, int device, const struct device_caps *caps,
                          struct error *error)
{
    (void)driver, (void)device, (void)caps;
    const struct circuit_plugin *plugin = load_plugin(error);
    return plugin ? plugin->open() : NULL;
}

static void close_circuit(void *device)
{
    struct circuit *circuit = device;
    circuit->plugin->close(circuit);
}

const struct backend fpga_backend = {"fpga",
                                     "fpga",
                                     .is_simulator = true,
                                     .list_devices = list_devices,
                                     .open = open_circuit,
                                     .close = close_circuit};

#else

const struct backend fpga_backend = {"fpga", "fpga", .is_simulator = true,
                                     .missing = "built without Verilator 5 (verilator and g++)"};

#endif
