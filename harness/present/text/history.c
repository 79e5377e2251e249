#include "harness/present/text/history.h"

#include <math.h>
#include <string.h>

#include "support/basics.h"
#include "support/display.h"
#include "support/terminal.h"

enum {
    PANELS_MAX = 24,
    TEXT_DIGITS = 12,
    FIGURE_DIGITS = 7,
};

static void print_step(FILE *out, const struct history *history, const struct track *track,
                       const struct step *step)
{
    const struct identity_names names = identity_names(&track->identity);
    const struct commit *previous = &history->timeline.commits[track->commits[step->start - 1]];
    print_line(out, "  %s by %.1f%% than at %s, %s to %s %s: %s, %s, workload %.8s",
               step->after < step->before ? "slower" : "faster",
               100 * fabs(expm1(step->after - step->before)),
               commit_short_name(previous, TEXT_DIGITS).text,
               display_number(exp(step->before)).text, display_number(exp(step->after)).text,
               track->identity.record->unit, names.configuration, names.device,
               track->identity.record->workload_id);
    const char *before = track->drivers[step->start - 1], *after = track->drivers[step->start];
    if (strcmp(before, after) != 0)
        print_line(out, "    the driver changed from %s to %s", before, after);
}

/* Returns how many steps begin there. */
static size_t print_commit(FILE *out, const struct history *history, size_t commit)
{
    size_t count = 0;
    for (size_t t = 0; t < history->track_count; t++) {
        const struct track *track = &history->tracks[t];
        for (const struct step *step = track->steps; step < track->steps + track->step_count;
             step++) {
            if (track->commits[step->start] != commit)
                continue;
            if (count++ == 0)
                print_line(out, "%s %s", history->timeline.noun,
                           history->timeline.commits[commit].name);
            print_step(out, history, track, step);
        }
    }
    return count;
}

void history_print(FILE *out, const struct history *history)
{
    size_t changed_count = 0;
    for (size_t commit = 0; commit < history->timeline.count; commit++)
        changed_count += print_commit(out, history, commit) > 0;
    const char *noun = history->timeline.noun;
    const size_t count = history->timeline.count;
    if (changed_count > 0)
        fprintf(out, "lasting changes began at %zu of %zu %ss", changed_count, count, noun);
    else if (count < LASTING_POINTS + 2)
        fprintf(out, "too few %ss to show a lasting change: %zu of the %d needed", noun, count,
                LASTING_POINTS + 2);
    else
        fprintf(out, "no lasting change in %zu %ss", count, noun);
    fprintf(out, " (threshold %g%%)\n", 100 * history->threshold);
    if (count == 1 && history->run_count > 1 && strcmp(noun, "commit") == 0)
        fputs("All these runs are of one commit of swbench. To follow a driver, give each run "
              "--revision.\n",
              out);
}

static void add_panel(struct plot *plot, const struct track *track, size_t panel)
{
    const struct identity_names names = identity_names(&track->identity);
    char note[2 * IDENTITY_NAME_SIZE];
    SET_TEXT(note, "%s, workload %.8s", names.device, track->identity.record->workload_id);
    plot_add_text(plot, "panel_title", names.configuration);
    plot_add_text(plot, "panel_note", note);
    plot_add_text(plot, "panel_unit", track->identity.record->unit);
    plot_add_block(plot, names.configuration);

    for (size_t i = 0; i < track->point_count; i++)
        plot_add_row(plot, (double)track->commits[i] + 1, exp(track->log_rate[i]));
    for (const struct step *step = track->steps; step < track->steps + track->step_count; step++) {
        plot_add_number(plot, "step_panel", (double)panel);
        plot_add_number(plot, "step_commit", (double)track->commits[step->start] + 1);
        plot_add_number(plot, "step_percent", 100 * expm1(step->after - step->before));
    }
}

/* Those with a lasting change come first. Returns how many there was room for. */
static size_t add_panels(struct plot *plot, const struct history *history)
{
    size_t count = 0;
    for (int has_steps = 1; has_steps >= 0; has_steps--)
        for (size_t i = 0; i < history->track_count && count < PANELS_MAX; i++)
            if ((history->tracks[i].step_count > 0) == has_steps)
                add_panel(plot, &history->tracks[i], ++count);
    return count;
}

bool history_draw(const struct history *history, const struct plot_output *output,
                  struct error *error)
{
    struct plot *plot = plot_new("plots/history.gp", "commit rate", error);
    if (!plot)
        return false;
    char title[32], subtitle[256];
    SET_TEXT(title, "Speed by %s", history->timeline.noun);
    SET_TEXT(subtitle,
             "Each run's fastest repeats, oldest %s first. A vertical line marks where a lasting "
             "change began.",
             history->timeline.noun);
    plot_set_text(plot, "title", title);
    plot_set_text(plot, "subtitle", subtitle);
    for (size_t i = 0; i < history->timeline.count; i++)
        plot_add_text(plot, "commit",
                      commit_short_name(&history->timeline.commits[i], FIGURE_DIGITS).text);
    const size_t panel_count = add_panels(plot, history);
    if (panel_count < history->track_count) {
        char footnote[128];
        SET_TEXT(footnote, "%zu of %zu configurations are shown, those that changed first.",
                 panel_count, history->track_count);
        plot_set_text(plot, "footnote", footnote);
    }
    const bool saved = plot_save(plot, "history", output, error);
    plot_free(plot);
    return saved;
}
