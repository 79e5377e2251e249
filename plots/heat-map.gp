# Speed by work-group size and by task, or by the number of work-groups. Each map is coloured relative
# to its own peak, because devices differ far more than settings do.
#
# Takes: panel_title and panel_note for each block of data.

panels = |panel_title|
columns = fitting_columns(panels == 1 ? 1 : panels <= 8 ? 2 : 3)
cell_width = (width - 2 * margin) / columns
axis_room = 32
plot_width = cell_width - axis_room - 14
stats data using 3 name "SIZE" nooutput
plot_height = least(180, most(60, SIZE_max * (cell_width > 400 ? 26 : cell_width > 200 ? 16 : 12)))

title_lines = 1
do for [p = 1:panels] {
    panel_title[p] = wrap(panel_title[p], characters_in(cell_width - 14, 8.3), 3)
    title_lines = most(title_lines, line_count(panel_title[p]))
}
title_height = line_height * (title_lines + 2) + 4
cell_height = title_height + plot_height + 34
scale_top = top + (is_narrow ? 14 : 2)
scale_height = scale_top - top + 30

body_height = scale_height + cell_height * ceil(1. * panels / columns)
eval open_figure

# Viridis, which keeps its order in grey and for colour-blind readers.
set palette defined (0 "#440154", 1 "#3b528b", 2 "#21918c", 3 "#5ec962", 4 "#fde725")
set cbrange [0:100]
unset colorbox
scale_x(percent) = sx(margin + (is_narrow ? 4 + 1.5 * percent : 132 + 1.8 * percent))
set label "Share of the panel's peak (%)" at screen sx(margin), sy(top + 6)
do for [percent = 0:98:2] {
    set object rectangle from screen scale_x(percent), sy(scale_top) \
        to screen scale_x(least(percent + 3, 100)), sy(scale_top + 8) noclip \
        fillcolor palette cb percent + 1 fillstyle solid noborder
}
set for [percent = 0:100:25] label sprintf("%d", percent) at screen scale_x(percent), sy(scale_top + 15) \
    center font regular(7)

ink(speed) = speed > 0.5 * SPEED_max ? fixed_black : fixed_white
unset border
set tics scale 0.3

do for [p = 1:panels] {
    set autoscale xy
    stats data index p - 1 using 2 name "TASK" nooutput
    stats data index p - 1 using 3 name "SIZE" nooutput
    stats data index p - 1 using 6 name "SPEED" nooutput
    stats data index p - 1 using 4 name "LENGTH" nooutput
    tasks = int(TASK_max)
    sizes = int(SIZE_max)
    set xrange [0.5:tasks + 0.5]
    set yrange [0.5:sizes + 0.5]
    set xtics ()
    set ytics ()
    gap_x = tasks * 4 > plot_width ? -0.1 : 0.25 * tasks / plot_width
    gap_y = 0.25 * sizes / plot_height
    task_every = ceil(tasks * (text_width(sprintf("%d", LENGTH_max), 7) + 5) / plot_width)
    has_numbers = plot_width > 36 * tasks && plot_height > 9 * sizes
    dot_shift = has_numbers ? 14. * tasks / plot_width : 0
    size_every = ceil(sizes * 8. / plot_height)

    left = margin + cell_width * ((p - 1) % columns)
    upper = top + scale_height + cell_height * ((p - 1) / columns)
    lower = upper + title_height + plot_height
    eval place(left + axis_room, upper + title_height, left + axis_room + plot_width, lower)
    set label panel_title[p] at screen sx(left), sy(upper + 5) font bold(8)
    set label shorten(panel_note[p], characters_in(cell_width, 7)) \
        .sprintf("\npeak %s %s", number_text(SPEED_max), unit) \
        at screen sx(left), sy(upper + 5 + line_height * line_count(panel_title[p])) \
        font regular(7) textcolor rgb muted
    set label "Work-group size" at screen sx(left + 4), sy(lower - plot_height / 2.) center rotate by 90
    set label x_label at screen sx(left + axis_room + plot_width / 2), sy(lower + 20) center

    plot data index p - 1 using ($6 > 0 ? NaN : $2):3:(0.5 - gap_x):(0.5 - gap_y) \
             with boxxyerror linecolor rgb "#dddddd" fillstyle solid noborder, \
         data index p - 1 using ($6 > 0 ? $2 : NaN):3:(0.5 - gap_x):(0.5 - gap_y):(100. * $6 / SPEED_max) \
             with boxxyerror linecolor palette z fillstyle solid noborder, \
         data index p - 1 using ($7 == 1 ? $2 - dot_shift : NaN):3:(ink($6)) \
             with points pointtype 7 pointsize (cell_width < 200 ? 0.4 : 0.6) * point_size linecolor rgb variable, \
         data index p - 1 using (has_numbers && $6 > 0 ? $2 : NaN):3:(number_text($6)):(ink($6)) \
             with labels center font regular(7) textcolor rgb variable, \
         data index p - 1 every sizes * task_every using 2:3:xticlabels(4) with points pointtype -1, \
         data index p - 1 every size_every::0::sizes - 1 using 2:3:yticlabels(5) \
             with points pointtype -1
    eval clear_decorations
}
unset multiplot
