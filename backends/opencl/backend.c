#include "backends/backend.h"

#if WITH_OPENCL

#include "backends/opencl/opencl.h"

const struct backend opencl_backend = {"opencl",
                                       FAMILY_GPU,
                                       .list_devices = opencl_list_devices,
                                       .open = opencl_open,
                                       .close = compute_close,
                                       .dump_programs = compute_dump_programs};

#else

const struct backend opencl_backend = {
    "opencl", FAMILY_GPU, .missing = "built without the OpenCL headers (ocl-icd-opencl-dev)"};

#endif
