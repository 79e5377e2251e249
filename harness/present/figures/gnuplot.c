#include "harness/present/figures/gnuplot.h"

#include <stdlib.h>
#include <string.h>

#include "support/tool.h"

char *gnuplot_run(const char *script, size_t *size, struct error *error)
{
    /* Given by name, the script is not taken for an interactive session. */
    const struct tool gnuplot = {
        (char *const[]){"gnuplot", "--default-settings", "/dev/stdin", NULL},
        .missing = "gnuplot, which draws the figures, is not installed or not on the PATH "
                   "(the package is gnuplot-nox on Debian and Ubuntu)",
        .advice = " (5.4 or later is needed)"};
    char *output = tool_run(&gnuplot, script, strlen(script), size, error);
    if (output && *size == 0) {
        error_set(error, ERROR_FAILED, "gnuplot drew nothing");
        free(output);
        return NULL;
    }
    return output;
}
