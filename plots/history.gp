# Speed by commit, a panel for each configuration, with the commits at which a lasting change began.
#
# Takes: commit (the names, oldest first); for each panel and block of data, panel_title and
# panel_note; for each lasting change, step_panel, step_commit and step_percent.

panels = |panel_title|
columns = fitting_columns(least(panels, 2))
cell_width = (width - 2 * margin) / columns
axis_room = 42
title_height = 40
plot_height = columns == 1 ? 180 : 95
cell_height = title_height + plot_height + 44
body_height = cell_height * ceil(1. * panels / columns)
eval open_figure

# Commits are named by labels, because gnuplot reads a % in a tic's text.
commits = |commit|
name_step = ceil(commits * 12. / (cell_width - axis_room))
set xrange [0.5:commits + 0.5]
set xtics 1, name_step format ""
set format y "%.10g"
set grid ytics linestyle 100

steps = 0
if (exists("step_panel")) { steps = |step_panel| }

do for [p = 1:panels] {
    set autoscale y
    stats data index p - 1 using 2 name "Y" nooutput
    y_top = Y_max * 1.15
    set yrange [0:y_top]
    set ytics tic_step(y_top, 6)

    left = margin + cell_width * ((p - 1) % columns)
    upper = top + cell_height * ((p - 1) / columns)
    lower = upper + title_height + plot_height
    eval place(left + axis_room, upper + title_height, left + cell_width - 14, lower)
    set label shorten(panel_title[p], characters_in(cell_width - 8, 8)) \
        at screen sx(left), sy(upper + 5) font bold(8)
    set label shorten(panel_note[p], characters_in(cell_width - 8, 7)) \
        at screen sx(left), sy(upper + 15) font regular(7) textcolor rgb muted
    set label panel_unit[p] at screen sx(left + 4), sy(lower - plot_height / 2.) center rotate by 90
    set for [c = 1:commits:name_step] label shorten(commit[c], 10) \
        at first c, screen sy(lower + 6) right rotate by 45 font regular(6.5)

    do for [s = 1:steps] {
        if (step_panel[s] == p) {
            tint = colour(step_percent[s] < 0 ? 4 : 2)
            set arrow from first step_commit[s], graph 0 to first step_commit[s], graph 1 nohead \
                linecolor rgb tint
            set label shorten(commit[int(step_commit[s])], 13).sprintf("\n%+.0f%%", step_percent[s]) \
                at first step_commit[s], screen sy(upper + title_height - 13) center \
                font bold(6.5) textcolor rgb tint
        }
    }

    plot data index p - 1 using 1:2 with linespoints linecolor rgb colour(3) linewidth 1.2 \
        pointtype 7 pointsize point_size * (commits > 60 ? 0.4 : 0.8)
    eval clear_decorations
}
unset multiplot
