/* What makes records of different runs the same configuration: what was asked for. A setting that
 * the solver chose is no part of that, since its default may change. */
#pragma once

#include "harness/devices/names.h"
#include "harness/results/identity.h"

enum {
    IDENTITY_NAME_SIZE = 512
};

/* Which instruction set tells configurations apart. */
enum isa_rule {
    ISA_REQUESTED, /* that of --isa: for following one through many commits */
    ISA_USED,      /* the record's: for a caller that pairs up what is then left over */
};

struct identity_rules {
    enum isa_rule isa;
    bool spans_versions; /* a device stays the same when an upgrade of its driver renames it */
};

/* Points into the results that it was made from. */
struct identity {
    const struct record *record;
    struct model_name device; /* its name, by the rules */
    struct settings settings; /* as requested, with the instruction set that the rule gives */
};

struct identity identity_of(const struct record *record, const struct results *results,
                            struct identity_rules rules);

/* Like strcmp. A placement is a task on a device through a backend; a configuration adds settings,
 * so the configurations of one placement sort together. */
int identity_device_order(const struct identity *a, const struct identity *b);
int placement_order(const struct identity *a, const struct identity *b);
int configuration_order(const struct identity *a, const struct identity *b);

struct identity_names {
    char configuration[IDENTITY_NAME_SIZE]; /* its backend, kernel, task and tunables */
    char device[IDENTITY_NAME_SIZE];        /* "NVIDIA H100", and for the next "NVIDIA H100 #2" */
};
struct identity_names identity_names(const struct identity *identity);
