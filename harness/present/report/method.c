/* What the report's terms mean, and whose they are. */
#include "harness/present/report/sections.h"
#include "support/basics.h"

/* The meanings are patterns for `workload_phrase`. */
static const struct {
    const char *term, *meaning;
} terms[] = {
    {"Configuration", "one {task} on one device, with one backend, kernel and setting. It has a "
                      "rate only if its {answers} passed verification."},
    {"Rate", "for a configuration, the median of its timed repeats, which follow a warm-up. For a "
             "backend, all {work items} over all time, with the fastest setting for each {task}."},
    {"Interval", "where the median lies with 95% confidence; with fewer than six repeats, their "
                 "range. A backend's has every {task} at the same end, so it errs on the wide "
                 "side. It covers the noise within a run, and runs differ by more."},
    {"Settled", "there were six repeats or more, and the interval lies within the precision that "
                "the run asked for."},
    {"Lead", "one rate over another, on the {tasks} that both ran. It is a tie if their intervals "
             "overlap."},
    {"Ceiling", "the rate that a probe of the device's limit reached, as measured with this "
                "dataset and, on a CPU, with the backend's number of threads."},
    {"Application efficiency",
     "a backend's rate against the fastest backend's on the device, {task} by {task}."},
    {"Architectural efficiency", "a backend's rate against the device's ceiling."},
    {"Performance portability",
     "the metric of Pennycook, Sewall and Lee, “Implications of a metric for performance "
     "portability”, 2019, DOI 10.1016/j.future.2017.08.007."},
    {"Cascade", "the plot of Sewall, Pennycook, Jacobsen, Deakin and McIntosh-Smith, “Interpreting "
                "and visualizing performance portability metrics”, 2020, DOI "
                "10.1109/P3HPC51967.2020.00007."},
};

void write_method(struct document *document, const struct study_input *input)
{
    const struct workload *workload = results_workload(&input->results);
    document_heading(document, 2, "Method");
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        document->format->definition(document->file, terms[i].term,
                                     workload_phrase(workload, terms[i].meaning).text);
}
