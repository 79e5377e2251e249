/* A history as text and as a figure. */
#pragma once

#include "harness/analysis/tracking/history.h"
#include "harness/present/figures/plot.h"

/* The lasting changes, under the commits at which they began. */
void history_print(FILE *out, const struct history *history);

/* Saves the figure `history`. */
bool history_draw(const struct history *history, const struct plot_output *output,
                  struct error *error);
