/* Aligning a batch of findings, on several threads. */
#pragma once

#include "harness/commands/smith_waterman/format.h"

struct aligning {
    const struct search *search;
    enum alignment_mode mode;
    long threads;    /* 0 is one for each CPU */
    bool has_scores; /* then an alignment that has another is an error */
};

/* Gives each finding its alignment on the better strand, forward if they tie, and that one's score.
 * The caller frees the alignments, also after a failure. */
bool align_findings(const struct aligning *aligning, struct finding *findings, size_t count,
                    struct error *error);
