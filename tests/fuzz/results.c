#include "harness/results/results.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *path = file_of(bytes, size);
    struct results results = {0};
    struct error error;
    const bool ok = accepted(results_read(&results, path, &error), path, &error);
    for (size_t i = 0; ok && i < results.record_count; i++) {
        const struct record *record = &results.records[i];
        require(results_find_run(&results, record->run) && record->status < STATUS_COUNT);
        cJSON *written = record_to_json(record);
        require(written);
        cJSON_Delete(written);
    }
    results_free(&results);
    return 0;
}
