#include <limits.h>
#include <string.h>

#include "workloads/smith_waterman/generator.h"
#include "workloads/smith_waterman/swissprot.h"
#include "workloads/smith_waterman/workload.h"

#define NOT_GIVEN LONG_MIN
#define FIELD(name) .offset = offsetof(struct search_options, name)

static const char *const alphabet_names[] = {
    [ALPHABET_PROTEIN] = "protein", [ALPHABET_DNA] = "dna", NULL};
static const char *const dot_names[] = {
    [DOTS_GAP] = "gap", [DOTS_STOP] = "stop", [DOTS_UNKNOWN] = "unknown", NULL};

static const struct option_spec file_options[] = {
    {"query", .kind = OPTION_PATH_LIST, FIELD(query_paths), .value_name = "FILE",
     .help = "Queries in FASTA or FASTQ, plain or gzip; - is standard input. Repeat it for more "
             "files (default: generated).",
     .key = "query", .excludes = "query-length size", .sets_work = true,
     .why_not_both = "--query-length is for generated queries, as is --size; --query runs a "
                     "file's sequences as they are"},
    {"db", .kind = OPTION_PATH_LIST, FIELD(database_paths), .value_name = "FILE",
     .help = "The database, in the same formats. Repeat it for more files (default: generated).",
     .key = "db", .excludes = "db-size", .sets_work = true,
     .why_not_both = "--db-size is for a generated database; --db reads a whole file"},
    {"dots", .kind = OPTION_TEXT, FIELD(dots), .value_name = "MEANING",
     .help = "What '.' is in a sequence: a gap is skipped, a stop is *, and an unknown is X or N "
             "(default: gap, with a warning).",
     .key = "dots", .choices = dot_names + DOTS_GAP},
    {0},
};

static const struct option_spec generator_options[] = {
    {"query-length", .kind = OPTION_NUMBER_LIST, FIELD(query_lengths), .value_name = "LENGTHS",
     .help = "Lengths of the generated queries (default: the preset's).", .key = "query_length",
     .lowest = 1, .highest = GENERATED_LENGTH_MAX, .excludes = "size", .sets_work = true},
    {"db-size", .kind = OPTION_NUMBER, FIELD(database_size), .value_name = "N",
     .help = "Sequences in the generated database (default: the preset's).", .key = "db_size",
     .lowest = 1, .highest = GENERATED_COUNT_MAX, .sets_work = true},
    {"smaller-db-size", .kind = OPTION_NUMBER_LIST, FIELD(smaller_database_sizes),
     .key = "smaller_db_size", .lowest = 1, .highest = GENERATED_COUNT_MAX, .excludes = "db-size"},
    {0},
};

static const struct option_spec scoring_options[] = {
    {"alphabet", .kind = OPTION_TEXT, FIELD(alphabet), .value_name = "ALPHABET",
     .help = "What the sequences are, whatever they look like; dna alone scores as --match 2 "
             "(default: the scoring's, checked against each file).",
     .key = "alphabet", .choices = alphabet_names + ALPHABET_PROTEIN},
    {"matrix", .kind = OPTION_NAME_OR_PATH, FIELD(matrix), .value_name = "MATRIX",
     .help = "BLOSUM45, BLOSUM50, BLOSUM62, BLOSUM80, BLOSUM90, PAM30, PAM70, PAM250 or a file "
             "(default: BLOSUM62).",
     .key = "matrix", .excludes = "match mismatch",
     .why_not_both = "give --matrix, or --match and --mismatch, but not both"},
    {"match", .kind = OPTION_NUMBER, FIELD(match), .value_name = "N",
     .help = "Score DNA, with this for equal bases (default with --mismatch: 2).", .key = "match",
     .lowest = 1, .highest = SCORING_COST_MAX},
    {"mismatch", .kind = OPTION_NUMBER, FIELD(mismatch), .value_name = "N",
     .help = "Score DNA, with this penalty, of either sign, for unequal bases (default with "
             "--match: -3).",
     .key = "mismatch", .lowest = -SCORING_COST_MAX, .highest = SCORING_COST_MAX},
    {"gap-open", .kind = OPTION_NUMBER, FIELD(gap_open), .value_name = "N",
     .help = "The cost of a gap's first residue; BLAST's 10/2 is 12/2 here (default: 10).",
     .key = "gap_open", .highest = SCORING_COST_MAX},
    {"gap-extend", .kind = OPTION_NUMBER, FIELD(gap_extend), .value_name = "N",
     .help = "The cost of each further residue of a gap (default: 2).", .key = "gap_extend",
     .highest = SCORING_COST_MAX},
    {"both-strands", .kind = OPTION_FLAG, FIELD(both_strands),
     .help = "For DNA, also search the query's reverse complement and keep the better score.",
     .key = "both_strands"},
    {0},
};

const struct option_group search_option_groups[] = {
    {"Sequence files", file_options, .names_input_files = true},
    {"Generated sequences", .options = generator_options},
    {"Scoring", .options = scoring_options},
    {0},
};

const struct search_options search_defaults = {
    .mismatch = NOT_GIVEN, .gap_open = 10, .gap_extend = 2};

/* Place 0 is for an option that was not given. */
static int place_of(const char *choice, const char *const *names)
{
    for (int place = 1; choice && names[place]; place++)
        if (strcmp(names[place], choice) == 0)
            return place;
    return 0;
}

bool search_spec_of(const struct problem_options *common, const struct search_options *options,
                    struct number_list *study_lengths, struct search_spec *spec,
                    struct error *error)
{
    for (study_lengths->count = 0; study_lengths->count < STUDY_QUERY_COUNT; study_lengths->count++)
        study_lengths->values[study_lengths->count] = study_query_lengths[study_lengths->count];
    const struct number_list *lengths = options->query_lengths.count ? &options->query_lengths
                                        : common->sizes.count        ? &common->sizes
                                                                     : study_lengths;
    for (size_t i = 0; i < lengths->count; i++)
        if (lengths->values[i] > GENERATED_LENGTH_MAX)
            return fail_input(error, "--size: a generated query has at most %d residues, not %ld",
                              GENERATED_LENGTH_MAX, lengths->values[i]);

    const enum stated_alphabet alphabet =
        (enum stated_alphabet)place_of(options->alphabet, alphabet_names);
    const bool scores_by_match =
        options->match || options->mismatch != NOT_GIVEN || alphabet == ALPHABET_DNA;
    *spec = (struct search_spec){
        .query_paths = options->query_paths,
        .database_paths = options->database_paths,
        .reading = {alphabet, .dots = (enum dots)place_of(options->dots, dot_names)},
        .query_lengths = lengths->values,
        .query_length_count = lengths->count,
        .database_size = options->database_size ? options->database_size : 20000,
        .seed = common->seed,
        .matrix = options->matrix || scores_by_match ? options->matrix : "BLOSUM62",
        .match = options->match ? options->match : 2,
        .mismatch = options->mismatch == NOT_GIVEN ? -3 : options->mismatch,
        .gap_open = options->gap_open,
        .gap_extend = options->gap_extend,
        .both_strands = options->both_strands,
    };
    return true;
}
