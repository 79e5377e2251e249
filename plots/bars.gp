# Labelled rows under headings, with a column of bars for each quantity. A length means nothing on
# a log scale, so there a value is a dot. Hollow ones are not comparable with the others.
#
# Takes: column_title for each quantity; row_label and row_colour (0 for a heading) for each row;
# bar_note for each line of data. With share_axis set, all columns have the same range, and only the
# first one's smallest value can call for a log scale: that the others are slivers is the finding.

rows = |row_label|
quantities = |column_title|
columns = is_narrow ? 1 : quantities == 4 ? 2 : least(quantities, 3)

# In a narrow figure a row's label stands above its bar, and not before it.
row_height = is_narrow ? 22. : 13.
bar_y(row) = row + (is_narrow ? 0.2 : 0)
half_bar = is_narrow ? 0.2 : 0.36

label_width = is_narrow ? 4 : 40
do for [r = 1:rows] {
    row_label[r] = row_colour[r] == 0 \
        ? wrap(row_label[r], characters_in(width - 2 * margin, 9), is_narrow ? 2 : 1) \
        : shorten(row_label[r], floor(width / (is_narrow ? 5 : columns == 1 ? 9 : 12.6)))
    if (row_colour[r] != 0 && !is_narrow) {
        label_width = most(label_width, text_width(row_label[r], 7.2) + 16)
    }
}
column_pitch = (width - 2 * margin - label_width) / columns
plot_width = column_pitch - (columns == 1 ? 16 : 28) # room for two tics' labels between columns
fit_title(text) = wrap(text, characters_in(column_pitch, 7.6), 2)
title_lines = 1
do for [c = 1:quantities] {
    title_lines = most(title_lines, line_count(fit_title(column_title[c].", log scale")))
}
band_height = rows * row_height + 24 + line_height * title_lines

body_height = band_height * ceil(1. * quantities / columns)
eval open_figure

set border 1
set errorbars whisker_size
unset ytics
set grid xtics back @grid_style

# The share of the axis that a bar may take and still leave room for its note.
room(line) = most(0.3, 1 - (text_width(bar_note[int(line) + 1], 7) + 8) / plot_width)
is_counted(quantity) = quantity == c || exists("share_axis")
shown(quantity, x) = quantity == c ? x : NaN

do for [c = 1:quantities] {
    unset logscale
    set autoscale
    stats data using (is_counted($1) && $4 > 0 ? $4 : NaN) name "X" nooutput
    stats data using ($1 == (exists("share_axis") ? 1 : c) && $3 > 0 ? $3 : NaN) name "MAIN" nooutput
    is_log = X_max > bar_log_factor * MAIN_min
    origin = is_log ? decade(X_min / 1.2) : 0
    stats data using (!is_counted($1) || !($5 > 0) ? NaN \
        : is_log ? origin * ($5 / origin)**(1 / room($0)) : $5 / room($0)) name "END" nooutput

    set xrange [0.999 * origin:END_max] # or rounding could drop the first tic
    set yrange [rows + 0.6:0.5]
    set xtics ()
    if (is_log) {
        set logscale x
        step = ceil(log10(END_max / origin) * 26 / plot_width)
        set for [i = -12 * step:12:step] xtics add (tic_text(10.**i) 10.**i)
    } else {
        step = tic_step(END_max, least(8, plot_width / 28))
        set for [i = 0:int(END_max / step)] xtics add (tic_text(i * step) i * step)
    }

    left = margin + label_width + column_pitch * ((c - 1) % columns)
    upper = top + band_height * ((c - 1) / columns)
    lower = upper + rows * row_height
    eval place(left, upper, left + plot_width, lower)
    set label fit_title(column_title[c].(is_log ? ", log scale" : "")) \
        at screen sx(left + plot_width / 2), sy(lower + 21) center

    # Headings run across the columns, so they go on last, over the grid lines.
    if (c % columns == 0 || c == quantities) {
        do for [r = 1:rows] {
            if (row_colour[r] == 0) {
                set object rectangle from screen 0, first r - 0.5 to screen 1, first r + 0.5 front \
                    noclip fillcolor rgb "white" fillstyle solid noborder
                set label row_label[r] at screen sx(margin), first r + (line_count(row_label[r]) > 1 ? -0.25 : 0.1) \
                    font bold(is_narrow ? 7.5 : 8) front
            } else {
                if (is_narrow) {
                    set label row_label[r] at screen sx(left + 2), first r - 0.24 front
                } else {
                    set label row_label[r] at screen sx(margin + label_width - 6), first r right
                }
            }
        }
    }

    length_if(is_hollow) = $1 == c && $3 > 0 && $6 == is_hollow ? $3 : NaN
    tint(row) = colour(row_colour[int(row)])
    plot data using (is_log ? NaN : length_if(0)):2:(0):3:(bar_y($2) - half_bar):(bar_y($2) + half_bar):(tint($2)) \
             with boxxyerror linecolor rgb variable fillstyle solid noborder, \
         data using (is_log ? NaN : length_if(1)):2:(0):3:(bar_y($2) - half_bar):(bar_y($2) + half_bar):(tint($2)) \
             with boxxyerror linecolor rgb variable fillstyle empty, \
         data using (is_log && $3 > 0 ? shown($1, origin) : NaN):(bar_y($2)):($3 - origin):(0):(tint($2)) \
             with vectors nohead linecolor rgb variable linewidth 0.5, \
         data using (is_log ? length_if(0) : NaN):(bar_y($2)):(tint($2)) \
             with points pointtype 7 pointsize 1.3 * point_size linecolor rgb variable, \
         data using (is_log ? length_if(1) : NaN):(bar_y($2)):(tint($2)) \
             with points pointtype 6 pointsize 1.3 * point_size linecolor rgb variable, \
         data using (shown($1, $5 > $4 ? $3 : NaN)):(bar_y($2)):4:5 \
             with xerrorbars pointtype -1 linecolor rgb "black" linewidth 0.7, \
         data using (shown($1, $5 > 0 ? $5 : origin)):(bar_y($2)):(bar_note[int($0) + 1]) \
             with labels left offset (is_log ? 0.9 : 0.6), 0 font regular(7)
    eval clear_decorations
}
unset multiplot
