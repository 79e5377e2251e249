#!/usr/bin/env bats

load common

# completions WORD...: what bash offers for the last word.
completions() {
    # shellcheck source=/dev/null
    source <(swbench help --format bash)
    COMP_WORDS=(swbench "$@")
    COMP_CWORD=$#
    _swbench || true
    echo "${COMPREPLY[*]}"
}

@test "the man page is well formed and has every command" {
    swbench help --format man >swbench.1
    mandoc -T lint -W error swbench.1
    page=$(mandoc -T ascii swbench.1 | sed 's/.\x08//g')
    for source in "$ROOT"/harness/commands/*.c; do
        contains "$page" "swbench $(basename "$source" .c)"
    done
    contains "$page" 'source <(swbench help --format bash)'
}

@test "bash completes commands, options and their values" {
    equals "$(completions he)" help
    equals "$(completions --v)" --version
    equals "$(completions help --f)" --format
    equals "$(completions help --format ma)" 'man markdown'
    equals "$(completions help --format = b)" bash
    equals "$(completions help --format man,b)" man,bash
    equals "$(completions help hel)" help
}

@test "every example's options are accepted" {
    # --help stops swbench once it has read the options before it.
    swbench help --format markdown |
        sed -nE '/[(]/d; s/ (-- |[|>#]).*//; s/^swbench //p' >examples
    (($(wc -l <examples) > 10))
    sed 's/$/ --help/' examples | xargs -L 1 swbench >/dev/null
}

# dead_links FOLDER: the links of its pages that lead to no file, or to no heading in a page.
dead_links() {
    local page link target
    for page in "$1"/*.md "$1"/docs/*.md; do
        grep -oP '\]\(\K(?!https?:)[^)]+' "$page" | while read -r link; do
            target=${page%/*}/${link%%#*}
            [[ $link != '#'* ]] || target=$page
            [[ -e $target ]] && { [[ $link != *'#'* ]] ||
                sed -nE 's/^#+ //; T; s/[^[:alnum:] _-]//g; s/ /-/g; p' "$target" | grep -qix -- "${link#*#}"; } ||
                echo "$page: $link"
        done
    done
}

@test "no link of the manual is dead, in the source or as installed" {
    equals "$(dead_links "$ROOT")" ''
    (cd "$ROOT" && scripts/install-manual.sh "$BATS_TEST_TMPDIR/my manual")
    equals "$(dead_links 'my manual')" ''
    contains "$(<'my manual/docs/performance.md')" '](../plots/study/best.svg)'
}
