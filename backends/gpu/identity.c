#include "backends/gpu/identity.h"

#include <string.h>

#include "support/basics.h"

void identify_uuid(struct device_info *info, const uint8_t uuid[16])
{
    char *text = info->uuid;
    for (int i = 0; i < 16; i++)
        text += sprintf(text, i == 4 || i == 6 || i == 8 || i == 10 ? "-%02x" : "%02x", uuid[i]);
}

void identify_pci(struct device_info *info, uint32_t domain, uint32_t bus, uint32_t slot,
                  uint32_t function)
{
    SET_TEXT(info->pci_address, "%04x:%02x:%02x.%x", domain, bus, slot, function);
}

void identify_vendor(struct device_info *device, uint32_t vendor_id, const char *reported_name)
{
    device->vendor_id = vendor_id;
    SET_TEXT(device->vendor, "%s",
             vendor_id == VENDOR_AMD      ? "AMD"
             : vendor_id == VENDOR_INTEL  ? "Intel"
             : vendor_id == VENDOR_NVIDIA ? "NVIDIA"
                                          : reported_name);
}

void correct_rocm_units(struct device_info *device, int generation)
{
    if (generation >= 10)
        device->compute_units *= 2;
}

void estimate_resident_lanes(struct device_info *device, bool is_integrated)
{
    const uint32_t units = (uint32_t)device->compute_units;
    if (strcmp(device->type, "cpu") == 0) {
        device->resident_lanes = MAX(units, 1) * 256;
        return;
    }
    /* Intel's own driver counts execution units, an eighth the size of the sub-slices that Mesa
     * counts and of other vendors' units. */
    const bool counts_small_units =
        device->vendor_id == VENDOR_INTEL && !strcasestr(device->driver, "rusticl");
    device->resident_lanes =
        units == 0 ? (is_integrated ? 4096 : 32768) : units * (counts_small_units ? 64 : 512);
    /* AMD's and Intel's units have 64 KiB for those 512 lanes. NVIDIA's mostly have more than twice
     * what a work-group may take. */
    if (device->vendor_id != VENDOR_NVIDIA)
        device->local_bytes_per_lane = 128;
}

uint32_t choose_subgroup_size(uint32_t offered, uint32_t wanted)
{
    for (uint32_t size = 1; size <= 128; size *= 2)
        if (size == wanted && (offered & size))
            return size;
    const uint32_t roomy = offered & ~7U ? offered & ~7U : offered;
    return roomy & -roomy;
}

bool check_subgroup_size(const struct device_info *device, uint32_t wanted, struct error *error)
{
    if (wanted != 0 && wanted != device->shuffle_width)
        return fail_unsupported(error, "the device has no sub-groups of %u; its own size is %u",
                                wanted, device->shuffle_width);
    return true;
}
