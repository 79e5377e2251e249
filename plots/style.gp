# What all figures share. Lengths are in points, from the top left corner; unless width is set, a
# figure is 7 inches wide, the text width of a two-column paper.
#
# Takes: image_format ("svg", "png" or "pdf") and, if they are set, image_name, width, title,
# subtitle, warning, footnote, aside, run_labels and is_bare, which drops all those texts but the
# warning. A figure sets body_height and runs "eval open_figure"; its body then starts at "top".

set encoding utf8
width = exists("width") ? 1. * width : 504.
margin = 8.
is_narrow = width < 400

# Okabe and Ito's colours, which readers with any kind of colour blindness can tell apart. Four more
# give each backend a colour of its own.
array palette[12] = [0x666666, 0x009e73, 0x0072b2, 0xd55e00, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x000000, \
                     0xaa3377, 0x999933, 0x7b68ee, 0x8c510a]
array markers[6] = [7, 5, 9, 13, 11, 15]
colour(n) = palette[(int(n) - 1) % |palette| + 1]
marker(n, is_hollow) = markers[(int(n) - 1) % |markers| + 1] - is_hollow
muted = "#555555"
# For marks on a colour. On a dark page the report inverts pure greys, which these are not quite.
fixed_black = 0x000001
fixed_white = 0xfffffe

regular(size) = sprintf("Helvetica,%g", size)
bold(size) = sprintf("Helvetica Bold,%g", size)

line_height = image_format eq "svg" ? 12 : 10.5

least(a, b) = a < b ? a : b
most(a, b) = a > b ? a : b
sx(points) = points / width
sy(points) = 1 - points / height

# As many of n columns as the width has room for.
fitting_columns(n) = most(1, least(n, floor(width / 160)))

# gnuplot cannot measure text, so widths are estimated from a rather wide character.
text_width(text, size) = strlen(text) * size * 0.54
characters_in(points, size) = floor(points / (size * 0.54))

# Long names differ at their ends more often than in the middle.
shorten(text, n) = strlen(text) <= n ? text : text[1:n / 2]."…".text[strlen(text) - (n - 1) / 2 + 1:*]
last_space(text, i) = i < 2 || text[i:i] eq " " ? i : last_space(text, i - 1)
line_end(text, n) = last_space(text, n + 1) > n / 2 ? last_space(text, n + 1) : n
wrap(text, n, lines) = strlen(text) <= n || lines == 1 ? shorten(text, n) \
    : text[1:line_end(text, n)]."\n".wrap(text[line_end(text, n) + 1:*], n, lines - 1)
line_count(text) = text eq "" ? 0 \
    : strstrt(text, "\n") ? 1 + line_count(text[strstrt(text, "\n") + 1:*]) : 1

number_text(x) = x < 999.5 || x >= 1e6 ? sprintf("%.3g", x) \
    : sprintf("%d,%03d", int(x + 0.5) / 1000, int(x + 0.5) % 1000)
tic_text(x) = x >= 1e9 ? sprintf("%g G", x / 1e9) : x >= 1e6 ? sprintf("%g M", x / 1e6) \
    : x >= 1e5 ? sprintf("%g k", x / 1e3) : sprintf("%g", x)

# A step of 1, 2 or 5 times a power of ten that cuts a range into at most n parts.
decade(x) = 10.**floor(log10(x))
round_up(x) = decade(x) * (x <= decade(x) ? 1 : x <= 2 * decade(x) ? 2 : x <= 5 * decade(x) ? 5 : 10)
tic_step(range, n) = round_up(1. * range / n)

# Values that differ by more than these factors are drawn on a log scale. A bar has its number
# beside it, so it can be far shorter than a line can be low.
line_log_factor = 30
bar_log_factor = 1000

if (!exists("title")) { title = "" }
if (!exists("subtitle")) { subtitle = "" }
if (!exists("warning")) { warning = "" }
if (!exists("footnote")) { footnote = "" }
if (!exists("run_labels")) { run_labels = "" }
paragraph(text, size, lines) = wrap(text, characters_in(width - 2 * margin, size), lines * ceil(504 / width))
title = paragraph(title, 12.5, 1)
subtitle = paragraph(subtitle, 8, 3)
warning = paragraph(warning, 9, 3) # bold, so as wide as a size larger
footnote = paragraph(footnote, 7, 4)
if (exists("aside")) { footnote = footnote."\n".paragraph(aside, 7, 2) }
if (run_labels ne "") { footnote = footnote."\n".paragraph("Runs: ".run_labels, 7, 2) }
if (exists("is_bare")) { title = ""; subtitle = ""; footnote = "" }
subtitle_top = margin + 16.5 * line_count(title) - (title eq "" ? 6 : 2.5)
warning_top = subtitle_top + line_height * line_count(subtitle)
top = warning_top + 12 * line_count(warning) + 6
footnote_height = 11 * line_count(footnote)

# The scales make a point of text or line the same size in each format. PNG has 288 dots an inch.
terminal(format) = \
    format eq "svg" ? sprintf("svg size %d,%d dynamic linewidth 0.8 dashlength 0.6 rounded", \
                              width + 0.5, height) : \
    format eq "pdf" ? sprintf("pdfcairo size %fin,%fin fontscale 0.75 linewidth 1.6 rounded", \
                              width / 72, height / 72) : \
    sprintf("pngcairo size %d,%d fontscale 3 linewidth 3.2 dashlength 1 rounded", 4 * width, 4 * height)
point_size = image_format eq "png" ? 2.8 : image_format eq "pdf" ? 0.6 : 0.62

open_figure = '\
    height = 1. * ceil(top + body_height + footnote_height + margin); \
    eval "set terminal ".terminal(image_format)." noenhanced background \"white\" font regular(8)"; \
    eval exists("image_name") ? "set output image_name.\".\".image_format" : ""; \
    set multiplot; \
    set label title at screen sx(margin), sy(margin + 5) font bold(11); \
    set label subtitle at screen sx(margin), sy(subtitle_top + 5) textcolor rgb muted; \
    set label warning at screen sx(margin), sy(warning_top + 6) font bold(8) textcolor rgb "#d62728"; \
    set label footnote at screen sx(margin), sy(top + body_height + 7) font regular(7) \
        textcolor rgb muted'

# Puts the next plot's axes at the given edges.
place(x0, y0, x1, y1) = sprintf("set lmargin at screen %f; set tmargin at screen %f; \
    set rmargin at screen %f; set bmargin at screen %f", sx(x0), sy(y0), sx(x1), sy(y1))

# Otherwise each plot of a multiplot would draw these again.
clear_decorations = "unset label; unset arrow; unset object"

unset key
# gnuplot 5 blanks a disc of this size in each error bar. Much less would be an invalid SVG scale.
set pointintervalbox 0.02
set border 3 linewidth 0.7 linecolor rgb "#333333"
set tics nomirror out scale 0.5, 0.25 textcolor rgb "black" font "Helvetica,7"
set xtics offset 0, 0.3
set ytics offset 0.4, 0
grid_style = 'linetype 1 linewidth 0.6 linecolor rgb "#e2e2e2"'
dashes = "-"
whisker_size = image_format eq "svg" ? 0.6 : 1
set errorbars 0.6 * whisker_size
