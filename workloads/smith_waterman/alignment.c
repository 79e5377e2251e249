#include "workloads/smith_waterman/alignment.h"

#include <stdlib.h>

bool is_identity(const struct scoring *scoring, uint8_t query_code, uint8_t subject_code)
{
    return query_code == subject_code && !(scoring->is_dna && scoring->letters[query_code] == 'N');
}

struct alignment_counts alignment_count(const struct alignment *alignment, const struct pair *pair)
{
    struct alignment_counts counts = {0};
    size_t i = alignment->query_start, j = alignment->subject_start;
    for (size_t index = 0; index < alignment->run_count; index++) {
        const struct operation_run run = alignment->runs[index];
        for (size_t k = 0; run.operation == OPERATION_PAIR && k < run.length; k++) {
            const uint8_t a = pair->query.residues[i + k], b = pair->subject.residues[j + k];
            counts.identities += is_identity(pair->scoring, a, b);
            counts.positives += pair->scoring->matrix[a][b] > 0;
        }
        if (run.operation != OPERATION_PAIR) {
            counts.gaps++;
            counts.gap_columns += run.length;
        }
        counts.columns += run.length;
        i += run.operation == OPERATION_DELETION ? 0 : run.length;
        j += run.operation == OPERATION_INSERTION ? 0 : run.length;
    }
    counts.mismatches = counts.columns - counts.gap_columns - counts.identities;
    return counts;
}

void alignment_free(struct alignment *alignment)
{
    free(alignment->runs);
    *alignment = (struct alignment){0};
}
