/* SAM 1.6. Queries are the reads, and subjects the references. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/commands/smith_waterman/format.h"
#include "support/memory.h"
#include "support/version.h"

enum {
    FLAG_UNMAPPED = 4,
    FLAG_REVERSE = 16,
    FLAG_SECONDARY = 256,
    QUALITY_UNKNOWN = 255,
    READ_NAME_MAX = 254,
};

static bool check_read_names(const struct sequence_set *queries, struct error *error)
{
    for (size_t i = 0; i < queries->count; i++) {
        const char *name = sequence_name(queries, i);
        if (name[0] == '@' || strlen(name) > READ_NAME_MAX)
            return fail_input(error,
                              "in SAM, a query's name cannot start with '@' or be longer than %d "
                              "bytes; rename '%.300s'",
                              READ_NAME_MAX, name);
    }
    return true;
}

static int by_text(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool check_reference_names(const struct sequence_set *database, struct error *error)
{
    const char **names = allocate(database->count, sizeof *names, error);
    if (!names)
        return false;
    size_t count = 0;
    for (size_t i = 0; i < database->count; i++)
        if (sequence_at(database, i).length > 0)
            names[count++] = sequence_name(database, i);
    qsort(names, count, sizeof *names, by_text);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        if (names[i][0] == '*' || names[i][0] == '=')
            ok = fail_input(error,
                            "in SAM, a subject's name cannot start with '%c'; rename '%.300s'",
                            names[i][0], names[i]);
        else if (i > 0 && strcmp(names[i - 1], names[i]) == 0)
            ok = fail_input(error,
                            "in SAM, each subject needs a name of its own, but several are named "
                            "'%.300s'",
                            names[i]);
    free(names);
    return ok;
}

static bool check_names(const struct search *search, struct error *error)
{
    return check_read_names(&search->queries, error) &&
           check_reference_names(&search->database, error);
}

/* A reference cannot be empty, and nothing is aligned to an empty subject. */
static void print_header(FILE *out, const struct search *search)
{
    const struct sequence_set *database = &search->database;
    fputs("@HD\tVN:1.6\tSO:unsorted\tGO:query\n", out);
    for (size_t i = 0; i < database->count; i++)
        if (sequence_at(database, i).length > 0)
            fprintf(out, "@SQ\tSN:%s\tLN:%zu\n", sequence_name(database, i),
                    sequence_at(database, i).length);
    fprintf(out, "@PG\tID:swbench\tPN:swbench\tVN:%s\n", version.number);
}

/* From the mate's three fields to the qualities. '*' stands for no sequence, so a stop is X. */
static void print_read(FILE *out, const struct search *search, size_t query, bool is_reverse)
{
    const struct sequence read = search_query(search, query, is_reverse);
    const struct sequence qualities = search_qualities(search, query);
    fputs("\t*\t0\t0\t", out);
    for (size_t i = 0; i < read.length; i++) {
        const char letter = search->scoring.letters[read.residues[i]];
        putc_unlocked(letter == '*' ? 'X' : letter, out);
    }
    fputs(read.length > 0 ? "\t" : "*\t", out);
    for (size_t i = 0; i < qualities.length; i++)
        putc_unlocked(qualities.residues[is_reverse ? qualities.length - 1 - i : i], out);
    if (qualities.length == 0)
        fputc('*', out);
}

static void print_cigar(FILE *out, const struct alignment *alignment, size_t query_length)
{
    if (alignment->query_start > 0)
        fprintf(out, "%zuS", alignment->query_start);
    for (size_t i = 0; i < alignment->run_count; i++)
        fprintf(out, "%u%c", alignment->runs[i].length, alignment->runs[i].operation);
    if (alignment->query_end < query_length)
        fprintf(out, "%zuS", query_length - alignment->query_end);
}

static void print_record(FILE *out, const struct search *search, const struct finding *finding,
                         bool is_primary)
{
    const struct alignment *alignment = &finding->alignment;
    const struct alignment_counts counts = alignment_count(alignment, &finding->pair);
    fprintf(out, "%s\t%d\t%s\t%zu\t%d\t", sequence_name(&search->queries, finding->query),
            (finding->is_reverse ? FLAG_REVERSE : 0) | (is_primary ? 0 : FLAG_SECONDARY),
            sequence_name(&search->database, finding->subject), alignment->subject_start + 1,
            QUALITY_UNKNOWN);
    print_cigar(out, alignment, finding->pair.query.length);
    print_read(out, search, finding->query, finding->is_reverse);
    fprintf(out, "\tAS:i:%d\tNM:i:%zu", finding->score, counts.mismatches + counts.gap_columns);
    if (!isnan(finding->evalue))
        fprintf(out, "\tZE:f:%.3g\tZB:f:%.1f", shown_evalue(finding), finding->bits);
    fputc('\n', out);
}

static void print_query(FILE *out, const struct findings *findings)
{
    const struct search *search = findings->search;
    size_t best = 0;
    for (size_t i = 1; i < findings->count; i++)
        best = findings->items[i].score > findings->items[best].score ? i : best;
    for (size_t i = 0; i < findings->count; i++)
        print_record(out, search, &findings->items[i], i == best);
    if (findings->count > 0)
        return;
    fprintf(out, "%s\t%d\t*\t0\t0\t*", sequence_name(&search->queries, findings->query),
            FLAG_UNMAPPED);
    print_read(out, search, findings->query, false);
    fputc('\n', out);
}

const struct format sam_format = {"sam",
                                  .shows_alignments = true,
                                  .shows_evalues = true,
                                  .check = check_names,
                                  .print_header = print_header,
                                  .print_query = print_query};
