# Breadth-first search through every command.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

METIS=/usr/share/doc/libmetis-dev/examples/graphs
SMALL=(--device cpu --work-group 24)

# levels ARGUMENT...: the rows, on one line.
levels() {
    swbench bfs --backend simd "$@" | tail -n +2 | tr '\t' : | xargs
}

@test "it prints levels under the file's own numbers, from any source" {
    printf 'from,to,km\r\n900000000000,5,1.5\r\n5,12,2\r\n12,12,0\r\n7,5,1\r\n' >roads.csv
    run --separate-stderr -0 swbench bfs --graph roads.csv
    equals "$output" $'vertex\tlevel\n5\t0\n7\t-1\n12\t1\n900000000000\t-1'
    equals "$(levels --graph roads.csv --source 900000000000)" '5:1 7:-1 12:2 900000000000:0'
    equals "$(gzip <roads.csv | levels --graph - --undirected)" '5:0 7:1 12:1 900000000000:1'
    echo '{"preset_version": 2, "workloads": {"bfs": {"graph": "roads.csv", "source": 7}}}' >p.json
    equals "$(levels --preset p.json)" '5:1 7:0 12:2 900000000000:-1'
}

@test "a name settles what a file's first lines leave open" {
    printf '3 3\n2 3\n1 3\n1 2\n' | tee triangle.txt | gzip >triangle.graph.gz
    refuses 'triangle.txt:1: this could be an arc, or the header of a metis file' bfs --graph triangle.txt
    equals "$(levels --graph triangle.graph.gz --source 3)" '1:1 2:1 3:0'
    equals "$(levels --graph triangle.txt --graph-format edges --source 3)" '1:-1 2:-1 3:0'
    printf '0 1\n1 3\n' | tee gap.el >snap.txt
    equals "$(levels --graph gap.el)" '0:0 1:1 2:-1 3:2'
    equals "$(levels --graph snap.txt)" '0:0 1:1 3:2'
    printf '0 1000000000000\n' >sparse.el
    equals "$(levels --graph sparse.el)" '0:0 1000000000000:1'
}

@test "METIS's own graphs have the levels that another program found" {
    # shellcheck disable=SC2016 # for awk
    local totals='NR > 1 { sum += $2; if ($2 > depth) depth = $2 } END { print NR - 1, sum, depth }'
    equals "$(swbench bfs --graph $METIS/test.mgraph | awk "$totals")" '766 11276 31'
    for backend in simd vulkan; do
        equals "$(swbench bfs --graph $METIS/copter2.graph --backend $backend | awk "$totals")" \
            '55476 1599740 52'
    done
}

@test 'mistakes are refused with their cause' {
    printf 'p sp 3 1\na 1 2 5\n' >g.gr
    refuses 'bfs needs --graph FILE' bfs
    refuses 'absent.gr: No such file' bfs --graph absent.gr
    refuses 'g.gr: there is no vertex 0; the graph has 3, numbered from 1 to 3' bfs --graph g.gr --source 0
    refuses '--size are for generated graphs' run --workload bfs --graph g.gr --size 5
    refuses '--undirected are for a file' run --workload bfs --undirected
    refuses '1000000000000 vertices are over the limit' run --workload bfs --size 5,1000000000000
    gzip <g.gr | head -c 25 >cut.gr.gz
    refuses 'cut off' bfs --graph cut.gr.gz
}

@test 'generate writes graphs that read back the same' {
    swbench generate --workload bfs --problem kronecker --size 300 -o .
    swbench run --workload bfs --problem kronecker --size 300 --backend scalar --repeats 1 -o made.json
    for file in bfs-kronecker-300-{graph.mtx,rodinia.txt}; do
        swbench run --workload bfs --graph "$file" --backend scalar --repeats 1 -o "$file.json"
    done
    jq -s 'map(.records[0])' made.json ./*.mtx.json ./*.txt.json >all.json
    holds all.json '(map(.score_checksum) | unique | length == 1) and map(.problem) ==
        ["kronecker", "file", "file"] and map(.work) == [.[0].work, .[0].work, 2 * .[0].work]'
}

@test 'every backend and kernel has one checksum, and the report and the trackers take them' {
    swbench run --workload bfs --size 100 --backend scalar,simd,vulkan --kernel all "${SMALL[@]}" \
        --threads 1 --repeats 3 --energy none -o r.json
    validate r.json
    holds r.json '.records | map(select(.status == "ok")) | length == 15
        and all(.unit == "GTEPS" and (.ceiling_rate > 0 or .unmeasured.ceiling_rate))
        and (group_by(.workload_id) | length == 3 and all(map(.score_checksum) | unique | length == 1))'
    holds r.json '.runs[0].workloads.bfs.graphs[] | select(.problem == "grid" and .vertices == 100) |
        .undirected and .source == 0 and .depth >= 18'
    swbench report r.json -o r.md
    contains "$(cat r.md)" 'Breadth-first search, in GTEPS'
    contains "$(swbench export --format bencher r.json)" 'bfs kronecker'
    run -0 swbench compare r.json r.json
}

@test 'the report shows kernel time and total time by size and API' {
    swbench run --workload bfs --problem uniform --size 100,1600 --backend scalar --repeats 1 -o run.json
    jq '.records[] |= . + {backend: "vulkan", samples: {kernel_s: [.size / 1e5], wall_s: [.size / 2e4]}}' \
        run.json >r.json
    swbench plot r.json --figure time-by-size --keep-data -o .
    equals "$(grep -v '^#' time-by-size.dat | cut -f 3 | xargs)" '5 80 1 16'
    swbench report r.json -o r.html
    contains "$(cat r.html)" 'vulkan, kernel time'
}

@test 'tune finds settings that the command then uses' {
    swbench generate --workload bfs --problem grid --size 400 >grid.mtx
    swbench tune --workload bfs --graph grid.mtx --backend vulkan "${SMALL[@]}" --groups 1,3 -o t.json
    run --separate-stderr -0 swbench bfs --graph grid.mtx --backend vulkan --tuning t.json -v
    contains "$stderr" "($(jq -r '.devices[0].ranges[0].kernel' t.json), work-group"
}

@test 'a graph too large for a device is unsupported, with the sizes' {
    run swbench run --workload bfs --problem uniform --size 40000 --backend vulkan --device cpu \
        --work-group 64 --device-memory 1 -o r.json
    holds r.json '.records[0] | .status == "unsupported" and
        (.reason | test("40000 vertices and [0-9]+ arcs takes 1.7 MiB: .* the limit is 1048576"))'
}

@test 'Oclgrind and the validation layers find no fault in the kernels' {
    local program=$BUILD/tests/differential/test_bfs
    for test in 'one_small_graph*' 'a_single_vertex*'; do
        ASAN_OPTIONS=verify_asan_link_order=0 run -0 oclgrind --data-races --check-api \
            --log findings "$program" "$test" opencl
        [[ $output =~ PASSED\ +\]\ 1 ]]
        equals "$(cat findings)" ''
    done
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation \
        VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT \
        run -0 "$program" 'the_ceiling*' vulkan
    equals "$(grep -E 'Validation (Error|Warning)|VUID-|SYNC-' <<<"$output")" ''
}
