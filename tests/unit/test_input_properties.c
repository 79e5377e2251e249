/* Random content, written with random untidiness, must read back as that content. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "support/basics.h"
#include "support/random.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/agenda.h"
#include "workloads/smith_waterman/workload.h"

enum {
    SEEDS = 500,
    RECORDS = 4,
    LENGTH_MAX = 80,
};

#define ONE_OF(random, ...)                                                                        \
    ((const char *[]){__VA_ARGS__})[random_below(random, COUNT_OF(((const char *[]){__VA_ARGS__})))]

static const char amino_acids[] = "ARNDCQEGHILKMFPSTWYV";

struct draft {
    struct random random;
    const char *line_end;
    FILE *file;
    char text[1 << 14];
    char qualities[RECORDS * LENGTH_MAX + 1]; /* of all its records */
};

static void draft_start(struct draft *draft, uint64_t seed)
{
    *draft = (struct draft){.random = {seed}};
    draft->line_end = ONE_OF(&draft->random, "\n", "\r\n", "\r");
    draft->file = fmemopen(draft->text, sizeof draft->text, "w");
    fputs(ONE_OF(&draft->random, "", "\xef\xbb\xbf"), draft->file);
}

static void put_line(struct draft *draft, const char *text)
{
    fprintf(draft->file, "%s%s", text, draft->line_end);
}

static const char *draft_save(struct draft *draft)
{
    fclose(draft->file);
    return scratch_file(draft->text, strlen(draft->text));
}

static void draw_residues(struct random *random, char residues[LENGTH_MAX + 1])
{
    const size_t length = 1 + random_below(random, LENGTH_MAX);
    for (size_t i = 0; i < length; i++)
        residues[i] = amino_acids[random_below(random, sizeof amino_acids - 1)];
    residues[length] = '\0';
}

static void put_wrapped(struct draft *draft, const char *text, bool has_comments)
{
    const size_t width = 1 + random_below(&draft->random, LENGTH_MAX);
    for (size_t start = 0; start < strlen(text); start += width) {
        fprintf(draft->file, "%s%.*s%s", ONE_OF(&draft->random, "", "", " ", "\u00a0"), (int)width,
                text + start, draft->line_end);
        if (has_comments && random_below(&draft->random, 4) == 0)
            put_line(draft, ONE_OF(&draft->random, "", "\t", "!note", "# MKV", ";>x"));
    }
}

static void put_record(struct draft *draft, const char *name, const char *residues)
{
    struct random *random = &draft->random;
    const bool is_fastq = random_below(random, 2), is_lower = random_below(random, 2);
    char letters[LENGTH_MAX + 1] = "", qualities[LENGTH_MAX + 1] = "";
    for (size_t i = 0; residues[i]; i++) {
        letters[i] = (char)(is_lower ? tolower(residues[i]) : residues[i]);
        qualities[i] = *ONE_OF(random, "I", "!", "#", ";", "@", ">", "+", "-");
    }
    fprintf(draft->file, "%s%c%s", ONE_OF(random, "", " ", "\u00a0"), is_fastq ? '@' : '>', name);
    put_line(draft, ONE_OF(random, "", " a protein", "\tx=1"));
    put_wrapped(draft, letters, true);
    if (is_fastq) {
        put_line(draft, "+");
        put_wrapped(draft, qualities, false);
        memcpy(strchr(draft->qualities, 0), qualities, strlen(qualities));
    }
    put_line(draft, ONE_OF(random, "", "--"));
}

static void untidy_records_keep_every_residue_and_quality(void **state)
{
    (void)state;
    static const char *const names[RECORDS] = {"P1;count=7", "sp|P1|A", "F1;x", "b"};
    const struct scoring scoring = built_in_scoring("BLOSUM62", 10, 2);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct draft draft;
        draft_start(&draft, seed);
        put_line(&draft, ONE_OF(&draft.random, "", "Draft", "my proteins", "PROTEINS", "set2.fa"));
        char residues[RECORDS][LENGTH_MAX + 1];
        for (size_t i = 0; i < RECORDS; i++) {
            draw_residues(&draft.random, residues[i]);
            put_record(&draft, names[i], residues[i]);
        }

        struct sequence_set set = {0}, qualities = {0};
        struct error error;
        assert_ok(sequence_file_read(&set, draft_save(&draft), &scoring,
                                     (struct reading){.qualities = &qualities}, &error),
                  error);
        assert_int_equal(set.count, RECORDS);
        assert_int_equal(qualities.residue_count, strlen(draft.qualities));
        assert_memory_equal(qualities.residues, draft.qualities, qualities.residue_count);
        sequence_set_free(&qualities);
        for (size_t i = 0; i < RECORDS; i++) {
            const struct sequence sequence = sequence_at(&set, i);
            char letters[sizeof draft.text] = "";
            for (size_t k = 0; k < sequence.length; k++)
                letters[k] = scoring.letters[sequence.residues[k]];
            assert_string_equal(letters, residues[i]);
            assert_string_equal(sequence_name(&set, i), names[i]);
        }
        sequence_set_free(&set);
    }
}

static void a_damaged_first_header_is_refused(void **state)
{
    (void)state;
    const struct scoring scoring = built_in_scoring("BLOSUM62", 10, 2);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct draft draft;
        draft_start(&draft, seed);
        put_line(&draft,
                 ONE_OF(&draft.random, "", "a", "seq1 mine", "\">a\"", "&gt;a", "\u200b>a"));
        char residues[LENGTH_MAX + 1];
        draw_residues(&draft.random, residues);
        put_wrapped(&draft, residues, true);
        put_record(&draft, "b", residues);

        struct sequence_set set = {0};
        struct error error = {0};
        if (sequence_file_read(&set, draft_save(&draft), &scoring, (struct reading){0}, &error) ||
            !strstr(error.message, "without a header"))
            fail_msg("not refused for its header: %s", draft.text);
        sequence_set_free(&set);
    }
}

static void put_matrix(struct draft *draft, const char *letters, const struct scoring *scoring)
{
    struct random *random = &draft->random;
    const char *gap = ONE_OF(random, " ", "\t", ",", ";", "\u00a0");
    const char *minus = ONE_OF(random, "-", "\u2212", "\u2013");
    const char *ending = ONE_OF(random, "", ".0", ".000e+00");
    const bool has_labels = random_below(random, 2);
    put_line(draft, ONE_OF(random, "", "# A C", "My matrix", "Scores of A B"));
    fputs(has_labels ? ONE_OF(random, "", "base", "amino acid", "\"from\\to\"", "X") : "",
          draft->file);
    for (const char *column = letters; *column; column++)
        fprintf(draft->file, "%s%c", gap, *column);
    put_line(draft, "");
    for (const char *row = letters; *row; row++) {
        fprintf(draft->file, "%.*s", has_labels, row);
        for (const char *column = letters; *column; column++) {
            const int score =
                scoring->matrix[scoring_code(scoring, *row)][scoring_code(scoring, *column)];
            fprintf(draft->file, "%s%s%d%s", gap, score < 0 ? minus : "", abs(score), ending);
        }
        put_line(draft, "");
    }
}

static void a_matrix_is_the_same_in_any_order_and_spelling(void **state)
{
    (void)state;
    struct scoring expected = built_in_scoring("BLOSUM62", 10, 2);
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct draft draft;
        draft_start(&draft, seed);
        char letters[LETTERS_MAX + 1] = "";
        for (int i = 0; i < expected.letter_count; i++) {
            const uint32_t place = random_below(&draft.random, (uint32_t)i + 1);
            letters[i] = letters[place];
            letters[place] = expected.letters[i];
            for (int column = 0; column < expected.letter_count; column++)
                expected.matrix[i][column] = (int32_t)random_below(&draft.random, 401) - 200;
        }
        put_matrix(&draft, letters, &expected);

        struct scoring scoring;
        struct error error;
        assert_ok(scoring_from_matrix(&scoring, draft_save(&draft), &error), error);
        assert_string_equal(scoring.letters, expected.letters);
        assert_memory_equal(scoring.matrix, expected.matrix, sizeof expected.matrix);
    }
}

static void a_preset_keeps_its_files_in_order(void **state)
{
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        struct draft draft;
        draft_start(&draft, seed);
        const char *paths[RECORDS];
        const size_t count = 1 + random_below(&draft.random, RECORDS);
        const bool is_array = count > 1 || random_below(&draft.random, 2);
        put_line(&draft, "{\"preset_version\": 1, \"workload\": {\"db\":");
        fputs(is_array ? "[" : "", draft.file);
        for (size_t i = 0; i < count; i++) {
            paths[i] = ONE_OF(&draft.random, "/a.fa", "/b,c.fa", "/d e.fq.gz", "/\u00e9", "-");
            fprintf(draft.file, "%s\"%s\"", i ? "," : "", paths[i]);
        }
        put_line(&draft, is_array ? "]}}" : "}}");

        struct search_options options = search_defaults;
        const struct workload_flags flags = {.preset = draft_save(&draft), .own = {&options}};
        struct agenda agenda;
        struct error error;
        assert_ok(agenda_resolve(&agenda, &flags, &(struct given_flags){0}, NULL, &error), error);
        assert_int_equal(options.database_paths.count, count);
        for (size_t i = 0; i < count; i++)
            assert_string_equal(options.database_paths.values[i], paths[i]);
        agenda_free(&agenda);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_records_keep_every_residue_and_quality),
        cmocka_unit_test(a_damaged_first_header_is_refused),
        cmocka_unit_test(a_matrix_is_the_same_in_any_order_and_spelling),
        cmocka_unit_test(a_preset_keeps_its_files_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
