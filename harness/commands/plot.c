#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "harness/analysis/study/cautions.h"
#include "harness/cli/command.h"
#include "harness/present/figures/figures.h"
#include "support/basics.h"
#include "support/message.h"

struct plot_options {
    struct plot_output output;
    const char *width;
    struct text_list figures;
    struct study_options study;
};

/* A figure answers to its general name, and to every workload's own. */
static bool has_name(const struct figure_kind *kind, const char *name)
{
    for (const struct workload *const *workload = workloads; *workload; workload++)
        if (strcmp(figure_name(kind, *workload).text, name) == 0)
            return true;
    return strcmp(figure_name(kind, &general_workload).text, name) == 0;
}

static bool is_wanted(const struct figure_kind *kind, const struct text_list *names)
{
    for (size_t i = 0; i < names->count; i++)
        if (has_name(kind, names->values[i]))
            return true;
    return names->count == 0;
}

static bool check_figure_name(const char *name, struct error *error)
{
    char choices[256] = "";
    for (const struct figure_kind *kind = figure_kinds; kind->name; kind++) {
        if (has_name(kind, name))
            return true;
        message_append(choices, sizeof choices, ", ", "%s", figure_name(kind, workloads[0]).text);
    }
    return fail_input(error, "--figure: there is no '%s'; choose from %s", name, choices);
}

/* What a bare figure leaves out may be needed to read it rightly. */
static void print_caption(const struct plot *plot, const char *name)
{
    char line[4096];
    SET_TEXT(line, "Caption of %s: %s. %s. %s", name, plot_text(plot, "title"),
             plot_text(plot, "subtitle"), plot_text(plot, "footnote"));
    if (*plot_text(plot, "aside"))
        message_append(line, sizeof line, " ", "%s", plot_text(plot, "aside"));
    fflush(stdout);
    study_print_caution(NULL, line, false);
}

static bool save_figure(struct plot *plot, const struct figure_kind *kind,
                        const struct dataset *dataset, const struct plot_output *output,
                        struct error *error)
{
    const struct phrase name = figure_file_name(kind, dataset);
    if (!plot_save(plot, name.text, output, error))
        return false;
    plot_print_path(stdout, name.text, output);
    if (output->is_bare)
        print_caption(plot, name.text);
    return true;
}

/* Draws one kind of figure for each dataset that has data for it, and counts them. */
static bool draw_kind(const struct figure_kind *kind, const struct study_input *input,
                      const struct plot_options *options, size_t *drawn, struct error *error)
{
    for (size_t i = 0; i < input->shown_count; i++) {
        struct plot *plot =
            figure_prepare(kind, &input->study, input->shown[i], options->figures.count > 0, error);
        bool ok = plot != NULL;
        if (ok && !plot_is_empty(plot)) {
            ok = save_figure(plot, kind, input->shown[i], &options->output, error);
            ++*drawn;
        }
        plot_free(plot);
        if (!ok)
            return false;
    }
    return true;
}

static void print_datasets(const struct study_input *input)
{
    for (size_t i = 0; i < input->shown_count && input->study.dataset_count > 1; i++) {
        const struct dataset *dataset = input->shown[i];
        char line[STUDY_NAME_SIZE + 64];
        SET_TEXT(line, "Dataset %d: %s", dataset->number, dataset->title);
        if (dataset->number > 1)
            message_append(line, sizeof line, " ", "(file names end in -%d)", dataset->number);
        study_print_caution(NULL, line, false);
    }
}

static bool applies_to_any(const struct figure_kind *kind, const struct study_input *input)
{
    for (size_t i = 0; i < input->shown_count; i++)
        if (!kind->applies || kind->applies(input->shown[i]))
            return true;
    return false;
}

/* Notes come after the work, so that a failure is the only line printed. */
static bool draw_figures(const struct study_input *input, const struct plot_options *options,
                         struct error *error)
{
    char left_out[2048] = "";
    const struct workload *workload = input->shown[0]->workload;
    const char *first_lack = NULL;
    size_t drawn = 0;
    for (const struct figure_kind *kind = figure_kinds; kind->name; kind++) {
        if (!is_wanted(kind, &options->figures) ||
            (options->figures.count == 0 && !applies_to_any(kind, input)))
            continue;
        const size_t before = drawn;
        if (!draw_kind(kind, input, options, &drawn, error))
            return false;
        if (drawn == before) {
            message_append(left_out, sizeof left_out, "", "Left out %s: %s.\n",
                           figure_name(kind, workload).text,
                           workload_phrase(workload, kind->lacks).text);
            first_lack = first_lack ? first_lack : kind->lacks;
        }
    }
    if (drawn == 0)
        return fail_input(error, "nothing to draw: %s", workload_phrase(workload, first_lack).text);

    fflush(stdout);
    fputs(left_out, stderr);
    study_input_cautions(input, study_print_caution, NULL);
    print_datasets(input);
    return true;
}

static bool read_width(const char *text, double *points, struct error *error)
{
    static const struct {
        const char *name;
        double per_inch;
    } units[] = {{"", 1}, {"in", 1}, {"cm", 2.54}, {"mm", 25.4}, {"pt", 72.27} /* TeX's */};
    char *unit;
    const double number = strtod(text, &unit);
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        const double inches = number / units[i].per_inch;
        if (strcasecmp(unit + strspn(unit, " "), units[i].name) == 0 && inches >= 2.5 &&
            inches <= 20) {
            *points = 72 * inches;
            return true;
        }
    }
    return fail_input(error,
                      "--width: '%.100s' is not a length from 2.5 to 20 inches, such as 3.3in, "
                      "8.5cm, 85mm or 241pt",
                      text);
}

static bool run_plot(const struct invocation *invocation, struct error *error)
{
    struct plot_options options = *(const struct plot_options *)invocation->options;
    if (options.width && !read_width(options.width, &options.output.width_points, error))
        return false;
    for (size_t i = 0; i < options.figures.count; i++)
        if (!check_figure_name(options.figures.values[i], error))
            return false;

    struct study_input input;
    const bool ok = study_input_read(&input, invocation->operands,
                                     (size_t)invocation->operand_count, &options.study, error) &&
                    draw_figures(&input, &options, error) &&
                    study_check_answers(&input.study, error);
    study_input_free(&input);
    return ok;
}

static const struct option_spec output_specs[] = {
    {.name = "output",
     .letter = 'o',
     .kind = OPTION_PATH,
     .offset = offsetof(struct plot_options, output.folder),
     .value_name = "DIR",
     .help = "The folder for the figures, made if it is missing (default: figures)."},
    {.name = "format",
     .kind = OPTION_TEXT,
     .offset = offsetof(struct plot_options, output.format),
     .value_name = "FORMAT",
     .choices = plot_formats,
     .help = "The image format (default: svg)."},
    {.name = "width",
     .kind = OPTION_TEXT,
     .offset = offsetof(struct plot_options, width),
     .value_name = "LENGTH",
     .help = "The figures' width, with in, cm, mm or pt. The type keeps its size (default: 7in)."},
    {.name = "bare",
     .kind = OPTION_FLAG,
     .offset = offsetof(struct plot_options, output.is_bare),
     .help = "Leave out each figure's title and footnote, for a paper that has its own captions."},
    {.name = "figure",
     .kind = OPTION_TEXT_LIST,
     .offset = offsetof(struct plot_options, figures),
     .value_name = "LIST",
     .help = "The figures to draw, named as their files are (default: all that have data)."},
    {.name = "keep-data",
     .kind = OPTION_FLAG,
     .offset = offsetof(struct plot_options, output.keep_data),
     .help = "Leave each figure's gnuplot script and data beside it, to edit and redraw."},
    {0},
};

const struct command plot_command = {
    .name = "plot",
    .position = 60,
    .summary = "Draw figures from result files",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .description = "Draws, through gnuplot, every figure for which the files hold data, prints the "
                   "paths, and says why any other is left out. "
                   "Each dataset gets figures of its own. The exit status is 1 if "
                   "score checksums disagree.",
    .examples =
        (const char *const[]){"swbench plot results.json -o figures",
                              "swbench plot nvidia.json amd.json intel.json -o paper --format pdf",
                              "swbench plot *.json -o paper --format pdf --width 85mm --bare",
                              "swbench plot *.json --device gpu --figure best,cascade --keep-data",
                              NULL},
    .groups =
        (const struct option_group[]){{"Output", .options = output_specs},
                                      STUDY_OPTION_GROUPS(offsetof(struct plot_options, study)),
                                      {0}},
    .defaults = &(const struct plot_options){.output = {.folder = "figures", .format = "svg"}},
    .options_size = sizeof(struct plot_options),
    .run = run_plot,
};
