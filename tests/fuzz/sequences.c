#include "tests/fuzz/fuzz.h"
#include "workloads/smith_waterman/sequence_file.h"

static void require_equal(const struct sequence_set *a, const struct sequence_set *b)
{
    require(a->count == b->count && a->residue_count == b->residue_count);
    require(memcmp(a->residues, b->residues, a->residue_count) == 0);
    for (size_t i = 0; i < a->count; i++) {
        require(sequence_at(a, i).length == sequence_at(b, i).length);
        require(strcmp(sequence_name(a, i), sequence_name(b, i)) == 0);
    }
}

static void require_round_trip(const struct sequence_set *set, const struct scoring *scoring)
{
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    sequence_file_write(set, file, scoring);
    fclose(file);

    struct sequence_set again = {0};
    struct error error;
    const struct reading reading = {.alphabet = scoring->is_dna ? ALPHABET_DNA : ALPHABET_PROTEIN};
    if (sequence_file_read(&again, file_of(text, size), scoring, reading, &error))
        require_equal(set, &again);
    else /* a header loses all but its name, which may then look like PIR's */
        require(strstr(error.message, "PIR"));
    sequence_set_free(&again);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct scoring scorings[2];
    struct error error;
    if (!scorings[0].letter_count)
        require(scoring_from_matrix(&scorings[0], "BLOSUM62", &error) &&
                scoring_from_match(&scorings[1], 2, -3, &error));

    const struct scoring *scoring = &scorings[size % 2];
    const char *path = file_of(bytes, size);
    struct sequence_set set = {0}, qualities = {0};
    const struct reading reading = {.dots = (enum dots)(size / 2 % (DOTS_UNKNOWN + 1)),
                                    .qualities = &qualities};
    if (accepted(sequence_file_read(&set, path, scoring, reading, &error), path, &error)) {
        require(set.count > 0);
        for (size_t i = 0; i < set.residue_count; i++)
            require(set.residues[i] < scoring->letter_count);
        require_round_trip(&set, scoring);
        require(qualities.count <= set.count);
        for (size_t i = 0; i < qualities.residue_count; i++)
            require(qualities.residues[i] > ' ' && qualities.residues[i] <= '~');
    }
    sequence_set_free(&qualities);
    char *text = strndup((const char *)bytes, size);
    sequence_set_free(&set);
    if (sequence_text_read(&set, "text", text, scoring, &error) && set.residue_count > 0)
        require_round_trip(&set, scoring);
    free(text);
    sequence_set_free(&set);
    return 0;
}
