# A dirty image beside its restored one. Takes `dirty` and `restored`: FITS files of `side` pixels a
# side whose headers fill one block.
set terminal pngcairo size 2 * side + 130, side + 50 font "sans,10"
set palette defined (0 "#000004", 1 "#57106e", 2 "#bc3754", 3 "#f98e09", 4 "#fcffa4") maxcolors 64
set cbrange [-0.1:0.5]
set autoscale fix
unset key
unset tics
unset border
set cbtics 0.1
set cblabel "Jy/beam"

across(pixels) = pixels / (2. * side + 130)
set tmargin at screen (side + 15.) / (side + 50)
set bmargin at screen 15. / (side + 50)
set multiplot
do for [panel = 0:1] {
    set lmargin at screen across(10 + panel * (side + 10))
    set rmargin at screen across((panel + 1) * (side + 10))
    set title panel ? "Restored" : "Dirty" offset 0, -0.5
    if (panel) { set colorbox } else { unset colorbox }
    plot (panel ? restored : dirty) binary skip=2880 array=(side, side) format="%float" endian=big \
        with image
}
unset multiplot
