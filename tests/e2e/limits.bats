# Limits act early, and a message names the one that was met.

load common
load faulty
load made_up

# within KILOBYTES ARGUMENT...
within() {
    ulimit -v "$1"
    swbench "${@:2}"
}

skip_under_sanitizers() {
    [[ $BUILD != */sanitize ]] || skip 'AddressSanitizer reserves terabytes of addresses'
}

@test "a forecast of memory goes by the process's limit" {
    skip_under_sanitizers
    run -2 within 1000000 generate --db-size 5000000
    contains "$output" 'of 1.0 GB that ulimit -v allows'
    swbench generate --db-size 15000 >large.fa
    truncate --size 3G large.fa
    run -2 within 1000000 search --query-length 10 --db large.fa
    contains "$output" 'of 1.0 GB that ulimit -v allows'
}

@test "a valid file is not blamed for a lack of memory" {
    skip_under_sanitizers
    made_up a.json '.records[0].samples.wall_s = [range(1000000) | 1]' --compact-output
    run -1 within 60000 export a.json
    equals "$output" 'swbench: a.json: out of memory'
    made_up b.json '.records[0].samples.wall_s = [range(1000000) | 0.125]' --compact-output
    run -1 within 60000 export b.json
    contains "$output" 'b.json: reading it needs over 0.07 GB of memory, of 0.061 GB that ulimit -v'
}

@test "a gzip that unpacks without measure is refused, before it takes memory" {
    { echo '{"runs": [' && yes 0, | head -c 6000000; } | gzip >bomb.json.gz
    refuses 'unpacks to more than the limit of 250 times its size' export bomb.json.gz
}

@test "verifying one long pair heeds a signal" {
    for name in q d; do { echo ">$name" && yes ACGTTGCATG | head -n 30000; } >"$name.fa"; done
    # The reference would take minutes, and the mock's search takes no time.
    run -1 timeout --foreground --preserve-status --kill-after 20 1 \
        swbench-faulty run --backend faulty --work-group "$NO_SCORES" --query q.fa --db d.fa \
        --match 1 --mismatch -1 --budget 1e6 -o r.json
    contains "$output" 'interrupted'
}
