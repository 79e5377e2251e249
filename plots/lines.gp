# Lines with error bars, in one or many panels under a shared legend.
#
# Takes: x_label and x_base (2 or 10, of the logarithmic x axis); for each panel, panel_title,
# panel_note, panel_y_label, panel_axis (panels with the same number share their y range) and
# panel_is_log (otherwise the data decide); for each block of data, line_panel, line_label,
# line_colour, line_marker and line_dashed. most_columns is optional.

panels = |panel_title|
if (!exists("most_columns")) { most_columns = panels == 4 ? 2 : 3 }
columns = fitting_columns(least(panels, most_columns))
cell_width = (width - 2 * margin) / columns
is_small = cell_width < 200
plot_height = is_small ? 100 : cell_width < 400 ? 135 : 200
axis_room = 38
gutter = 14
if (is_small) { point_size = 0.75 * point_size }

title_lines = 1
note_lines = 0
do for [p = 1:panels] {
    panel_title[p] = wrap(panel_title[p], characters_in(cell_width - 14, 8.3), 3)
    panel_note[p] = wrap(panel_note[p], characters_in(cell_width, 7), 2)
    title_lines = most(title_lines, line_count(panel_title[p]))
    note_lines = most(note_lines, line_count(panel_note[p]))
}
title_height = line_height * (title_lines + note_lines) + 7
cell_height = title_height + plot_height + 36

# The legend flows from left to right above the panels, so that it covers no data. It names each
# style once, in the order of the colours.
lines = |line_panel|
array key_x[lines]
array key_y[lines]
key_text(l) = shorten(line_label[l], characters_in(width - margin - 36, 8))
array is_first[lines]
do for [l = 1:lines] {
    k = 1
    while (line_label[k] ne line_label[l]) { k = k + 1 }
    is_first[l] = k == l
}
last_colour = 1
do for [l = 1:lines] { last_colour = most(last_colour, line_colour[l]) }
next_x = margin
legend_height = 13
do for [c = 1:last_colour] for [l = 1:lines] {
    if (line_colour[l] == c && is_first[l]) {
        key_width = 36 + text_width(key_text(l), 8)
        if (next_x > margin && next_x + key_width > width) {
            next_x = margin
            legend_height = legend_height + 12
        }
        key_x[l] = next_x
        key_y[l] = top + legend_height - 8
        next_x = next_x + key_width
    }
}

body_height = legend_height + 6 + cell_height * ceil(1. * panels / columns)
eval open_figure

do for [l = 1:lines] {
    set style line l linecolor rgb colour(line_colour[l]) linewidth (is_small ? 1.2 : 1.5) \
        pointtype marker(line_marker[l], line_dashed[l]) pointsize point_size
    if (line_dashed[l]) { set style line l dashtype dashes }
    if (is_first[l]) {
        set arrow from screen sx(key_x[l]), sy(key_y[l]) to screen sx(key_x[l] + 22), sy(key_y[l]) \
            nohead linestyle l
        set label "" at screen sx(key_x[l] + 11), sy(key_y[l]) point linestyle l front
        set label key_text(l) at screen sx(key_x[l] + 26), sy(key_y[l])
    }
}

set grid ytics @grid_style
set format xy "%.10g"
unset mxtics
unset mytics

do for [p = 1:panels] {
    unset logscale
    set autoscale
    if (p == 1 ? 1 : panel_axis[p] != panel_axis[p - 1]) {
        stats data using (panel_axis[int($1)] == panel_axis[p] ? $4 : NaN) name "LOW" nooutput
        stats data using (panel_axis[int($1)] == panel_axis[p] ? $5 : NaN) name "HIGH" nooutput
        stats data using (panel_axis[int($1)] == panel_axis[p] ? $3 : NaN) name "Y" nooutput
    }
    stats data using ($1 == p ? $2 : NaN) name "X" nooutput

    if (panel_is_log[p] || Y_max > line_log_factor * Y_min) {
        set logscale y
        set yrange [LOW_min / 1.6:HIGH_max * 1.4]
        set ytics ()
        set for [i = -6:6] for [m in HIGH_max < 300 * LOW_min ? "1 2 5" : "1"] ytics add (m * 10.**i)
        scale_note = ", log scale"
    } else {
        set yrange [0:HIGH_max * 1.07]
        set ytics ()
        set ytics tic_step(HIGH_max, plot_height > 150 ? 8 : 6)
        scale_note = ""
    }

    # Ranges are padded so that they hold a tic even around a single point.
    x_span = 1. * X_max / X_min
    x_padding = x_span < 2 ? 1.7 : most(1.15, x_span**0.05)
    set logscale x
    set xrange [X_min / x_padding:X_max * x_padding]
    set xtics ()
    doubling_width = (cell_width - axis_room - gutter) * log(2) / log(x_span * x_padding**2)
    if (x_base == 2) {
        set for [i = 0:40:ceil(most(17, text_width(sprintf("%d", X_max), 7) + 5) / doubling_width)] \
            xtics add (2.**i)
    } else {
        multiples = x_span * x_padding**2 < 5 ? "1 1.5 2 3 5 7" \
            : doubling_width < 14 ? "1" : doubling_width < 21 ? "1 3" : "1 2 5"
        set for [i = 0:12] for [m in multiples] xtics add (tic_text(m * 10.**i) m * 10.**i)
    }

    left = margin + cell_width * ((p - 1) % columns)
    upper = top + legend_height + 6 + cell_height * ((p - 1) / columns)
    lower = upper + title_height + plot_height
    eval place(left + axis_room, upper + title_height, left + cell_width - gutter, lower)
    set label panel_title[p] at screen sx(left), sy(upper + 5) font bold(8)
    set label panel_note[p] at screen sx(left), sy(upper + 5 + line_height * line_count(panel_title[p])) \
        font regular(7) textcolor rgb muted
    set label panel_y_label[p].scale_note at screen sx(left + 4), sy(lower - plot_height / 2.) \
        center rotate by 90
    set label x_label at screen sx(left + (cell_width + axis_room - gutter) / 2), sy(lower + 21) center

    first = 1 + sum [l = 1:lines] (line_panel[l] < p)
    last = sum [l = 1:lines] (line_panel[l] <= p)
    plot for [l = first:last] data index l - 1 using 2:3:4:5 with yerrorbars \
             linecolor rgb colour(line_colour[l]) linewidth 0.8 pointtype -1, \
         for [l = first:last] data index l - 1 using 2:3 with linespoints linestyle l
    eval clear_decorations
}
unset multiplot
