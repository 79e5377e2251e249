#include "tests/support/inputs.h"

#include <sys/mman.h>
#include <unistd.h>

#include "support/basics.h"
#include "tests/support/test.h"
#include "workloads/smith_waterman/sequence_file.h"

struct scoring built_in_scoring(const char *matrix, long gap_open, long gap_extend)
{
    struct scoring scoring;
    struct error error;
    assert_ok(scoring_from_matrix(&scoring, matrix, &error), error);
    assert_ok(scoring_set_gaps(&scoring, gap_open, gap_extend, &error), error);
    return scoring;
}

struct sequence_set read_sequences(const char *path, const struct scoring *scoring)
{
    struct sequence_set set = {0};
    struct error error;
    assert_ok(sequence_file_read(&set, path, scoring, (struct reading){0}, &error), error);
    return set;
}

const char *scratch_file(const void *bytes, size_t size)
{
    static int file = -1;
    static char path[32];
    if (file < 0)
        file = memfd_create("scratch", 0);
    assert_int_equal(ftruncate(file, 0), 0);
    assert_int_equal(pwrite(file, bytes, size, 0), size);
    SET_TEXT(path, "/proc/self/fd/%d", file);
    return path;
}

struct scoring dna_scoring(long match, long mismatch, long open, long extend)
{
    struct error error;
    struct scoring scoring;
    assert_ok(scoring_from_match(&scoring, match, mismatch, &error), error);
    assert_ok(scoring_set_gaps(&scoring, open, extend, &error), error);
    return scoring;
}
