# For tests of the example in docs/library.md.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

write_example() {
    # shellcheck disable=SC2016 # the backticks are Markdown's
    sed -n '/^```c$/,/^```$/{/```/!p}' "$ROOT/docs/library.md" >example.c
}

# check_example DEVICES...
check_example() {
    printf '>far\nGGGGPPPP\n>near\nPPMKTAYIAKQRWWQISFVKSHFSRQ\n' >proteins.fasta
    printf '>query\nMKTAYIAKQRQISFVKSHFSRQ\n' >query.fasta
    local score devices
    score=$(swbench search --query query.fasta --db proteins.fasta --backend scalar --top 1 | tail -1 | cut -f 3)
    for devices in "$@"; do
        run --separate-stderr -0 ./example proteins.fasta "$devices" MKTAYIAKQRQISFVKSHFSRQ
        equals "$output$stderr" "near $score 10M2D12M"
    done
}
