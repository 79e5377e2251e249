/* Alignments for people to read, laid out much as BLAST does. */
#include <math.h>

#include "harness/commands/smith_waterman/format.h"

enum {
    WIDTH = 60
};

/* Up to WIDTH columns of an alignment. */
struct stretch {
    size_t query_start, query_end, subject_start, subject_end;
    size_t width;
    char query[WIDTH + 1], marks[WIDTH + 1], subject[WIDTH + 1];
};

static char mark_of(const struct scoring *scoring, uint8_t query_code, uint8_t subject_code)
{
    if (is_identity(scoring, query_code, subject_code))
        return '|';
    return scoring->matrix[query_code][subject_code] > 0 ? '+' : ' ';
}

static void add_column(struct stretch *stretch, const struct pair *pair, enum operation operation)
{
    const struct scoring *scoring = pair->scoring;
    const uint8_t *query = pair->query.residues + stretch->query_end;
    const uint8_t *subject = pair->subject.residues + stretch->subject_end;
    const size_t column = stretch->width++;
    stretch->query[column] = stretch->subject[column] = '-';
    stretch->marks[column] = ' ';
    if (operation == OPERATION_PAIR)
        stretch->marks[column] = mark_of(scoring, *query, *subject);
    if (operation != OPERATION_DELETION) {
        stretch->query[column] = scoring->letters[*query];
        stretch->query_end++;
    }
    if (operation != OPERATION_INSERTION) {
        stretch->subject[column] = scoring->letters[*subject];
        stretch->subject_end++;
    }
}

/* A row that is all gap has no positions. */
static void print_row(FILE *out, const char *label, int digits, const char *letters,
                      bool has_residues, size_t first, size_t last)
{
    if (has_residues)
        fprintf(out, "%s  %*zu  %s  %zu\n", label, digits, first, letters, last);
    else
        fprintf(out, "%s  %*s  %s\n", label, digits, "", letters);
}

static void print_stretch(FILE *out, const struct finding *finding, const struct stretch *stretch)
{
    const struct pair *pair = &finding->pair;
    const int digits = snprintf(NULL, 0, "%zu", MAX(pair->query.length, pair->subject.length));
    print_row(out, "Query", digits, stretch->query, stretch->query_end > stretch->query_start,
              query_position(finding, stretch->query_start),
              query_position(finding, stretch->query_end - 1));
    print_row(out, "     ", digits, stretch->marks, false, 0, 0);
    print_row(out, "Sbjct", digits, stretch->subject, stretch->subject_end > stretch->subject_start,
              stretch->subject_start + 1, stretch->subject_end);
    fputc('\n', out);
}

static struct stretch stretch_at(size_t query, size_t subject)
{
    return (struct stretch){query, query, .subject_start = subject, .subject_end = subject};
}

static void print_columns(FILE *out, const struct finding *finding)
{
    const struct alignment *alignment = &finding->alignment;
    struct stretch stretch = stretch_at(alignment->query_start, alignment->subject_start);
    for (size_t i = 0; i < alignment->run_count; i++)
        for (uint32_t k = 0; k < alignment->runs[i].length; k++) {
            if (stretch.width == WIDTH) {
                print_stretch(out, finding, &stretch);
                stretch = stretch_at(stretch.query_end, stretch.subject_end);
            }
            add_column(&stretch, &finding->pair, alignment->runs[i].operation);
        }
    print_stretch(out, finding, &stretch);
}

/* Only all of the columns are 100%, and only none of them 0%. */
static void print_share(FILE *out, const char *label, size_t count, size_t columns)
{
    const size_t percent = (100 * count + columns / 2) / columns;
    fprintf(out, "%s = %zu/%zu (%zu%%)", label, count, columns,
            MIN(MAX(percent, count > 0 ? 1U : 0), count < columns ? 99U : 100));
}

static void print_summary(FILE *out, const struct search *search, const struct finding *finding)
{
    const struct alignment_counts counts = alignment_count(&finding->alignment, &finding->pair);
    fprintf(out, "> %s (length %zu)\nScore = %d",
            sequence_name(&search->database, finding->subject), finding->pair.subject.length,
            finding->score);
    if (!isnan(finding->evalue))
        fprintf(out, " (%.1f bits), Expect = %.3g", finding->bits, shown_evalue(finding));
    if (search->both_strands)
        fprintf(out, ", Strand = %s/Plus", finding->is_reverse ? "Minus" : "Plus");
    print_share(out, "\nIdentities", counts.identities, counts.columns);
    if (!search->scoring.is_dna)
        print_share(out, ", Positives", counts.positives, counts.columns);
    print_share(out, ", Gaps", counts.gap_columns, counts.columns);
    fputs("\n\n", out);
}

static void print_query(FILE *out, const struct findings *findings)
{
    const struct sequence_set *queries = &findings->search->queries;
    fprintf(out, "Query= %s (length %zu)\n\n", sequence_name(queries, findings->query),
            sequence_at(queries, findings->query).length);
    if (findings->count == 0)
        fputs("No alignments\n\n", out);
    for (size_t i = 0; i < findings->count; i++) {
        print_summary(out, findings->search, &findings->items[i]);
        print_columns(out, &findings->items[i]);
    }
}

const struct format pairwise_format = {"pairwise", .shows_alignments = true, .shows_evalues = true,
                                       .print_query = print_query};
