#include "tests/fuzz/fuzz.h"
#include "workloads/smith_waterman/scoring.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *path = file_of(bytes, size);
    struct scoring scoring;
    struct error error;
    if (!accepted(scoring_from_matrix(&scoring, path, &error), path, &error))
        return 0;

    const struct score_range range = scoring_range(&scoring);
    require(range.lowest >= -SCORING_COST_MAX && range.highest <= SCORING_COST_MAX);
    require(scoring.letter_count <= LETTERS_MAX);
    for (int letter = 'A'; letter <= 'Z'; letter++)
        require(scoring_code(&scoring, (char)letter) < scoring.letter_count);
    return 0;
}
