/* The figures that plots/lines.gp draws: a panel for each device, a line for each backend. */
#include "harness/analysis/study/contrast.h"
#include "harness/analysis/study/models.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"

struct lines {
    struct plot *plot;
    const struct dataset *dataset;
    int panel; /* the current one, from 1 */
    bool speeds_are_log;
    const char *device;
    char y_label[128], label[STUDY_NAME_SIZE + 32]; /* of the current panel and line */
};

/* Panels on the same axis share its range. */
enum axis {
    AXIS_ACCELERATORS,
    AXIS_CPUS,
    AXIS_PERCENT,
};

static enum axis speed_axis(const struct platform *platform)
{
    return platform->device->is_cpu ? AXIS_CPUS : AXIS_ACCELERATORS;
}

static struct lines open_lines(struct plot *plot, const struct dataset *dataset,
                               const char *x_label, int x_base)
{
    plot_set_text(plot, "x_label", x_label);
    plot_set_number(plot, "x_base", x_base);
    return (struct lines){.plot = plot, .dataset = dataset};
}

static struct lines open_size_lines(struct plot *plot, const struct dataset *dataset)
{
    bool doubles = true;
    for (size_t task = 0; task < dataset->task_count; task++)
        doubles &= __builtin_popcountll(dataset->tasks[task]->size) == 1;
    return open_lines(plot, dataset, workload_phrase(dataset->workload, "{Size axis}").text,
                      doubles ? 2 : 10);
}

static void add_panel(struct lines *lines, const char *device, const char *note,
                      const char *y_label, enum axis axis)
{
    plot_add_text(lines->plot, "panel_title", device);
    plot_add_text(lines->plot, "panel_note", note);
    plot_add_text(lines->plot, "panel_y_label", y_label);
    plot_add_number(lines->plot, "panel_axis", axis);
    plot_add_number(lines->plot, "panel_is_log", lines->speeds_are_log && axis != AXIS_PERCENT);
    lines->panel++;
    lines->device = device;
    SET_TEXT(lines->y_label, "%s", y_label);
}

static void add_styled_line(struct lines *lines, const struct series *series, const char *suffix,
                            bool is_dashed)
{
    const struct implementation *implementation = series->implementation;
    char comment[2 * STUDY_NAME_SIZE + 40];
    SET_TEXT(lines->label, "%s%s", implementation->label, suffix);
    SET_TEXT(comment, "%s: %s", implementation->device->name, lines->label);
    plot_add_block(lines->plot, comment);
    plot_add_number(lines->plot, "line_panel", lines->panel);
    plot_add_text(lines->plot, "line_label", lines->label);
    plot_add_number(lines->plot, "line_colour", implementation->backend_number + 1);
    plot_add_number(lines->plot, "line_marker",
                    implementation->backend_number + 3 * implementation->variant + 1);
    plot_add_number(lines->plot, "line_dashed", is_dashed);
}

static void add_line(struct lines *lines, const struct choice *choice)
{
    const bool is_portable =
        choice->kernel_class == KERNEL_PORTABLE && choice->series->implementation->backend_is_tuned;
    add_styled_line(lines, choice->series, is_portable ? ", portable kernel" : "", is_portable);
}

static void add_point(struct lines *lines, double x, struct interval y, double scale)
{
    y = (struct interval){y.median * scale, y.low * scale, y.high * scale};
    plot_add_row(lines->plot, lines->panel, MAX(x, 1), y.median, y.low, y.high);
    plot_list_point(lines->plot,
                    (struct plot_point){lines->device, lines->label, lines->y_label, x, y});
}

static struct interval percent_of(const struct record *record, const struct record *base)
{
    if (record == base)
        return (struct interval){100, 100, 100};
    const struct interval own = record_rate(record), other = record_rate(base);
    return (struct interval){100 * own.median / other.median, 100 * own.low / other.high,
                             100 * own.high / other.low};
}

/* Draws a choice's speed for each task, or its percentage of the reference's. */
static void add_size_line(struct lines *lines, const struct choice *choice,
                          const struct choice *reference)
{
    bool is_started = false;
    for (size_t task = 0; task < lines->dataset->task_count; task++) {
        const struct record *best = choice_best(choice, task);
        const struct record *base = reference ? choice_best(reference, task) : NULL;
        if (!best || (reference && !base) || !stands_for_its_size(lines->dataset, task))
            continue;
        if (!is_started)
            add_line(lines, choice);
        is_started = true;
        add_point(lines, (double)best->size, base ? percent_of(best, base) : record_rate(best), 1);
    }
}

static int platform_threads(const struct platform *platform, const struct dataset *dataset)
{
    int most = 0;
    for (size_t i = 0; i < platform->series_count; i++) {
        const int threads =
            choice_threads(&(struct choice){.series = &platform->series[i]}, dataset);
        most = MAX(most, threads);
    }
    return most;
}

bool fill_size(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    (void)error;
    struct lines lines = open_size_lines(plot, dataset);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        if (!platform->is_measured)
            continue;
        const int threads = platform_threads(platform, dataset);
        char note[64] = "";
        if (threads)
            SET_TEXT(note, threads == 1 ? "on %d thread" : "on up to %d threads", threads);
        add_panel(&lines, platform->device->name, note, dataset->unit, speed_axis(platform));
        for (size_t j = 0; j < platform->series_count; j++)
            add_size_line(&lines, &(struct choice){.series = &platform->series[j]}, NULL);
    }
    return true;
}

bool has_simulations(const struct dataset *dataset)
{
    return dataset->simulation_count > 0;
}

static void add_model_line(struct lines *lines, const struct series *series)
{
    bool is_started = false;
    for (size_t task = 0; task < lines->dataset->task_count; task++) {
        const struct record *best = series_model(series, task);
        if (!best || !(best->model.rate > 0) || !stands_for_its_size(lines->dataset, task))
            continue;
        char suffix[64];
        SET_TEXT(suffix, ", %.60s", describe_model_clock(best->model.clock_mhz).text);
        if (!is_started)
            add_styled_line(lines, series, suffix, true);
        is_started = true;
        const double rate = best->model.rate;
        add_point(lines, (double)best->size, (struct interval){rate, rate, rate}, 1);
    }
}

/* The machine that simulated makes no difference, so there is one panel. */
bool fill_model(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    (void)error;
    struct lines lines = open_size_lines(plot, dataset);
    char y_label[128];
    SET_TEXT(y_label, "Modelled %s", dataset->unit);
    add_panel(&lines, "Simulated hardware", "", y_label, AXIS_ACCELERATORS);
    for (size_t i = 0; i < dataset->simulation_count; i++)
        for (size_t j = 0; j < dataset_simulations(dataset)[i].series_count; j++)
            add_model_line(&lines, &dataset_simulations(dataset)[i].series[j]);
    return true;
}

static bool are_known(struct samples seconds)
{
    bool is_known = seconds.count > 0;
    for (size_t i = 0; i < seconds.count; i++)
        is_known &= seconds.values[i] > 0;
    return is_known;
}

static bool has_kernel_time(const struct record *record)
{
    return record && are_known(record->kernel_s) && are_known(record->wall_s);
}

static bool platform_has_kernel_times(const struct platform *platform,
                                      const struct dataset *dataset)
{
    for (size_t i = 0; i < platform->series_count; i++)
        for (size_t task = 0; task < dataset->task_count; task++)
            if (has_kernel_time(
                    choice_best(&(struct choice){.series = &platform->series[i]}, task)))
                return true;
    return false;
}

bool has_kernel_times_by_size(const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->platform_count && dataset->task_count > 1; i++)
        if (platform_has_kernel_times(&dataset->platforms[i], dataset))
            return true;
    return false;
}

static void add_time_line(struct lines *lines, const struct series *series, bool of_kernels)
{
    bool is_started = false;
    for (size_t task = 0; task < lines->dataset->task_count; task++) {
        const struct record *best = choice_best(&(struct choice){.series = series}, task);
        if (!has_kernel_time(best) || !stands_for_its_size(lines->dataset, task))
            continue;
        if (!is_started)
            add_styled_line(lines, series, of_kernels ? ", kernel time" : ", total time",
                            of_kernels);
        is_started = true;
        const struct samples seconds = of_kernels ? best->kernel_s : best->wall_s;
        add_point(lines, (double)best->size, median_interval(seconds.values, seconds.count), 1000);
    }
}

bool fill_time_by_size(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    (void)error;
    struct lines lines = open_size_lines(plot, dataset);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        if (!platform_has_kernel_times(platform, dataset))
            continue;
        add_panel(&lines, platform->device->name, "", "Time (ms)", speed_axis(platform));
        for (size_t j = 0; j < platform->series_count; j++) {
            add_time_line(&lines, &platform->series[j], false);
            add_time_line(&lines, &platform->series[j], true);
        }
    }
    return true;
}

/* The vendor's own API, or else the first. NULL if there is none. */
static const struct series *find_baseline(const struct platform *platform)
{
    const struct series *baseline = platform_native(platform);
    for (size_t i = 0; i < platform->series_count && !baseline; i++)
        if (series_is_api(&platform->series[i]))
            baseline = &platform->series[i];
    return baseline;
}

static bool has_rival(const struct platform *platform, const struct choice *baseline,
                      const struct dataset *dataset)
{
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct choice other = {.series = &platform->series[i]};
        if (other.series != baseline->series && series_is_api(other.series) &&
            choice_contrast(&other, baseline, dataset).own.task_count > 0)
            return true;
    }
    return false;
}

/* All lines of a panel are shares of the same speeds, so the higher line is the faster. */
static void compare_apis(struct lines *lines, const struct platform *platform,
                         const struct choice *baseline)
{
    const char *name = baseline->series->implementation->backend;
    char y_label[128], note[128];
    SET_TEXT(y_label, "%% of %.40s's best", name);
    SET_TEXT(note, "100%%: the fastest kernel under %.40s", name);
    add_panel(lines, platform->device->name, note, y_label, AXIS_PERCENT);
    for (size_t i = 0; i < platform->series_count; i++) {
        const struct choice any = {.series = &platform->series[i]};
        const struct choice portable = {.series = any.series, .kernel_class = KERNEL_PORTABLE};
        if (!series_is_api(any.series))
            continue;
        add_size_line(lines, &any, baseline);
        if (choice_contrast(&portable, &any, lines->dataset).ratio < 1)
            add_size_line(lines, &portable, baseline);
    }
}

bool fill_apis(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    (void)error;
    struct lines lines = open_size_lines(plot, dataset);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        const struct choice baseline = {.series = find_baseline(platform)};
        if (baseline.series && has_rival(platform, &baseline, dataset))
            compare_apis(&lines, platform, &baseline);
    }
    return true;
}

static bool on_same_line(const struct totalled_choice *a, const struct totalled_choice *b)
{
    return a->choice.series == b->choice.series && a->choice.kernel_class == b->choice.kernel_class;
}

/* Every value of the tunable, for each series' tuned and portable kernels. */
static bool hold_sweep(struct choice_set *set, const struct platform *platform,
                       const struct dataset *dataset, enum tunable tunable, bool only_swept,
                       struct error *error)
{
    if (!choice_set_open(set, platform, error))
        return false;
    for (size_t i = 0; i < platform->series_count; i++) {
        for (enum kernel_class kernels = KERNEL_TUNED; kernels >= KERNEL_PORTABLE; kernels--) {
            const struct choice choice = {.series = &platform->series[i], .kernel_class = kernels};
            if (!only_swept || choice_is_swept(&choice, tunable, dataset))
                choice_set_add_values(set, choice, tunable);
        }
    }
    choice_set_total(set, dataset);
    return true;
}

static void add_sweep_lines(struct lines *lines, const struct choice_set *set, bool as_efficiency)
{
    const struct totalled_choice *first = NULL;
    for (size_t i = 0; i < set->count; i++) {
        const struct totalled_choice *point = &set->items[i];
        if (!first || !on_same_line(first, point)) {
            first = point;
            add_line(lines, &point->choice);
        }
        const double ideal =
            total_rate(&first->total).median * point->choice.value / first->choice.value;
        add_point(lines, point->choice.value, total_rate(&point->total),
                  as_efficiency ? 100 / ideal : 1);
    }
}

bool sweeps_work_groups(const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->platform_count; i++)
        for (size_t j = 0; j < dataset->platforms[i].series_count; j++)
            if (choice_is_swept(&(struct choice){.series = &dataset->platforms[i].series[j]},
                                TUNABLE_WORK_GROUP, dataset))
                return true;
    return false;
}

static bool add_sweeps(struct lines *lines, enum tunable tunable, struct error *error)
{
    const bool is_scaling = tunable == TUNABLE_THREADS;
    const bool only_swept = is_scaling || sweeps_work_groups(lines->dataset);
    for (size_t i = 0; i < lines->dataset->platform_count; i++) {
        const struct platform *platform = &lines->dataset->platforms[i];
        struct choice_set set;
        if (!hold_sweep(&set, platform, lines->dataset, tunable, only_swept, error))
            return false;
        char note[64] = "";
        if (set.task_count < lines->dataset->task_count)
            SET_TEXT(note, "over %zu of the %zu %s", set.task_count, lines->dataset->task_count,
                     workload_phrase(lines->dataset->workload, "{tasks}").text);
        if (set.count > 0) {
            add_panel(lines, platform->device->name, note, lines->dataset->unit,
                      speed_axis(platform));
            add_sweep_lines(lines, &set, false);
        }
        if (set.count > 0 && is_scaling) {
            add_panel(lines, platform->device->name, note, "Parallel efficiency (%)", AXIS_PERCENT);
            add_sweep_lines(lines, &set, true);
        }
        choice_set_close(&set);
    }
    return true;
}

bool fill_work_group(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    struct lines lines = open_lines(plot, dataset, "Work-group size (invocations)", 2);
    return add_sweeps(&lines, TUNABLE_WORK_GROUP, error);
}

bool fill_threads(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    struct lines lines = open_lines(plot, dataset, "Threads", 2);
    lines.speeds_are_log = true; /* so that ideal scaling is a straight line */
    plot_set_number(plot, "most_columns", 2);
    return add_sweeps(&lines, TUNABLE_THREADS, error);
}
