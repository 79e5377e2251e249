/* The figure that plots/cascade.gp draws: a panel for each kind of efficiency. */
#include <math.h>
#include <stdlib.h>

#include "harness/analysis/study/portability.h"
#include "harness/present/figures/kinds.h"
#include "support/basics.h"
#include "support/memory.h"
#include "support/message.h"

struct ranked {
    double efficiency;
    size_t platform;
};

static int compare_falling(const void *left, const void *right)
{
    const struct ranked *a = left, *b = right;
    if (a->efficiency != b->efficiency)
        return a->efficiency < b->efficiency ? 1 : -1;
    return a->platform < b->platform ? -1 : 1;
}

static void list_efficiency(struct plot *plot, const struct platform *platform,
                            const struct backend_portability *backend, enum efficiency_kind kind,
                            double percent)
{
    const char *quantity = kind == EFFICIENCY_APPLICATION ? "Application efficiency (%)"
                                                          : "Architectural efficiency (%)";
    plot_list_point(plot, (struct plot_point){platform->device->name,
                                              backend->example->backend,
                                              quantity,
                                              NAN,
                                              {percent, percent, percent}});
}

static void add_backend(struct plot *plot, const struct portability *portability, size_t index,
                        enum efficiency_kind kind, struct ranked *ranks)
{
    const struct backend_portability *backend = &portability->backends[index];
    size_t count = 0;
    for (size_t i = 0; i < portability->platform_count; i++)
        if (!backend->efficiencies[i].why_missing)
            ranks[count++] = (struct ranked){backend->efficiencies[i].of[kind], i};
    qsort(ranks, count, sizeof *ranks, compare_falling);

    plot_add_block(plot, backend->example->backend);
    plot_add_number(plot, "line_panel", kind + 1);
    plot_add_text(plot, "line_label", backend->example->backend);
    plot_add_number(plot, "line_colour", backend->example->backend_number + 1);
    double sum_of_inverses = 0;
    for (size_t i = 0; i < count; i++) {
        const double rank = (double)i + 1;
        sum_of_inverses += ranks[i].efficiency > 0 ? 1 / ranks[i].efficiency : INFINITY;
        plot_add_row(plot, kind + 1, (double)index + 1, rank, 100 * ranks[i].efficiency,
                     100 * rank / sum_of_inverses, (double)ranks[i].platform + 1);
        list_efficiency(plot, portability->platforms[ranks[i].platform], backend, kind,
                        100 * ranks[i].efficiency);
    }
}

static bool is_known(const struct portability *portability, size_t index, enum efficiency_kind kind)
{
    const struct backend_portability *backend = &portability->backends[index];
    for (size_t i = 0; i < portability->platform_count; i++)
        if (!backend->efficiencies[i].why_missing && isnan(backend->efficiencies[i].of[kind]))
            return false;
    return backend->missing_count < portability->platform_count;
}

static void note_left_out(struct plot *plot, const struct portability *portability)
{
    char missing[512] = "", reduced[256] = "", no_ceiling[256] = "", aside[1280] = "";
    for (size_t i = 0; i < portability->backend_count; i++) {
        const struct backend_portability *backend = &portability->backends[i];
        if (backend->missing_count > 0)
            message_append(missing, sizeof missing, ", ", "%s on %zu of %zu devices",
                           backend->example->backend, backend->missing_count,
                           portability->platform_count);
        if (backend->reduced_count > 0)
            message_append(reduced, sizeof reduced, ", ", "%s on %zu of %zu devices",
                           backend->example->backend, backend->reduced_count,
                           portability->platform_count);
        if (is_known(portability, i, EFFICIENCY_APPLICATION) &&
            !is_known(portability, i, EFFICIENCY_ARCHITECTURAL))
            message_append(no_ceiling, sizeof no_ceiling, ", ", "%s", backend->example->backend);
    }
    if (*missing)
        SET_TEXT(aside, "Not measured, and left out of its metric: %s.", missing);
    if (*reduced)
        message_append(aside, sizeof aside, " ", "Measured on only a part of the work: %s.",
                       reduced);
    if (*no_ceiling)
        message_append(aside, sizeof aside, " ",
                       "Left out of architectural efficiency, as a ceiling was not measured: %s.",
                       no_ceiling);
    if (*aside)
        plot_set_text(plot, "aside", aside);
}

static void add_panel(struct plot *plot, const struct portability *portability,
                      enum efficiency_kind kind, struct ranked *ranks)
{
    static const char *const titles[EFFICIENCY_KINDS] = {
        [EFFICIENCY_APPLICATION] = "Application efficiency (% of the fastest backend)",
        [EFFICIENCY_ARCHITECTURAL] = "Architectural efficiency (% of the ceiling)",
    };
    size_t line_count = 0;
    for (size_t i = 0; i < portability->backend_count; i++)
        if (is_known(portability, i, kind)) {
            add_backend(plot, portability, i, kind, ranks);
            line_count++;
        }
    if (line_count > 0)
        plot_add_text(plot, "panel_title", titles[kind]);
}

static bool add_panels(struct plot *plot, const struct portability *portability,
                       struct error *error)
{
    struct ranked *ranks = allocate(portability->platform_count, sizeof *ranks, error);
    if (!ranks)
        return false;
    plot_set_number(plot, "devices", (double)portability->platform_count);
    if (portability->platform_count <= FIGURE_DEVICES_MAX)
        for (size_t i = 0; i < portability->platform_count; i++)
            plot_add_text(plot, "device_name", portability->platforms[i]->device->name);
    for (enum efficiency_kind kind = 0; kind < EFFICIENCY_KINDS; kind++)
        add_panel(plot, portability, kind, ranks);
    note_left_out(plot, portability);
    free(ranks);
    return true;
}

bool fill_cascade(struct plot *plot, const struct dataset *dataset, struct error *error)
{
    struct portability portability;
    const bool ok = portability_measure(&portability, dataset, error) &&
                    (portability.platform_count < 2 || add_panels(plot, &portability, error));
    portability_free(&portability);
    return ok;
}
