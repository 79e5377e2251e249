/* What makes records of different runs the same configuration: what was asked for. A setting that
 * the backend chose is no part of that, since its default may change. */
#pragma once

#include "harness/results/results.h"

enum {
    IDENTITY_NAME_SIZE = 512
};

/* Which instruction set tells configurations apart. */
enum isa_rule {
    ISA_REQUESTED, /* that of --isa: for following one through many commits */
    ISA_USED,      /* the record's: for a caller that pairs up what is then left over */
};

/* Points into the results that it was made from. */
struct identity {
    const struct record *record;
    const char *isa; /* may be empty */
};

struct identity identity_of(const struct record *record, const struct results *results,
                            enum isa_rule rule);

/* Like strcmp. A task is a workload on a device through a backend; a configuration adds settings,
 * so the configurations of one task sort together. A device is its name and ordinal: ids differ
 * between the machines of a CI pool, and between the shards of a plan. */
int device_order(const struct identity *a, const struct identity *b);
int task_order(const struct identity *a, const struct identity *b);
int configuration_order(const struct identity *a, const struct identity *b);

struct identity_names {
    char configuration[IDENTITY_NAME_SIZE]; /* "opencl portable, query 567, work-group 256" */
    char device[IDENTITY_NAME_SIZE];        /* "NVIDIA H100", and for the next "NVIDIA H100 #2" */
};
struct identity_names identity_names(const struct identity *identity);
