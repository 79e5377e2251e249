/* plots/heat-map.gp with the number of work-groups in place of the tasks: a panel for each kernel
 * and task that ran with several numbers at one width. */
#include "harness/analysis/study/totals.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"

/* One kernel's records of one task. */
struct grid {
    const struct choice *kernel;
    const struct entry *entries;
    size_t count;
};

static const struct record *record_at(const struct grid *grid, size_t index)
{
    const struct record *record = grid->entries[index].record;
    return record_is_measured(record) && choice_allows(grid->kernel, record) ? record : NULL;
}

/* The lowest value above `previous`, or 0. A `width` of 0 allows any. */
static int next_value(const struct grid *grid, enum tunable tunable, int previous, int width)
{
    int next = 0;
    for (size_t i = 0; i < grid->count; i++) {
        const struct record *record = record_at(grid, i);
        if (!record || (width && record->tunables[TUNABLE_WORK_GROUP] != width))
            continue;
        const int value = record->tunables[tunable];
        next = value > previous && (!next || value < next) ? value : next;
    }
    return next;
}

/* Numbers that differ only from width to width are a solver's own choice. */
static bool is_swept(const struct grid *grid)
{
    for (int width = 0; (width = next_value(grid, TUNABLE_WORK_GROUP, width, 0));)
        if (next_value(grid, TUNABLE_GROUPS, next_value(grid, TUNABLE_GROUPS, 0, width), width))
            return true;
    return false;
}

static const struct record *best_in_cell(const struct grid *grid, int width, int groups)
{
    const struct record *best = NULL;
    for (size_t i = 0; i < grid->count; i++) {
        const struct record *record = record_at(grid, i);
        if (record && record->tunables[TUNABLE_WORK_GROUP] == width &&
            record->tunables[TUNABLE_GROUPS] == groups &&
            (!best || record->rate.median > best->rate.median))
            best = record;
    }
    return best;
}

static void add_cells(struct plot *plot, int panel, const struct grid *grid,
                      const struct record *best)
{
    int column = 0;
    for (int groups = 0; (groups = next_value(grid, TUNABLE_GROUPS, groups, 0));) {
        column++;
        for (int row = 1, width = 0; (width = next_value(grid, TUNABLE_WORK_GROUP, width, 0));
             row++) {
            const struct record *cell = best_in_cell(grid, width, groups);
            plot_add_row(plot, panel, column, row, groups, width, cell ? cell->rate.median : 0,
                         cell == best);
        }
    }
}

static void list_cells(struct plot *plot, const struct grid *grid, const char *label,
                       const char *unit)
{
    const char *device = grid->kernel->series->implementation->device->name;
    for (int width = 0; (width = next_value(grid, TUNABLE_WORK_GROUP, width, 0));) {
        struct phrase series;
        SET_TEXT(series.text, "%s, work-group %d", label, width);
        for (int groups = 0; (groups = next_value(grid, TUNABLE_GROUPS, groups, width));)
            plot_list_point(plot,
                            (struct plot_point){device, series.text, unit, groups,
                                                record_rate(best_in_cell(grid, width, groups))});
    }
}

static void add_panels(struct plot *plot, int *panel_count, const struct choice *kernel,
                       const struct dataset *dataset)
{
    const struct implementation *implementation = kernel->series->implementation;
    for (size_t task = 0; task < dataset->task_count; task++) {
        struct grid grid = {.kernel = kernel};
        grid.entries = series_entries(kernel->series, task, &grid.count);
        if (!is_swept(&grid))
            continue;
        struct phrase note;
        SET_TEXT(note.text, "%s, %s, %s %llu", implementation->label, kernel->kernel,
                 workload_phrase(dataset->workload, "{size}").text,
                 (unsigned long long)dataset->tasks[task]->size);
        plot_add_text(plot, "panel_title", implementation->device->name);
        plot_add_text(plot, "panel_note", note.text);
        plot_add_block(plot, implementation->device->name);
        add_cells(plot, ++*panel_count, &grid, choice_best(kernel, task));
        list_cells(plot, &grid, note.text, dataset->unit);
    }
}

bool fill_groups(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    int panel_count = 0;
    plot_set_text(plot, "unit", dataset->unit);
    plot_set_text(plot, "x_label", "Number of work-groups");
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        struct choice_set kernels;
        if (!choice_set_open(&kernels, platform, error))
            return false;
        for (size_t j = 0; j < platform->series_count; j++)
            choice_set_add_kernels(&kernels, &platform->series[j]);
        for (size_t k = 0; k < kernels.count; k++)
            add_panels(plot, &panel_count, &kernels.items[k].choice, dataset);
        choice_set_close(&kernels);
    }
    return true;
}

bool has_groups(const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->platform_count; i++)
        for (size_t j = 0; j < dataset->platforms[i].entry_count; j++)
            if (dataset->platforms[i].entries[j].record->tunables[TUNABLE_GROUPS])
                return true;
    return false;
}
