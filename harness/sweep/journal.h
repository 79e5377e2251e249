/* The result file of a sweep under way. It grows by every batch, and is valid at every moment. */
#pragma once

#include "harness/results/results.h"
#include "harness/sweep/claim.h"
#include "harness/sweep/run_entry.h"
#include "support/growing_file.h"

/* What to do with a file that exists. */
enum journal_mode {
    JOURNAL_CREATE, /* refuse it */
    JOURNAL_REPLACE,
    JOURNAL_RESUME,
};

/* Start it zeroed, and close it even after a failure. */
struct journal {
    const char *path;
    struct claim claim;
    struct growing_file file;
    struct results results; /* the last run is the one under way */
    bool is_shard;          /* a scheduler may requeue it on any node of the same kind */
};

/* Claims the file and, to resume, reads it. It changes nothing yet. */
bool journal_open(struct journal *journal, const char *path, enum journal_mode mode,
                  struct error *error);

/* Checks that what was read is this plan's, from this machine; then, unless nothing is left to do,
 * adds a run, drops what tighter limits skipped, and saves. */
bool journal_begin(struct journal *journal, const struct sweep_setup *setup,
                   const struct plan *plan, struct run_notes notes, struct error *error);

/* Saves the records that were appended since the last save. */
bool journal_save(struct journal *journal, struct error *error);

/* Call after changing a record that was saved. The next save then writes the whole file. */
void journal_note_change(struct journal *journal);

/* Marks the runs complete, puts the records in the plan's order, and saves. */
bool journal_finish(struct journal *journal, struct error *error);

void journal_close(struct journal *journal);
