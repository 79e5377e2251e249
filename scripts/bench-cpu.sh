#!/bin/bash
# Measures the simd backend against parasail, and its scaling with threads. Beside the binary it
# needs only bash and awk, so it can be copied to another machine.
set -euo pipefail
export LC_ALL=C

usage() {
    cat <<EOF
Usage: $0 SWBENCH FOLDER [PART...] [-- RUN-OPTION...]
Writes PART.json into FOLDER for each part, and prints a table. The parts, all but the last by
default, are:
  proteins  four queries against real proteins: \$PROTEINS, or DB.fasta.gz of mmseqs2-examples
  pair      a protein as long as titin against itself
  long      three queries against four subjects of 20,000 to 35,000 residues
  family    a protein against 10,000 relatives, which overflow 8 bits
  reads     2,000 bases against 20,000 reads of 150 from them, which overflow too
  threads   the paper preset's database on 1, 2, 4... threads, or on the list in \$THREADS
Each figure is the median of \$REPEATS searches (default: 7).
Options after -- go to every 'swbench run', such as: -- --isa avx2 --force
EOF
}

# Turns the FASTA record on standard input into COUNT relatives of LENGTH residues (0: the whole),
# with one residue in SPACING changed. Park and Miller's generator is exact in any awk.
relatives() {
    awk -v count="$1" -v size="$2" -v spacing="$3" '
        function draw(bound) { state = state * 16807 % 2147483647; return state % bound }
        function changed(residue,    kind, other) {
            kind = draw(10)
            other = substr(source, 1 + draw(length(source)), 1)
            return kind == 0 ? "" : kind == 1 ? residue other : other
        }
        !/^>/ { source = source $0 }
        END {
            state = 1
            if (!size) size = length(source)
            for (n = 1; n <= count; n++) {
                printf ">relative_%d\n", n
                start = draw(length(source) - size + 1)
                for (i = 1; i <= size; i++) {
                    residue = substr(source, start + i, 1)
                    printf "%s", draw(spacing) ? residue : changed(residue)
                }
                print ""
            }
        }'
}

generate() {
    "$swbench" generate --part queries --query-length "$@"
}

# Sets `workload` to the options that select a part's sequences.
prepare() {
    local query=$scratch/$1-query.fasta database=$scratch/$1-database.fasta
    workload=(--query "$query" --db "$database")
    case $1 in
    proteins)
        workload=(--query-length "144,567,1500,5478"
            --db "${PROTEINS:-/usr/share/doc/mmseqs2/example-data/DB.fasta.gz}")
        ;;
    pair) generate 34350 | tee "$query" >"$database" ;;
    long)
        generate 144,567,5478 >"$query"
        generate 20000,25000,30000,35000 >"$database"
        ;;
    family) generate 375 | tee "$query" | relatives 10000 0 3 >"$database" ;;
    reads)
        generate 2000 --match 2 | tee "$query" | relatives 20000 150 50 >"$database"
        workload+=(--match 2 --mismatch -3 --gap-open 7 --gap-extend 2)
        ;;
    threads) workload=(--preset paper --query-length "144,567") ;;
    esac
}

# Sets `defaults` to those of the OPTION VALUE pairs that the user's own options do not replace.
keep_defaults() {
    defaults=()
    while (($#)); do
        [[ " ${run_options[*]}" == *" $1"[\ =]* ]] || defaults+=("$1" "$2")
        shift 2
    done
}

measure() {
    local workload defaults selection=(--backend "simd,parasail" --threads 1)
    [[ $1 != threads ]] || selection=(--backend simd --threads "${THREADS:-all}")
    prepare "$1"
    keep_defaults "${workload[@]}" --energy none --repeats "${REPEATS:-7}" --budget 600 --label "$1"
    "$swbench" run "${defaults[@]}" "${selection[@]}" --kernel all --counters none -o "$folder/$1.json" \
        "${run_options[@]}" >/dev/null
}

# Prints a result file's records as: backend, kernel, threads, query length, GCUPS.
records() {
    "$swbench" export --format csv "$1" | awk -F, '
        { gsub(/"[^"]*"/, "") }
        NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i; next }
        $at["status"] == "ok" {
            print $at["backend"], $at["kernel"], $at["threads"], $at["query_length"],
                $at["gcups_median"]
        }'
}

print_ratios() {
    records "$folder/$1.json" | awk -v part="$1" '
        function cell(gcups, peer) {
            return !gcups ? "-" : sprintf(peer ? "%.1f %5.1fx" : "%.1f", gcups, gcups / (peer + !peer))
        }
        !seen[$4]++ { lengths[++count] = $4 }
        { gcups[$4, $1 == "simd" ? $2 : $1] = $5 }
        END {
            for (i = 1; i <= count; i++) {
                n = lengths[i]
                peer = gcups[n, "parasail"]
                printf "%-9s %6d %9s %14s %14s\n", part, n, cell(peer, 0),
                    cell(gcups[n, "portable"], peer), cell(gcups[n, "tuned"], peer)
            }
        }'
}

print_scaling() {
    printf '\n%-9s %6s %8s %8s %11s\n' kernel query threads GCUPS efficiency
    records "$folder/threads.json" | sort -k2,2 -k4,4n -k3,3n | awk '
        $3 == 1 { alone[$2, $4] = $5 }
        {
            efficiency = alone[$2, $4] ? sprintf("%.2f", $5 / $3 / alone[$2, $4]) : "-"
            printf "%-9s %6d %8d %8.1f %11s\n", $2, $4, $3, $5, efficiency
        }'
}

[[ ${1:-} != --help ]] || { usage && exit; }
(($# >= 2)) || { usage >&2 && exit 2; }
swbench=$1 folder=$2 parts=()
shift 2
while (($#)) && [[ $1 != -- ]]; do
    [[ $1 =~ ^(proteins|pair|long|family|reads|threads)$ ]] || {
        echo "$0: no part named $1; choose from proteins, pair, long, family, reads, threads" >&2
        exit 2
    }
    parts+=("$1")
    shift
done
run_options=("${@:2}")
((${#parts[@]})) || parts=(proteins pair long family reads)

mkdir -p -- "$folder"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for part in "${parts[@]}"; do
    measure "$part"
done

if [[ ${parts[*]} != threads ]]; then
    echo "GCUPS on one thread, and the ratio to parasail in the same run"
    printf '%-9s %6s %9s %14s %14s\n' workload query parasail portable tuned
    for part in "${parts[@]}"; do
        [[ $part == threads ]] || print_ratios "$part"
    done
fi
[[ ${parts[*]} != *threads* ]] || print_scaling
