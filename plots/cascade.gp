# The performance-portability cascade. Under each panel, a row of boxes for each backend names the
# devices in that backend's order, and ends with Pennycook's metric over all of them.
#
# Takes: panel_title; devices, their number, and device_name unless they are too many to name; for
# each block of data, which is a backend in a panel, line_panel, line_label and line_colour.

panels = |panel_title|
named = exists("device_name") ? devices : 0
lines = |line_panel|
backends = sum [l = 1:lines] (line_panel[l] == 1)
columns = devices > 14 || is_narrow ? 1 : panels
cell_width = (width - 2 * margin) / columns
axis_room = 46
metric_room = 36
plot_width = cell_width - axis_room - metric_room
plot_height = 150
box_height = 12
legend_height = is_narrow ? 32 : 20
cell_height = 16 + plot_height + 34 + backends * box_height + 10

key_columns = !is_narrow && named > 3 && (sum [d = 1:named] (strlen(device_name[d]) > 60)) == 0 ? 2 : 1
key_rows = ceil(1. * named / key_columns)
key_top = top + legend_height + cell_height * ceil(1. * panels / columns)
key_width = (width - 2 * margin) / key_columns
alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
letter(d) = devices > 26 ? sprintf("%d", int(d)) : alphabet[int(d):int(d)]

body_height = key_top - top + 11 * key_rows + 6
eval open_figure

do for [d = 1:named] {
    x = margin + key_width * ((d - 1) / key_rows)
    y = key_top + 5 + 11 * ((d - 1) % key_rows)
    set label letter(d) at screen sx(x), sy(y) font bold(7.5)
    set label shorten(device_name[d], characters_in(key_width - 14, 7)) at screen sx(x + 12), sy(y) \
        font regular(7)
}
set arrow from screen sx(margin), sy(top + 5) to screen sx(margin + 22), sy(top + 5) nohead linewidth 1.5
set label "efficiency on the device" at screen sx(margin + 26), sy(top + 5)
x = is_narrow ? margin : margin + 130
y = is_narrow ? top + 17 : top + 5
set arrow from screen sx(x), sy(y) to screen sx(x + 22), sy(y) nohead dashtype dashes
set label "Pennycook's metric ".(width < 220 ? "" : "over the devices ")."so far" at screen sx(x + 26), sy(y)

do for [b = 1:lines] {
    set style line b linecolor rgb colour(line_colour[b]) linewidth 1.5 \
        pointtype (named ? marker(line_colour[b], 0) : -1) pointsize point_size
}
set grid ytics @grid_style

do for [p = 1:panels] {
    set autoscale
    stats data using ($1 == p ? $4 : NaN) name "Y" nooutput
    y_end = most(Y_max, 100) * 1.04
    left = margin + cell_width * ((p - 1) % columns)
    upper = top + legend_height + cell_height * ((p - 1) / columns)
    lower = upper + 16 + plot_height
    right = left + axis_room + plot_width
    eval place(left + axis_room, upper + 16, right, lower)

    set label panel_title[p] at screen sx(left), sy(upper + 5) font bold(least(8, cell_width / 28))
    set label "Efficiency (%)" at screen sx(left + 12), sy(lower - plot_height / 2) center rotate by 90
    set label "Number of devices" at screen sx(right - plot_width / 2), sy(lower + 21) center
    set label "Metric" at screen sx(right + 4), sy(lower + 27) font regular(7) textcolor rgb muted
    first_line = 1 + sum [l = 1:lines] (line_panel[l] < p)
    last_line = sum [l = 1:lines] (line_panel[l] <= p)
    do for [b = first_line:last_line] {
        y = lower + 34 + box_height * (b - first_line + 0.5)
        stats data index b - 1 using 5 name "METRIC" nooutput
        stats data index b - 1 using ($4 > 0) name "SUPPORTED" nooutput
        set label shorten(line_label[b], 10) at screen sx(left + axis_room - 4), sy(y) right font regular(7.5)
        set label sprintf("%s%%", number_text(METRIC_min)) at screen sx(right + 4), sy(y) font bold(7.5)
        if (!named) {
            set arrow from first 0.5, screen sy(y) to first SUPPORTED_sum + 0.5, screen sy(y) nohead \
                linecolor rgb colour(line_colour[b]) linewidth 4
        }
        do for [rank = 1:least(named, int(SUPPORTED_sum))] {
            stats data index b - 1 every ::rank - 1::rank - 1 using 6 name "DEVICE" nooutput
            set object rectangle from first rank - 0.47, screen sy(y - box_height / 2 + 0.6) \
                to first rank + 0.47, screen sy(y + box_height / 2 - 0.6) noclip \
                fillcolor rgb colour(line_colour[b]) fillstyle solid noborder
            set label letter(DEVICE_max) at first rank, screen sy(y) center front font bold(7) textcolor rgb fixed_white
        }
    }

    set xrange [0.5:devices + 0.5]
    set yrange [0:y_end]
    set xtics named ? ceil(devices * 12. / plot_width) : tic_step(devices, 10)
    set ytics tic_step(y_end, 6)

    # A line falls to 0 at the first device that its backend does not run on, and ends there.
    plot for [b = first_line:last_line] data index b - 1 using 3:($5 > 0 ? $5 : NaN) with lines \
             linecolor rgb colour(line_colour[b]) dashtype dashes, \
         for [b = first_line:last_line] data index b - 1 \
             using 3:(is_shown = $0 == 0 || previous > 0, previous = $4, is_shown ? $4 : NaN) \
             with linespoints linestyle b
    eval clear_decorations
}
unset multiplot
