#include "workloads/smith_waterman/significance.h"

#include <math.h>

#include "support/basics.h"
#include "support/message.h"
#include "workloads/smith_waterman/karlin_altschul.h"

static int32_t entry(const struct scoring *scoring, char row, char column)
{
    return scoring->matrix[scoring_code(scoring, row)][scoring_code(scoring, column)];
}

/* `scale` is the number of the scoring's points in one of the table's. */
static const struct gapped_parameters *find_gaps(const struct gapped_parameters *rows,
                                                 const struct scoring *scoring, int32_t scale)
{
    for (const struct gapped_parameters *row = rows; row->extension; row++)
        if ((row->existence + row->extension) * scale == scoring->gap_open &&
            row->extension * scale == scoring->gap_extend)
            return row;
    return NULL;
}

static bool refuse_gaps(const struct gapped_parameters *rows, const struct scoring *scoring,
                        int32_t scale, struct error *error)
{
    char costs[512] = "";
    for (const struct gapped_parameters *row = rows; row->extension; row++)
        message_append(costs, sizeof costs, ", ", "%d/%d",
                       (row->existence + row->extension) * scale, row->extension * scale);
    return fail_input(error,
                      "no Karlin-Altschul parameters are published for %s with gap costs %d/%d; "
                      "there are some for --gap-open/--gap-extend %s",
                      scoring->name, scoring->gap_open, scoring->gap_extend, costs);
}

static uint64_t fingerprint(const struct scoring *scoring)
{
    static const char amino_acids[] = "ARNDCQEGHILKMFPSTWYV";
    uint64_t number = 0;
    for (const char *row = amino_acids; *row; row++)
        for (const char *column = amino_acids; *column; column++)
            number = number * FINGERPRINT_BASE + (uint64_t)entry(scoring, *row, *column);
    return number;
}

static bool find_for_protein(struct significance *significance, const struct scoring *scoring,
                             struct error *error)
{
    const uint64_t wanted = fingerprint(scoring);
    const struct protein_parameters *matrix = protein_parameters;
    while (matrix->gapped && matrix->fingerprint != wanted)
        matrix++;
    if (!matrix->gapped)
        return fail_input(error,
                          "no Karlin-Altschul parameters are published for the matrix %s; there "
                          "are some for the other built-in matrices, and for NCBI's BLOSUM80 file",
                          scoring->name);
    const struct gapped_parameters *row = find_gaps(matrix->gapped, scoring, 1);
    if (!row)
        return refuse_gaps(matrix->gapped, scoring, 1, error);

    /* The intercepts follow from the slopes: Altschul et al. 2001, Nucleic Acids Res. 29:351. */
    const double twice_open = 2.0 * scoring->gap_open;
    *significance = (struct significance){
        .lambda = row->lambda,
        .k = row->k,
        .a = row->a,
        .b = twice_open * (matrix->ungapped_a - row->a),
        .alpha = row->alpha,
        .beta = twice_open * (matrix->ungapped_alpha - row->alpha),
        .sigma = row->sigma,
        .tau = twice_open * (matrix->ungapped_alpha - row->sigma),
        .score_step = 1,
    };
    return true;
}

/* By how much the table's match and mismatch must be multiplied to give the scoring; 0 if none. */
static int32_t scale_of(const struct dna_parameters *table, const struct scoring *scoring)
{
    const int32_t scale = entry(scoring, 'A', 'A') / table->match;
    for (const char *row = "ACGT"; *row; row++)
        for (const char *column = "ACGT"; *column; column++)
            if (entry(scoring, *row, *column) !=
                scale * (*row == *column ? table->match : table->mismatch))
                return 0;
    return MAX(scale, 0);
}

static bool refuse_dna(const struct scoring *scoring, struct error *error)
{
    char pairs[256] = "";
    for (const struct dna_parameters *table = dna_parameters; table->match; table++)
        message_append(pairs, sizeof pairs, ", ", "%d/%d", table->match, table->mismatch);
    return fail_input(error,
                      "no Karlin-Altschul parameters are published for %s; there are some for "
                      "--match/--mismatch %s",
                      scoring->name, pairs);
}

static bool find_for_dna(struct significance *significance, const struct scoring *scoring,
                         struct error *error)
{
    const struct dna_parameters *table = dna_parameters;
    int32_t scale = 0;
    while (table->match && !(scale = scale_of(table, scoring)))
        table++;
    if (!scale)
        return refuse_dna(scoring, error);
    const struct gapped_parameters *row = find_gaps(table->gapped, scoring, scale);
    if (!row && scoring->gap_open - scoring->gap_extend >= table->ungapped.existence * scale &&
        scoring->gap_extend >= table->ungapped.extension * scale)
        row = &table->ungapped;
    if (!row)
        return refuse_gaps(table->gapped, scoring, scale, error);
    *significance = (struct significance){
        .lambda = row->lambda / scale,
        .k = row->k,
        .a = row->a / scale,
        .b = row->b,
        .is_dna = true,
        .score_step = table->score_step,
    };
    return true;
}

bool significance_find(struct significance *significance, const struct scoring *scoring,
                       struct error *error)
{
    return (scoring->is_dna ? find_for_dna : find_for_protein)(significance, scoring, error);
}

double significance_bits(const struct significance *significance, int32_t score)
{
    return (significance->lambda * score - log(significance->k)) / M_LN2;
}

/* A straight line in the score, kept from nearing zero at low scores. */
static double spread(double slope, double intercept, double score, double lambda)
{
    return fmax(slope * score + intercept, 2 * slope / lambda);
}

/* What a sequence has left beside an alignment whose length is normally distributed. */
struct room {
    double chance; /* that there is any */
    double mean;
};

static struct room room_in(size_t length, double needed, double deviation)
{
    const double left = (double)length - needed, z = left / deviation;
    const double chance = erfc(-z * M_SQRT1_2) / 2;
    return (struct room){chance, left * chance + deviation * exp(-z * z / 2) / sqrt(2 * M_PI)};
}

/* The places at which an alignment could start in this pair, scaled up to the database: the
 * finite-size correction of Park et al. 2012, BMC Res. Notes 5:286. */
static double protein_starts(const struct significance *law, double score,
                             struct search_space space)
{
    const double needed = law->a * score + law->b;
    const double deviation = sqrt(spread(law->alpha, law->beta, score, law->lambda));
    const struct room query = room_in(space.query_length, needed, deviation);
    const struct room subject = room_in(space.subject_length, needed, deviation);
    const double covariance = spread(law->sigma, law->tau, score, law->lambda);
    return (query.mean * subject.mean + covariance * query.chance * subject.chance) *
           (double)space.database_residues / (double)space.subject_length;
}

static double starts_after_cutting(struct search_space space, size_t cut)
{
    return (double)(space.query_length - cut) *
           ((double)space.database_residues - (double)space.database_sequences * (double)cut);
}

/* Each sequence is cut by the length of an alignment with an E-value of 1, which itself depends on
 * the cut, but never so far that hardly any places are left. */
static double dna_starts(const struct significance *law, struct search_space space)
{
    const double fewest = (double)MAX(space.query_length, space.database_residues) / law->k;
    size_t fitting = 0, too_long = space.query_length;
    while (fitting + 1 < too_long) {
        const size_t cut = fitting + (too_long - fitting) / 2;
        const double starts = starts_after_cutting(space, cut);
        if (starts >= fewest && (double)cut <= law->a * log(law->k * starts) / law->lambda + law->b)
            fitting = cut;
        else
            too_long = cut;
    }
    return starts_after_cutting(space, fitting);
}

double significance_evalue(const struct significance *significance, int32_t score,
                           struct search_space space)
{
    if (space.query_length == 0 || space.subject_length == 0)
        return INFINITY;
    const double rounded = score - score % significance->score_step;
    const double starts = significance->is_dna ? dna_starts(significance, space)
                                               : protein_starts(significance, rounded, space);
    return significance->k * starts * exp(-significance->lambda * rounded);
}
