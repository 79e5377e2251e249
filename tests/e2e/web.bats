#!/usr/bin/env bats
# What `swbench web` refuses. tests/browser/test_web.py tests the page.
# shellcheck disable=SC2154 # bats' `run` sets output

load common

@test 'web refuses what a page cannot hold' {
    refuses 'give it with -o' web
    refuses 'a page takes none above 2147483647' web --seed 2147483648 -o site
    cp "$ROOT/workloads/smith_waterman/matrices/PAM30" mine
    refuses '--matrix names a file' web --matrix mine -o site
    echo '{"preset_version": 2, "workloads": {"bfs": {"graph": "mine"}}}' >preset.json
    refuses '--graph names a file' web --preset preset.json -o site
    [[ ! -e site ]]
}

@test 'without the kit, web says how to get it' {
    cp "$BUILD/swbench" .
    run -1 ./swbench web -o site
    contains "$output" 'make web-kit'
}
