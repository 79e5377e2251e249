#include "harness/sweep/options.h"
#include "tests/fuzz/fuzz.h"
#include "workloads/smith_waterman/workload.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static struct sweep_setup setup;
    const char *path = file_of(bytes, size);
    struct search_options options = search_defaults;
    const struct workload_flags flags = {.preset = path, .own = {&options}};
    struct error error;
    const bool is_resolved = agenda_resolve(
        &setup.agenda, &flags, &(struct given_flags){0},
        &(struct preset_target){sweep_option_groups, &setup.options, KEYS_ALL}, &error);
    struct number_list study_lengths;
    struct search_spec spec;
    if (accepted(is_resolved, path, &error) &&
        search_spec_of(&setup.agenda.items->common, &options, &study_lengths, &spec, &error)) {
        require(spec.query_length_count > 0 && spec.database_size > 0);
        for (size_t i = 0; i < spec.query_length_count; i++)
            require(spec.query_lengths[i] > 0);
        for (size_t i = 0; i < spec.database_paths.count; i++)
            require(spec.database_paths.values[i][0]);
        require(spec.gap_open >= 0 && spec.gap_extend >= 0 && setup.options.repeats >= 0);
    }
    agenda_free(&setup.agenda);
    return 0;
}
