#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "support/basics.h"
#include "tests/support/inputs.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/sequence_file.h"

struct sample {
    const char *what, *text, *expected;
};

static struct scoring protein(void)
{
    return built_in_scoring("BLOSUM62", 10, 2);
}

static struct scoring dna(void)
{
    struct scoring scoring;
    struct error error;
    assert_ok(scoring_from_match(&scoring, 2, -3, &error), error);
    return scoring;
}

/* The file must read as `expected` in clean FASTA or, unless that starts with '>', be refused with
 * a message that holds it and the file's name. */
static void check_bytes(const char *what, const void *bytes, size_t size, const char *expected,
                        const struct scoring *scoring)
{
    const char *path = scratch_file(bytes, size);
    struct sequence_set set = {0};
    struct error error = {0};
    char text[sizeof error.message] = "";
    const bool ok = sequence_file_read(&set, path, scoring, (struct reading){0}, &error);
    FILE *file = fmemopen(text, sizeof text - 1, "w");
    sequence_file_write(&set, file, scoring);
    fclose(file);
    sequence_set_free(&set);

    const bool is_refusal = !ok && error.kind == ERROR_INPUT && strstr(error.message, path);
    if (expected[0] == '>' ? !ok || strcmp(text, expected) != 0
                           : !is_refusal || !strstr(error.message, expected))
        fail_msg("%s: expected %s, got %s", what, expected, ok ? text : error.message);
}

static void check_samples(const struct sample *samples, size_t count, struct scoring scoring)
{
    for (const struct sample *sample = samples; sample < samples + count; sample++)
        check_bytes(sample->what, sample->text, strlen(sample->text), sample->expected, &scoring);
}

#define CLEAN ">a\nMKVLAW\n>b\nHEAG\n"
#define LONG_RUN "MKVLAWHEAGMKVLAWHEAGMKVLAWHEAGMKVLAW"
#define MARK "\xef\xbb\xbf"

static void untidy_files_read_as_the_clean_one(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"clean", CLEAN, CLEAN},
        {"CRLF", ">a\r\nMKV\r\nLAW\r\n>b\r\nHEAG\r\n", CLEAN},
        {"CR", ">a\rMKV\rLAW\r>b\rHEAG\r", CLEAN},
        {"no last line break", ">a\nMKVLAW\n>b\nHEAG", CLEAN},
        {"joined files with marks", MARK ">a\nMKVLAW\n" MARK ">b\nHEAG\n", CLEAN},
        {"lower case", ">a\nmkvLAW\n>b\nheag\n", CLEAN},
        {"blank lines", "\n \n>a\n\nMKV\n\t\nLAW\n\n>b\nHEAG\n\n\x1a", CLEAN},
        {"comments", "# one\n>a\n; two\nMKV\n# three\nLAW\n>b\nHEAG\n;four", CLEAN},
        {"title", "My proteins, 2024\nDraft\n\n" CLEAN, CLEAN},
        {"positions", ">a\n  1 MKV LA 5\n  6 W\n>b\nHE\tAG\n//\n", CLEAN},
        {"alignment", ">a\n--MKV-LA..W~\n>b\nHE---AG/\n", CLEAN},
        {"pasted from a page", ">a\xc2\xa0one\nMKV\xc2\xa0LAW\n>b\nHEAG\n", CLEAN},
        {"descriptions", "> a first > one\nMKVLAW\n  >b\001c\tsecond\nHEAG\n", CLEAN},
        {"FASTQ", "@a x\nMKVLAW\n+a x\nIIIIII\n\n@b\nHEAG\n+\n#;;;", CLEAN},
        {"wrapped FASTQ", "@a\nMKV\nLAW\n+\n@II\n+II\n@b\nHEAG\n+\n>III\n", CLEAN},
        {"FASTA after FASTQ", "@a\nMKVLAW\n+\nIIIIII\n>b\nHEAG\n", CLEAN},
        {"FASTQ from grep", "@a\nMKVLAW\n+\n!!!!!!\n--\n@b\nHEAG\n+\n--\n--\n\x1a", CLEAN},
        {"a name like PIR's", ">P1;x\nMKVLAW*\n>F1;y\nHE\nAG\n", ">P1;x\nMKVLAW*\n>F1;y\nHEAG\n"},
        {"the same, annotated", ">P1;size=7\nMKV\nLAW*\n", ">P1;size=7\nMKVLAW*\n"},
        {"the same, wrapped", ">N1;x\n" LONG_RUN "\nW*\n", ">N1;x\n" LONG_RUN "W*\n"},
        {"empty records", ">a\n>b\nW\n>c", ">a\n>b\nW\n>c\n"},
        {"empty FASTQ record", "@a\n\n+\n\n@b\nW\n+\nI\n", ">a\n>b\nW\n"},
        {"repeated and missing names", ">a\nW\n>a\nK\n>\nM\n", ">a\nW\n>a\nK\n>unnamed_3\nM\n"},
        {"rare letters", ">a\nUOJBZX*?\n", ">a\nXXXBZX*X\n"},
        {"a peptide that spells DNA", ">a\nGATTACA\n", ">a\nGATTACA\n"},
        {"polyalanine", ">a\nAAAAAAAAAAAAAAAAAAAAAAAA\n", ">a\nAAAAAAAAAAAAAAAAAAAAAAAA\n"},
    };
    check_samples(samples, COUNT_OF(samples), protein());
}

static void other_files_are_refused_with_the_cause(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"empty", "", "holds no sequences"},
        {"only comments", "\n# nothing\n", "holds no sequences"},
        {"GenBank", "LOCUS X\nORIGIN\n 1 mkv\n//\n", "not FASTA or FASTQ"},
        {"web page", "\n<!DOCTYPE html>\n<pre>\n>a\nMKV\n</pre>", "web page"},
        {"PIR", ">P1;CRAB\nALPHA CRYSTALLIN\nMKV*\n", ":1: this is a PIR"},
        {"PIR of one word", ">P1;CRAB\nCRYSTALLIN\nMKV*\n", ":1: this is a PIR"},
        {"PIR from Clustal", ">P1;CRAB\n\nMKV\n*\n", ":1: this is a PIR"},
        {"PIR from Modeller", ">P1;5fd1\nstructureX:5fd1:1:A\nMKV*\n", ":1: this is a PIR"},
        {"PIR after FASTA", CLEAN ">DL;x\nsome gene\nMKV\n", ":5: this is a PIR"},
        {"short lost header", "MKVLAW\n" CLEAN, ":1: 'MKVLAW' may belong to a sequence"},
        {"blocks without a header", "seq1\n1 mkvlawheag mk\n" CLEAN, ":2: '1 mkvlawheag mk' may"},
        {"qualities", ">a\n40 40 38\n>b\n12 9\n", "headers but no residues"},
        {"markup", ">a\nMKV<br>\n", ":2: '<' inside a sequence"},
        {"lost header", LONG_RUN "\n" CLEAN, ":1: a sequence without"},
        {"joined without a break", ">a\nMKV>b\nHEAG\n", ":2: '>' inside a sequence"},
        {"punctuation", ">a\r\nMKV\r\nL,AW\r\n", ":3: ',' is not a residue"},
        {"accent", ">a\nMK\xc3\xa9V\n", ":2: byte 0xC3"},
        {"FASTQ cut in the letters", "@a\nMKV", "cut off before its '+'"},
        {"FASTQ cut in the qualities", "@a\nMKV\n+\nII", "cut off in its qualities"},
        {"too many qualities", "@a\nMKV\n+\nIIII\n", ":4: the FASTQ record's qualities"},
        {"FASTQ cut before FASTA", "@a\nM\n>b\nK\n", ":3: the FASTQ record is cut off"},
        {"lost FASTQ header", "@a\nM\n+\nI\nb\nK\n+\nI\n", ":5: expected a FASTQ header"},
        {"DNA", ">a\nacgtacgtnnnnnnnnnnacgtacgt\n", "are DNA, but the scoring (BLOSUM62)"},
    };
    const struct scoring scoring = protein();
    check_samples(samples, COUNT_OF(samples), scoring);
    check_bytes("UTF-16", "\xff\xfe>\0a\0\n\0M\0", 10, "UTF-16", &scoring);
    check_bytes("UTF-16 without a mark", "\0>\0a\0\n\0M", 8, "UTF-16", &scoring);
    check_bytes("xz",
                "\xfd"
                "7zXZ\0\0\4",
                8, "archive other than gzip", &scoring);
}

static void dna_is_read_as_four_bases_and_n(void **state)
{
    (void)state;
    static const struct sample samples[] = {
        {"RNA and IUPAC codes", ">a\nacguRYNX\n", ">a\nACGTNNNN\n"},
        {"protein", ">a\nMKVLEEFQPILAW\n", "are protein, but the scoring (match 2, mismatch -3)"},
    };
    check_samples(samples, COUNT_OF(samples), dna());
}

/* Appends a gzip member and returns the new size. */
static size_t add_member(uint8_t *bytes, size_t size, size_t capacity, const char *text)
{
    z_stream stream = {.next_in = (Bytef *)text,
                       .avail_in = (uInt)strlen(text),
                       .next_out = bytes + size,
                       .avail_out = (uInt)(capacity - size)};
    const int gzip_window_bits = MAX_WBITS + 16;
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, gzip_window_bits, 8, Z_DEFAULT_STRATEGY);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return size + stream.total_out;
}

static void gzip_members_are_joined_and_damage_is_noticed(void **state)
{
    (void)state;
    const struct scoring scoring = protein();
    uint8_t bytes[256] = {0};
    const size_t first = add_member(bytes, 0, sizeof bytes, ">a\nMKV");
    const size_t size = add_member(bytes, first, sizeof bytes, "LAW\n>b\nHEAG\n");
    check_bytes("two members", bytes, size, CLEAN, &scoring);

    for (size_t cut = 1; cut < size; cut++)
        if (cut != first)
            check_bytes("cut", bytes, cut, "gzip data is cut off", &scoring);

    check_bytes("padded with zeros", bytes, sizeof bytes, CLEAN, &scoring);
    snprintf((char *)bytes + size, sizeof bytes - size, ">c\nW\n");
    check_bytes("joined to a plain file", bytes, size + 5, "other data follows", &scoring);

    bytes[size - 5] ^= 1;
    check_bytes("wrong CRC", bytes, size, "gzip data is corrupt", &scoring);
}

/* Lines of many lengths around a power of two put each part of a CRLF last in a chunk. */
static void long_lines_survive_chunk_boundaries(void **state)
{
    (void)state;
    static char text[(1 << 18) + 64];
    const struct scoring scoring = protein();
    for (size_t length = (1 << 18) - 12; length < (1 << 18) + 4; length++) {
        memset(stpcpy(text, ">a\r\n"), 'W', length);
        const char *end = stpcpy(text + 4 + length, "\r\n>b\r\nK\r\n%");
        check_bytes("line number", text, (size_t)(end - text), ":5: '%'", &scoring);

        struct sequence_set set = read_sequences(scratch_file(text, strlen(text) - 1), &scoring);
        assert_int_equal(set.count, 2);
        assert_int_equal(sequence_at(&set, 0).length, length);
        assert_int_equal(sequence_at(&set, 1).length, 1);
        sequence_set_free(&set);
    }
}

static void a_sequence_past_the_limit_is_refused(void **state)
{
    (void)state;
    struct sequence_set set = {0};
    struct error error;
    const uint8_t residue = 0;
    assert_ok(sequence_set_add(&set, "big", (struct sequence){&residue, 1}, &error), error);
    assert_false(
        sequence_set_extend(&set, (struct sequence){&residue, SEQUENCE_LENGTH_MAX}, &error));
    assert_string_equal(error.message,
                        "sequence big is longer than the limit of 1073741824 residues");
    sequence_set_free(&set);
}

static void sequences_are_ordered_longest_first_and_ties_stay(void **state)
{
    (void)state;
    const size_t lengths[] = {5, 0, 2053, 1 << 22, 5, SEQUENCE_LENGTH_MAX, 2048, (1 << 22) + 5};
    struct sequence_entry entries[COUNT_OF(lengths)];
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        entries[i] = (struct sequence_entry){.length = lengths[i]};
    struct error error;
    uint32_t *order = sequence_set_by_length(
        &(struct sequence_set){COUNT_OF(lengths), .entries = entries}, &error);
    const uint32_t expected[] = {5, 7, 3, 2, 6, 0, 4, 1};
    assert_memory_equal(order, expected, sizeof expected);
    free(order);
}

static void real_proteins_are_all_there(void **state)
{
    (void)state;
    const struct scoring scoring = protein();
    struct sequence_set set = read_sequences(REAL_PROTEINS_PATH, &scoring);
    assert_int_equal(set.count, 20000);
    assert_int_equal(set.residue_count, 9055569);
    sequence_set_free(&set);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(untidy_files_read_as_the_clean_one),
        cmocka_unit_test(other_files_are_refused_with_the_cause),
        cmocka_unit_test(dna_is_read_as_four_bases_and_n),
        cmocka_unit_test(gzip_members_are_joined_and_damage_is_noticed),
        cmocka_unit_test(long_lines_survive_chunk_boundaries),
        cmocka_unit_test(a_sequence_past_the_limit_is_refused),
        cmocka_unit_test(sequences_are_ordered_longest_first_and_ties_stay),
        cmocka_unit_test(real_proteins_are_all_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
