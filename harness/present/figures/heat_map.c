/* The figure that plots/heat-map.gp draws: a panel for each series that swept its work-group. */
#include "harness/analysis/study/contrast.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"

static void add_column(struct plot *plot, int panel, int column, const struct choice_set *sizes,
                       const struct dataset *dataset, size_t task)
{
    struct choice any_size = sizes->items[0].choice;
    any_size.value = 0;
    const struct record *best = choice_best(&any_size, task);
    for (size_t row = 0; row < sizes->count; row++) {
        const struct choice *size = &sizes->items[row].choice;
        const struct record *cell = choice_best(size, task);
        plot_add_row(plot, panel, column, (double)row + 1, (double)dataset->tasks[task]->size,
                     size->value, cell ? cell->rate.median : 0, cell && cell == best);
    }
}

static void list_row(struct plot *plot, const struct choice *size, const char *label,
                     const struct dataset *dataset)
{
    char series[STUDY_NAME_SIZE + 64];
    SET_TEXT(series, "%s, work-group %d", label, size->value);
    for (size_t task = 0; task < dataset->task_count; task++) {
        const struct record *cell = choice_best(size, task);
        if (cell)
            plot_list_point(plot, (struct plot_point){size->series->implementation->device->name,
                                                      series, dataset->unit, (double)cell->size,
                                                      record_rate(cell)});
    }
}

static void add_panel(struct plot *plot, int panel, const struct choice_set *sizes,
                      const struct dataset *dataset)
{
    const struct choice *first = &sizes->items[0].choice;
    const struct implementation *implementation = first->series->implementation;
    char note[STUDY_NAME_SIZE + 32];
    SET_TEXT(note, "%s%s", implementation->label,
             first->kernel_class == KERNEL_PORTABLE && implementation->backend_is_tuned
                 ? ", portable kernel"
                 : "");
    plot_add_text(plot, "panel_title", implementation->device->name);
    plot_add_text(plot, "panel_note", note);
    plot_add_block(plot, implementation->device->name);
    int column = 0;
    for (size_t task = 0; task < dataset->task_count; task++) {
        size_t attempts;
        series_entries(first->series, task, &attempts);
        if (attempts > 0)
            add_column(plot, panel, ++column, sizes, dataset, task);
    }
    for (size_t row = 0; row < sizes->count; row++)
        list_row(plot, &sizes->items[row].choice, note, dataset);
}

bool fill_heat_map(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    int panel_count = 0;
    plot_set_text(plot, "unit", dataset->unit);
    plot_set_text(plot, "x_label", workload_phrase(dataset->workload, "{Size axis}").text);
    for (size_t i = 0; i < dataset->platform_count; i++) {
        const struct platform *platform = &dataset->platforms[i];
        struct choice_set sizes;
        if (!choice_set_open(&sizes, platform, error))
            return false;
        for (size_t j = 0; j < platform->series_count; j++) {
            /* A map shows one class of kernel: the tuned ones if they were swept. */
            struct choice kernels = {.series = &platform->series[j], .kernel_class = KERNEL_TUNED};
            if (!choice_is_swept(&kernels, TUNABLE_WORK_GROUP, dataset))
                kernels.kernel_class = KERNEL_PORTABLE;
            if (!choice_is_swept(&kernels, TUNABLE_WORK_GROUP, dataset))
                continue;
            sizes.count = 0;
            choice_set_add_values(&sizes, kernels, TUNABLE_WORK_GROUP);
            if (sizes.count >= 2)
                add_panel(plot, ++panel_count, &sizes, dataset);
        }
        choice_set_close(&sizes);
    }
    return true;
}
