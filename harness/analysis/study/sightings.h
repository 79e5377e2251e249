/* The one rule for which records ran on the same hardware. A sighting is a device as one driver
 * described it in one run, and the rule says of two sightings how well they match. */
#pragma once

#include <string.h>

#include "harness/analysis/study/study.h"

struct sighting {
    uint64_t machine, plan, uuid; /* hashes; the last two are 0 for none */
    struct entry *entries;
    size_t entry_count;
    const struct run *run;
    const struct record *record; /* any of its records */
    struct model_name model;     /* of the hardware */
    struct model_name lasting;   /* the same, without a driver's version */
    bool is_cpu;
    struct cpu_traits cpu;

    /* The user's word, if any. Sightings with equal claims are one device, and others never are. */
    const char *claim;
    bool is_named; /* the claim is the device's name */
    bool is_split; /* only its own sweep may join it */

    struct sighting *first, *next; /* of those that are one device */
    bool is_presumed;              /* it joined them only for being alike */
};

/* Closest first. */
enum kinship {
    KIN_CERTAIN, /* one run or the user says so, and nothing can contradict that */
    KIN_PLAN,    /* the shards of a plan land on any of a cluster's like devices */
    KIN_ID,
    KIN_ADDRESS,
    KIN_ALIKE, /* one model on one machine: a cloud hands out another card at each start */
    KIN_NONE,
};

/* Sorts the entries, and gives `*count` sightings: accelerators first, then by model. The caller
 * frees them. */
struct sighting *sightings_list(struct study *study, size_t *count, struct error *error);

enum kinship sightings_kinship(const struct sighting *a, const struct sighting *b);

/* Whether they cannot be one device, however closely each is related to a third. */
bool sightings_contradict(const struct sighting *a, const struct sighting *b);

/* Whether both are known, and differ. */
static inline bool known_to_differ(const char *a, const char *b)
{
    return a && b && *a && *b && strcmp(a, b) != 0;
}
