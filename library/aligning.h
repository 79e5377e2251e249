/* Aligning a batch of findings, on several threads. */
#pragma once

#include "workloads/smith_waterman/alignment.h"
#include "workloads/smith_waterman/search.h"

/* A query against one subject. */
struct finding {
    size_t query, subject;
    int32_t score;
    double evalue, bits; /* NAN if there are none */
    /* Aligning fills the rest. */
    bool is_reverse; /* the pair's query is the reverse complement */
    struct pair pair;
    struct alignment alignment;
};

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
