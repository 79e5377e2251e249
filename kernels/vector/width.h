/* What code that calls vector kernels must know of vectors. */
#pragma once

enum {
    VECTOR_BYTES_MAX = 64
};

/* A lane's size in bytes. */
enum width {
    WIDTH_8 = 1,
    WIDTH_16 = 2,
    WIDTH_32 = 4,
};

/* Marks a pointer to memory that an OpenCL kernel would get from the host. */
#ifdef __OPENCL_C_VERSION__
#define GLOBAL global
#else
#define GLOBAL
#endif
