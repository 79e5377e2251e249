#include "workloads/smith_waterman/scoring.h"

#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "workloads/built_in.h"
#include "workloads/smith_waterman/matrix_file.h"

static const struct built_ins matrices = {"matrix", "workloads/smith_waterman/matrices/", ""};

/* Every letter of each alphabet, in the order that codes are handed out. */
static const char protein_order[] = "ARNDCQEGHILKMFPSTWYVBZX*JOU";
static const char dna_order[] = "ACGTNURYSWKMBDHVX*";

static int index_of(const struct scoring *scoring, char letter)
{
    const char *found = strchr(scoring->letters, letter);
    return found ? (int)(found - scoring->letters) : -1;
}

static char unknown_letter(const struct scoring *scoring)
{
    return scoring->is_dna ? 'N' : 'X';
}

uint8_t scoring_code(const struct scoring *scoring, char letter)
{
    int code = index_of(scoring, letter);
    if (code < 0 && scoring->is_dna && (letter == 'U' || letter == 'T'))
        code = index_of(scoring, letter == 'U' ? 'T' : 'U');
    return (uint8_t)(code < 0 ? index_of(scoring, unknown_letter(scoring)) : code);
}

static bool is_dna_table(const struct scoring *table)
{
    const char *letters = table->letters;
    return letters[strspn(letters, dna_order)] == '\0' && strchr(letters, 'A') &&
           strchr(letters, 'C') && strchr(letters, 'G') && strpbrk(letters, "TU");
}

static void put_in_order(struct scoring *scoring, const struct scoring *table)
{
    *scoring = (struct scoring){.is_dna = is_dna_table(table)};
    for (const char *letter = scoring->is_dna ? dna_order : protein_order; *letter; letter++)
        if (index_of(table, *letter) >= 0 || *letter == unknown_letter(scoring))
            scoring->letters[scoring->letter_count++] = *letter;

    const int32_t lowest = scoring_range(table).lowest;
    for (int row = 0; row < scoring->letter_count; row++)
        for (int column = 0; column < scoring->letter_count; column++) {
            const int from_row = index_of(table, scoring->letters[row]);
            const int from_column = index_of(table, scoring->letters[column]);
            scoring->matrix[row][column] =
                from_row < 0 || from_column < 0 ? lowest : table->matrix[from_row][from_column];
        }
}

bool scoring_from_matrix(struct scoring *scoring, const char *name_or_path, struct error *error)
{
    const struct asset *asset;
    if (!built_in_find(&matrices, name_or_path, &asset, error))
        return false;

    struct lines lines;
    struct scoring table;
    const bool is_open = asset ? lines_open_text(&lines, basename(asset->path), asset->data, error)
                               : lines_open(&lines, name_or_path, error);
    const bool ok = is_open && matrix_file_read(&table, &lines, error);
    if (ok) {
        put_in_order(scoring, &table);
        SET_TEXT(scoring->name, "%s", lines.name);
    }
    lines_close(&lines);
    return ok;
}

bool scoring_from_match(struct scoring *scoring, long match, long mismatch, struct error *error)
{
    if (match < 1 || match > SCORING_COST_MAX)
        return fail_input(error, "a match must score from 1 to %d, not %ld", SCORING_COST_MAX,
                          match);
    if (mismatch < -SCORING_COST_MAX || mismatch > SCORING_COST_MAX)
        return fail_input(error, "a mismatch may cost at most %d, not %ld", SCORING_COST_MAX,
                          mismatch);

    const long cost = labs(mismatch);
    *scoring = (struct scoring){.is_dna = true, .letters = "ACGTN", .letter_count = 5};
    SET_TEXT(scoring->name, "match %ld, mismatch %ld", match, -cost);
    for (int row = 0; row < scoring->letter_count; row++)
        for (int column = 0; column < scoring->letter_count; column++) {
            const bool is_match = row == column && scoring->letters[row] != 'N';
            scoring->matrix[row][column] = (int32_t)(is_match ? match : -cost);
        }
    return true;
}

bool scoring_set_gaps(struct scoring *scoring, long open, long extend, struct error *error)
{
    if (MIN(open, extend) < 0 || MAX(open, extend) > SCORING_COST_MAX)
        return fail_input(error, "gap costs must be from 0 to %d, not %ld and %ld",
                          SCORING_COST_MAX, open, extend);
    /* Two short gaps would then be cheaper than one long one, and kernels disagree on that. */
    if (open < extend)
        return fail_input(error,
                          "the gap open cost (%ld) must be at least the gap extend cost (%ld): a "
                          "gap of length k costs open + (k-1) * extend",
                          open, extend);
    scoring->gap_open = (int32_t)open;
    scoring->gap_extend = (int32_t)extend;
    return true;
}

int64_t scoring_best_sum(const struct scoring *scoring, struct sequence query)
{
    int32_t best[MATRIX_STRIDE] = {0};
    for (int row = 0; row < scoring->letter_count; row++)
        for (int column = 0; column < scoring->letter_count; column++)
            best[row] = MAX(best[row], scoring->matrix[row][column]);
    int64_t sum = 0;
    for (size_t i = 0; i < query.length; i++)
        sum += best[query.residues[i]];
    return sum;
}
