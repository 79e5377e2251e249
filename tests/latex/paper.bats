# The exported table and the figures, compiled as a paper's author would.
load ../e2e/common
load ../e2e/figures

# compile CLASS_OPTIONS BODY: makes paper.pdf, in which nothing may run into the margin.
compile() {
    printf '\\documentclass[%s]{article}\\usepackage{booktabs,graphicx}\\begin{document}%s\\end{document}' \
        "$1" "$2" >paper.tex
    pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape paper.tex
    run -1 grep -e 'Overfull .hbox' -e 'Missing character' paper.log
}

@test "a table and a figure fit one column of two" {
    named 'Example E100 80GB HBM3' >in.json
    swbench export --format latex in.json >table.tex
    swbench plot in.json -o . --figure best --format pdf --width 229pt --bare
    compile twocolumn '\input{table}\noindent\includegraphics{best}'
    text=$(pdftotext -layout paper.pdf -)
    contains "$text" 'Example E100'
    [[ $text =~ opencl\ +[a-z0-9]+\ +[0-9],[0-9]{3}\ +[0-9,]+–[0-9,]+\ +[0-9.]+% ]]
    contains "$(pdfinfo best.pdf)" 'Page size:       228'
}

@test "several workloads, skips and long names fit a page" {
    made_up 2 2 >long.json
    swbench run --workload smith-waterman,bfs --problem grid --size 100 --db-size 10 --backend scalar --repeats 1 -o own.json
    jq '.records += [.records[0] + {backend: "simd", status: "skipped", reason: "too slow"}]' own.json >skips.json
    swbench export --format latex long.json skips.json >table.tex
    compile onecolumn '\input{table}'
    contains "$(pdftotext paper.pdf -)" 'Table 3'
}

@test "every character of a name is printed, and none is a command" {
    # shellcheck disable=SC2016 # it must not expand
    named '[*]\input{x} #$%&~^_<>| --® 中 ð' >in.json
    swbench export --format latex in.json >table.tex
    compile onecolumn '\input{table}'
    text=$(pdftotext -layout paper.pdf -)
    # shellcheck disable=SC2016 # nor must this
    contains "$text" '[*]\input{x} #$%&'
    contains "$text" '[U+4E2D] [U+00F0] GPU'

    named "$(printf '%b' "$(printf '\\x%x' {32..126})" "$(printf '\\xc3\\x%x ' {128..191})" | sed 's/.\{8\}/& /g')" >in.json
    swbench export --format latex in.json >table.tex
    compile onecolumn '\input{table}'
}
