/* The devices that a page's programs are made for. swbench and the page must describe them alike,
 * since the solvers derive the programs' constants from the description. */
#pragma once

#include "backends/gpu/compute.h"

enum {
    BROWSER_KINDS = 2,
    PROGRAM_NAME_SIZE = 512,
    DIALECT_LOCAL_BYTES = 16, /* of the limit, which webgpu.glsl takes */
};

/* The first kind has the most local memory, and the last what WebGPU promises everywhere. */
struct device_info browser_describe(int kind);

/* By which the page finds a program. */
void browser_name_program(const struct program_spec *spec, char name[PROGRAM_NAME_SIZE]);

/* Those devices as stand-ins, whose programs are translated. */
extern const struct backend browser_stand_in;
