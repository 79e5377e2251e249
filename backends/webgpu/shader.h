/* A program in WebGPU's two forms. wgpu-native takes SPIR-V, and a browser the WGSL that is
 * translated from that. None of this needs wgpu-native. */
#pragma once

#include "backends/gpu/adapter.h"

/* Where kernels/dialects/webgpu.glsl binds things. An output keeps the kernel's number for it. */
enum {
    FIRST_INPUT_BINDING = 8,
    PARAMETER_BINDING = 16,
};

/* Fails if `shader_compose` would for lack of spirv-opt. */
bool shader_check_optimizer(struct error *error);

/* An adapter's `compose`. The constants are fixed in the code. */
bool shader_compose(const struct compute *compute, struct compute_program *program,
                    struct error *error);

/* The binding of the kernel's buffer of that number. */
uint32_t shader_binding(const struct compute_program *program, uint32_t buffer);

/* The caller frees the WGSL. */
char *shader_translate(const struct compute_program *program, struct error *error);

/* Puts the WGSL beside a program that was dumped, if the translator is there. */
bool shader_dump_wgsl(struct compute *compute, struct compute_program *program,
                      struct error *error);
