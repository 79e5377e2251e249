/* The formats that have a row of columns for each finding. */
#include <math.h>

#include "harness/commands/smith_waterman/format.h"

static void print_names(FILE *out, const struct search *search, const struct finding *finding)
{
    fprintf(out, "%s\t%s\t", sequence_name(&search->queries, finding->query),
            sequence_name(&search->database, finding->subject));
}

static void print_scores_header(FILE *out, const struct search *search)
{
    (void)search;
    fputs("query\tsubject\tscore\n", out);
}

static void print_scores(FILE *out, const struct findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        print_names(out, findings->search, &findings->items[i]);
        fprintf(out, "%d\n", findings->items[i].score);
    }
}

const struct format scores_format = {"scores", .print_header = print_scores_header,
                                     .print_query = print_scores};

/* On the reverse strand, BLAST lets the query run forwards and the subject backwards. */
static void print_blast6_row(FILE *out, const struct finding *finding)
{
    const struct alignment *alignment = &finding->alignment;
    const struct alignment_counts counts = alignment_count(alignment, &finding->pair);
    const size_t query[] = {query_position(finding, alignment->query_start),
                            query_position(finding, alignment->query_end - 1)};
    const size_t subject[] = {alignment->subject_start + 1, alignment->subject_end};
    const int first = finding->is_reverse, last = !first;
    fprintf(out, "%.3f\t%zu\t%zu\t%zu\t%zu\t%zu\t%zu\t%zu\t",
            100.0 * (double)counts.identities / (double)counts.columns, counts.columns,
            counts.mismatches, counts.gaps, query[first], query[last], subject[first],
            subject[last]);
    if (isnan(finding->evalue))
        fputs("NA\tNA\n", out);
    else
        fprintf(out, "%.3g\t%.1f\n", shown_evalue(finding), finding->bits);
}

static void print_blast6(FILE *out, const struct findings *findings)
{
    for (size_t i = 0; i < findings->count; i++) {
        print_names(out, findings->search, &findings->items[i]);
        print_blast6_row(out, &findings->items[i]);
    }
}

const struct format blast6_format = {"blast6", .shows_alignments = true, .shows_evalues = true,
                                     .print_query = print_blast6};
