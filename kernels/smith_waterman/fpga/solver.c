/* The systolic array's host: sends the database down the line once for each line's length of the
 * query, and rescores what overflowed. */
#include <stdlib.h>
#include <string.h>

#include "backends/fpga/circuit.h"
#include "kernels/smith_waterman/fpga/stream.h"
#include "kernels/smith_waterman/solvers.h"
#include "support/memory.h"
#include "workloads/smith_waterman/reference.h"

static const char SEPARATE_STRANDS[] = "separate-strands";

struct host {
    struct circuit *circuit;
    const struct search *input;
    struct stream stream;
    struct reference_row *rows;
    size_t row_capacity;
};

static void list_kernels(const struct device_info *device, struct kernel_list *kernels)
{
    (void)device;
    kernel_add(kernels, "portable", "the systolic array; both strands of DNA share its elements");
    kernel_add(kernels, SEPARATE_STRANDS, "the same, with passes of its own for each strand");
}

/* 0 if the design has none of that name, which is given as " NAME=". */
static unsigned parameter(const char *design, const char *name)
{
    const char *found = strstr(design, name);
    return found ? (unsigned)strtoul(found + strlen(name), NULL, 10) : 0;
}

static void *load(void *device, const struct input *input, struct error *error)
{
    struct circuit *circuit = device;
    const char *design = circuit->plugin->design;
    const struct array_shape shape = {parameter(design, " ELEMENTS="), parameter(design, " SLOTS="),
                                      parameter(design, " SCORE_BITS=")};
    if (shape.elements < 1 || shape.elements > 2000 || shape.slots < 1 || shape.slots > 2 ||
        shape.score_bits < 10 || shape.score_bits > 28) {
        error_set(error, ERROR_UNSUPPORTED,
                  "the design needs ELEMENTS of 1 to 2000, SLOTS of 1 or 2 and SCORE_BITS of 10 to "
                  "28, but is %s",
                  design);
        return NULL;
    }
    struct host *host = allocate(1, sizeof *host, error);
    if (host)
        *host = (struct host){circuit, input->data, .stream.shape = shape};
    return host;
}

static bool configure(void *state, const struct task *task, struct settings *settings,
                      struct error *error)
{
    struct host *host = state;
    const struct search *input = host->input;
    const bool is_separate = strcmp(settings->kernel, SEPARATE_STRANDS) == 0;
    memset(settings->tunables, 0, sizeof settings->tunables);
    if (!settings_choose_only_kernel(settings, is_separate ? SEPARATE_STRANDS : "portable",
                                     error) ||
        !reserve(&host->rows, &host->row_capacity, task->size, sizeof *host->rows, error))
        return false;
    if (!stream_takes(&input->scoring))
        SET_TEXT(settings->fallback, "the host scores every subject: the array takes gap costs up "
                                     "to 255, and matrix entries from -128 to 127");

    struct stream *stream = &host->stream;
    const bool shares = input->both_strands && !is_separate && stream->shape.slots == 2 &&
                        input->scoring.letter_count <= REVERSE_LETTERS;
    if (stream->beats && stream->shares_strands == shares)
        return true;
    stream_free(stream);
    stream->shares_strands = shares;
    return stream_build(stream, &input->scoring, &input->database, error);
}

static bool run_passes(struct host *host, const struct sequence *strands, int32_t *scores,
                       struct run_report *report, struct error *error)
{
    struct stream *stream = &host->stream;
    const struct circuit_plugin *plugin = host->circuit->plugin;
    const struct circuit_job job = {stream->beats, stream->beat_count, stream->residue_count,
                                    stream_take_reply, stream};
    for (size_t row = 0; row < strands->length; row += stream->shape.elements) {
        stream_start_pass(stream, &host->input->scoring, strands, row, scores);
        const uint64_t cycles = plugin->run(host->circuit, &job);
        if (cycles == 0)
            return fail(error, "the array did not give one reply for each residue");
        report->model = (struct cycle_count){report->model.cycles + cycles, plugin->clock_mhz,
                                             (double)stream->shape.elements};
    }
    return true;
}

static int32_t rescore(struct host *host, const struct sequence *strands, size_t subject)
{
    const struct search *input = host->input;
    int32_t best = 0;
    for (int strand = 0; strand <= host->stream.shares_strands; strand++) {
        const int32_t score = reference_score(&input->scoring, strands[strand],
                                              sequence_at(&input->database, subject), host->rows);
        best = MAX(best, score);
    }
    return best;
}

/* With one strand, or with the two that share the elements. */
static bool search_with(struct host *host, const struct sequence *strands, int32_t *scores,
                        struct run_report *report, struct error *error)
{
    const struct search *input = host->input;
    const bool fits = stream_takes(&input->scoring);
    for (size_t i = 0; i < input->database.count; i++)
        scores[i] = fits ? 0 : SCORE_OVERFLOWED;
    if (fits && !run_passes(host, strands, scores, report, error))
        return false;
    for (size_t i = 0; i < input->database.count; i++)
        if (scores[i] == SCORE_OVERFLOWED) {
            scores[i] = rescore(host, strands, i);
            report->tallies[TALLY_RESCORED]++;
        }
    return true;
}

static bool search_strand(void *state, struct sequence query, int32_t *scores,
                          struct run_report *report, struct error *error)
{
    return search_with(state, &query, scores, report, error);
}

static bool run(void *state, const struct task *task, void *answer, struct run_report *report,
                struct error *error)
{
    struct host *host = state;
    if (!host->stream.shares_strands)
        return search_strands(search_strand, host, task, answer, report, error);
    const struct sequence strands[] = {search_query(host->input, task->index, 0),
                                       search_query(host->input, task->index, 1)};
    return search_with(host, strands, answer, report, error);
}

static void host_close(void *state)
{
    struct host *host = state;
    stream_free(&host->stream);
    free(host->rows);
    free(host);
}

const struct solver search_fpga_solver = {
    .workload = "smith-waterman",
    .family = "fpga",
    .list_kernels = list_kernels,
    .load = load,
    .configure = configure,
    .run = run,
    .close = host_close,
};
