# What every command does with -o: a name never lies, and a good file is never replaced by a part.

load common
load made_up

SMALL=(--backend scalar --db-size 3 --query-length 10 --repeats 2 --counters none)

@test "-o - is standard output, or is refused; it never names a file" {
    made_up a.json .
    swbench merge a.json -o merged.json
    swbench merge a.json -o - | cmp - merged.json
    swbench report a.json --format markdown -o - | cmp - <(swbench report a.json --format markdown)
    swbench generate --db-size 3 -o - | cmp - <(swbench generate --db-size 3)
    refuses '-o needs a file' run "${SMALL[@]}" -o -
    refuses '-o needs a file' tune -o -
    refuses 'cannot go to standard output' plot a.json -o -
    refuses 'cannot go to standard output' history a.json -o -
    [[ ! -e - ]]
}

@test "/dev/stdout and a pipe are written to, and not replaced" {
    made_up a.json .
    swbench report a.json -o plain.md
    { echo before && swbench report a.json --format markdown -o /dev/stdout && echo after; } >framed
    cmp framed <(echo before && cat plain.md && echo after)
    swbench report a.json --format markdown -o /dev/fd/4 4>&1 | cmp - plain.md
}

@test "a name that ends in .gz gets gzip, and no other promise of compression is taken" {
    made_up a.json .
    swbench report a.json -o plain.md
    swbench report a.json -o packed.md.GZ
    gzip --decompress <packed.md.GZ | cmp - plain.md
    swbench merge a.json -o merged.json.gz
    gzip --decompress <merged.json.gz | holds /dev/stdin '.records | length == 3'
    swbench run "${SMALL[@]}" --query-length 20,30 -o run.json.gz
    gzip --decompress <run.json.gz | holds /dev/stdin '.runs[0].complete and (.records | length == 3)'

    refuses 'is a result file' report a.json -o merged.json.gz
    refuses 'name a .html or .md file' report a.json -o figure.svg.gz
    refuses 'writes no such format' report a.json -o x.html.xz
    refuses 'writes no such format' merge a.json -o x.json.zst
    refuses 'writes no such format' run "${SMALL[@]}" -o x.zip
    refuses 'writes no such format' tune -o x.tar.gz
    refuses 'not a compressed file' generate --db-size 3 -o x.fasta.gz
    refuses 'not a compressed file' plot a.json -o x.zip
    refuses 'not a compressed file' history a.json -o x.tar.gz
    equals "$(find . -name 'x.*')" ''
}

limited() {
    ulimit -f 1
    swbench "$@"
}

@test "a write that fails names its cause, keeps the old file and leaves nothing else" {
    made_up a.json .
    mkdir out
    for name in report.md merged.json database.fasta best.svg; do echo old >"out/$name"; done
    for command in 'report a.json -o out/report.md' 'merge a.json --force -o out/merged.json' \
        'generate --db-size 50 --part database --force -o out' 'plot a.json -o out'; do
        # shellcheck disable=SC2086 # the command is several words
        run -1 limited $command
        contains "$output" 'File too large'
    done
    equals "$(cat out/* | xargs)" 'old old old old'
}

@test "a file that is replaced keeps its permissions, and the link that leads to it" {
    made_up a.json .
    echo old >real.md
    chmod 640 real.md
    ln -s real.md link.md
    swbench report a.json -o link.md
    equals "$(stat -c %a real.md) $(readlink link.md)" '640 real.md'
    contains "$(cat real.md)" 'Made-up GPU'
}
