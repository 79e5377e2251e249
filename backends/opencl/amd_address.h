/* AMD's OpenCL reports a GPU's bus, slot and function, but not its PCI domain, which is all that
 * tells the four GPUs of an MI300A node apart. */
#pragma once

#include "backends/opencl/opencl.h"

/* Sets `pci_address`, or leaves it empty if it could be any of several. */
void opencl_locate_amd(cl_device_id id, struct device_info *device);
