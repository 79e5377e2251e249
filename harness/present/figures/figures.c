#include "harness/present/figures/figures.h"

#include <stdlib.h>
#include <string.h>

#include "harness/analysis/study/excerpt.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"
#include "support/display.h"
#include "support/message.h"

#define LINES .script = "plots/lines.gp", .columns = "panel, x, y, low, high"
#define BARS .script = "plots/bars.gp", .columns = "quantity, row, value, low, high, hollow"
#define INTERVALS "Error bars: each median's 95% interval, or the range of under six repeats."
#define NO_SWEEP "no backend ran at two work-group sizes (run --work-group)"

const struct figure_kind figure_kinds[] = {
    {"best", "Best speed of each device and backend", BARS,
     .note = "All {work items} over all time, with the fastest setting for each {task}. " INTERVALS,
     .lacks = "no configuration was measured", .fill = fill_best},
    {"{size}", "Speed against {size}", LINES,
     .note = "The fastest setting for each {task}. " INTERVALS,
     .lacks = "no configuration was measured", .fill = fill_size},
    {"work-group", "Speed against work-group size", LINES,
     .note = "All {work items} over all time. " INTERVALS, .lacks = NO_SWEEP,
     .fill = fill_work_group, .is_telling = sweeps_work_groups},
    {"heat-map", "Speed by work-group size and {size}", .script = "plots/heat-map.gp",
     .columns = "panel, column, row, {size}, work-group size, rate, best of its column",
     .note = "A dot marks the best work-group size for each {task}. Grey: not measured.",
     .lacks = NO_SWEEP, .fill = fill_heat_map},
    {"groups", "Speed by the number and the size of work-groups", .script = "plots/heat-map.gp",
     .columns = "panel, column, row, work-groups, work-group size, rate, best of its panel",
     .note = "A dot marks the best pair. Grey: not measured.",
     .lacks = "no kernel ran at two numbers of work-groups (run --groups)", .fill = fill_groups,
     .applies = has_groups},
    {"apis", "API against API on one device", LINES,
     .note = "Solid: each API's fastest kernel for each {task}. Dashed: its portable one, if that "
             "is another. " INTERVALS,
     .lacks = "no device ran the same {task} through two APIs", .fill = fill_apis},
    {"kernels", "Portable against tuned kernels", BARS,
     .note = "All {work items} over all time. " INTERVALS,
     .lacks = "no backend ran both its portable kernel and another (run --kernel all)",
     .fill = fill_kernels},
    {"threads", "Thread scaling", LINES,
     .note =
         "Efficiency is the speed per thread, relative to that at the fewest threads. " INTERVALS,
     .lacks = "no backend ran at two numbers of threads (run --threads)", .fill = fill_threads},
    {"time", "Kernel, transfer and set-up time", BARS,
     .note =
         "One run of each {task} at its fastest setting, by the device's clock. Set-up is "
         "packing and uploading the {dataset} once, and compiling for each {task}. It is outside "
         "the rate.",
     .lacks = "no record has kernel or transfer times", .fill = fill_time},
    {"time-by-size", "Kernel and total time against {size}", LINES,
     .note = "Solid: by the wall clock, with read-back. Dashed: by the device's clock. The fastest "
             "setting for each {task}. " INTERVALS,
     .lacks = "no record has kernel times", .fill = fill_time_by_size,
     .is_telling = has_kernel_times_by_size, .applies = has_kernel_times_by_size},
    {"phases", "Time by phase", BARS,
     .note = "One run of each {task} at its fastest setting. A phase that a kernel does not keep "
             "apart is part of the first.",
     .lacks = "no record has the times of phases", .fill = fill_phases, .applies = has_phases},
    {"{condition}", "Speed by {condition}", BARS,
     .note = "The fastest setting for each {task}. Figures against {size} show the lowest "
             "{condition}. " INTERVALS,
     .lacks = "only one {condition} was measured", .fill = fill_conditions,
     .applies = has_conditions},
    {"energy", "Speed per watt", BARS, .note = "At the fastest setting for each {task}.",
     .lacks = "no record has a power reading", .fill = fill_energy},
    {"counters", "Performance counters", BARS, .note = "At the fastest setting for each {task}.",
     .lacks = "no record has a counter's value", .fill = fill_counters},
    {"cascade", "Performance-portability cascade", .script = "plots/cascade.gp",
     .columns = "panel, backend, rank, efficiency (%), metric up to that rank (%), device",
     .note = "Devices are ranked by each backend's efficiency on them. The metric is the harmonic "
             "mean, and 0 if the backend cannot run on one.",
     .lacks = "it needs two devices", .fill = fill_cascade, .sums_up_devices = true},
    {"model", "Modelled speed of simulated hardware", LINES,
     .note = "Modelled, not measured: {work items} over the cycles that a simulator counted, times "
             "the clock that the design was routed for. No such device was run.",
     .lacks = "no simulator ran a design that has been routed", .fill = fill_model,
     .applies = has_simulations},
    {0},
};

static bool has_label(const struct dataset *dataset, const char *label)
{
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        for (size_t j = 0; j < platform->entry_count; j++)
            if (platform->entries[j].run->label &&
                strcmp(platform->entries[j].run->label, label) == 0)
                return true;
    }
    return false;
}

static bool is_label_of_earlier_run(const struct study *study, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (study->runs[i]->label && strcmp(study->runs[i]->label, study->runs[index]->label) == 0)
            return true;
    return false;
}

static void set_labels(struct plot *plot, const struct study *study, const struct dataset *dataset)
{
    char labels[1024] = "";
    for (size_t i = 0; i < study->run_count; i++) {
        const char *label = study->runs[i]->label;
        if (label && !is_label_of_earlier_run(study, i) && has_label(dataset, label))
            message_append(labels, sizeof labels, "; ", "%s", label);
    }
    plot_set_text(plot, "run_labels", labels);
}

struct phrase figure_name(const struct figure_kind *kind, const struct workload *workload)
{
    struct phrase name = workload_phrase(workload, kind->name);
    for (char *space; (space = strchr(name.text, ' '));)
        *space = '-';
    return name;
}

struct phrase figure_file_name(const struct figure_kind *kind, const struct dataset *dataset)
{
    struct phrase name = figure_name(kind, dataset->workload);
    if (dataset->number > 1)
        message_append(name.text, sizeof name.text, "-", "%d", dataset->number);
    return name;
}

static struct plot *prepare(const struct figure_kind *kind, const struct study *study,
                            const struct dataset *dataset, struct error *error)
{
    const struct workload *workload = dataset->workload;
    struct plot *plot =
        plot_new(kind->script, workload_phrase(workload, kind->columns).text, error);
    if (!plot)
        return NULL;
    plot_set_text(plot, "title", workload_phrase(workload, kind->title).text);
    plot_set_text(plot, "subtitle", dataset->title);
    plot_set_text(plot, "footnote", workload_phrase(workload, kind->note).text);
    set_labels(plot, study, dataset);
    if (study->conflict_count > 0)
        plot_set_text(plot, "warning",
                      "Score checksums disagree: some of these runs gave wrong answers.");
    if (kind->fill(plot, dataset, error))
        return plot;
    plot_free(plot);
    return NULL;
}

static struct plot *prepare_excerpt(const struct figure_kind *kind, const struct study *study,
                                    const struct dataset *dataset, struct error *error)
{
    struct dataset excerpt;
    if (!dataset_excerpt(&excerpt, dataset, FIGURE_DEVICES_MAX, error))
        return NULL;
    SET_TEXT(excerpt.title, "Of %s devices, %d: the fastest and the slowest of each model. %.400s",
             display_count((double)dataset->platform_count).text, FIGURE_DEVICES_MAX,
             dataset->title);
    struct plot *plot = prepare(kind, study, &excerpt, error);
    free((void *)excerpt.platforms);
    return plot;
}

struct plot *figure_prepare(const struct figure_kind *kind, const struct study *study,
                            const struct dataset *dataset, bool is_asked_for, struct error *error)
{
    if (!is_asked_for && kind->is_telling && !kind->is_telling(dataset))
        return plot_new(kind->script, "", error);
    if (dataset->platform_count > FIGURE_DEVICES_MAX && !kind->sums_up_devices) {
        struct plot *plot = prepare_excerpt(kind, study, dataset, error);
        if (!plot || !plot_is_empty(plot))
            return plot;
        plot_free(plot); /* a few of the other devices may have what it needs */
    }
    return prepare(kind, study, dataset, error);
}
