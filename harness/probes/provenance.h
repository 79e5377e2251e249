/* What a result file says of the machine and of this build. The caller deletes each object. */
#pragma once

#include <cjson/cJSON.h>

#include "support/error.h"

/* The values of a host's `isa`, widest first; NULL ends them. */
extern const char *const instruction_sets[];

/* name, machine_id, cpu, cpu_design, isa, cores, memory_bytes, os, governor, load */
cJSON *provenance_host(struct error *error);

/* version, commit, compiler, flags */
cJSON *provenance_build(struct error *error);

/* The environment variables that steer drivers and OpenMP, by name. Never the whole environment. */
cJSON *provenance_environment(struct error *error);
