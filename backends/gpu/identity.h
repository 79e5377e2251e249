/* What every API must say alike of a device, so that one GPU is recognised under all. */
#pragma once

#include "backends/gpu/compute.h"

/* llvmpipe silently leaves all loops once they have turned this often. */
enum {
    LLVMPIPE_LOOP_TURNS = 65535
};

void identify_uuid(struct device_info *info, const uint8_t uuid[16]);
void identify_pci(struct device_info *info, uint32_t domain, uint32_t bus, uint32_t slot,
                  uint32_t function);

/* Sets `vendor_id` and `vendor`; `reported_name` serves for a vendor that we do not know. */
void identify_vendor(struct device_info *device, uint32_t vendor_id, const char *reported_name);

/* ROCm counts the compute units of RDNA, which is generation 10 and later, in pairs. */
void correct_rocm_units(struct device_info *device, int generation);

/* Sets `resident_lanes` and `local_bytes_per_lane` from the type, the vendor, the driver and the
 * compute units, where those are known. */
void estimate_resident_lanes(struct device_info *device, bool is_integrated);

/* One of `offered`, a set of powers of two: the size `wanted` if it is among them, and otherwise
 * the smallest from 8 up, which leaves each lane the most registers. 0 if the set is empty. */
uint32_t choose_subgroup_size(uint32_t offered, uint32_t wanted);

/* Refuses a size that was asked for and not got. */
bool check_subgroup_size(const struct device_info *device, uint32_t wanted, struct error *error);
