# Molecular dynamics through every command.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common
load md

SIMD=(--backend simd --threads 1)

# pair DISTANCE: two particles across the edge of a box.
pair() {
    printf '2\nLattice="6 0 0 0 7 0 0 0 8"\nNe 0 0 0\nNe 0 -%s 0\n' "$1"
}

@test 'a pair and the crystal have their known energies, in rows from step 0' {
    pair 1 >pair.xyz
    run --separate-stderr -0 swbench md --input pair.xyz --temperature 0 --steps 0 --float 64 "${SIMD[@]}"
    equals "${lines[0]}" $'step\ttemperature\tpotential\tkinetic\ttotal\tpressure'
    near "${lines[*]:1}" '0 0 0 0 0 0.02380952381' 1e-10
    run --separate-stderr -0 swbench md --steps 5 --thermo 2 "${SIMD[@]}"
    equals "$(cut -f 1 <<<"$output" | xargs)" 'step 0 2 4 5'
    near "${lines[1]}" '0 1.44 -6.7733681 2.15946 -4.6139081 -5.0199732' 1e-6
}

@test 'both formats give one run, and a trajectory resumes from its last frame' {
    crystal 256 -o .
    gzip md-lists-256-particles.xyz
    local same=(--float 64 "${SIMD[@]}")
    whole=$(swbench md --input md-lists-256-lammps.data --steps 30 "${same[@]}" | tail -n 1 | cut -f 2-)
    swbench md --input md-lists-256-particles.xyz.gz --steps 20 --thermo 10 -o part.xyz "${same[@]}"
    equals "$(grep -o 'step=[0-9]*' part.xyz | xargs)" 'step=0 step=10 step=20'
    run --separate-stderr -0 swbench md --input part.xyz --steps 10 --temperature 3 "${same[@]}"
    near "$(cut -f 2- <<<"${lines[2]}")" "$whole" 1e-9
    contains "$stderr" 'the last of 3 frames'
    contains "$stderr" '--temperature needs --thermostat'
}

@test 'mistakes are refused with their cause, and nothing is lost' {
    pair 1 >pair.xyz
    pair 0.01 >overlap.xyz
    refuses 'overlap.xyz: step 0: particles 1 and 2 overlap' md --input overlap.xyz
    refuses 'cut-off of 3.1 is over half the box' md --input pair.xyz --cutoff 3.1
    refuses "--cutoff: 'far' is not a number" md --cutoff far
    refuses 'neither 32 nor 64' md --float 16
    refuses 'md takes one temperature' md --temperature 1,2
    refuses 'raise --thermo' md --steps 1000000000 --thermo 1 -o all.xyz
    refuses 'pair.xyz is an input' md --input pair.xyz -o pair.xyz --force
    refuses 'overlap.xyz exists' md --input pair.xyz -o overlap.xyz
    refuses 'contradicts --problem lists' run --workload md --problem lists --cutoff none
    refuses 'there must be from 2' run --workload md --size 500,100000000000
    run --separate-stderr -1 swbench md --timestep 0.1 -o blown.xyz "${SIMD[@]}"
    contains "$stderr" 'the run blew up at step '
    equals "$output" ''
    [[ ! -e blown.xyz && ! -e all.xyz ]]
}

@test 'a size gets the problems that it suits, unless one is named' {
    swbench generate --workload md --size 32,108,16385 --part particles -o .
    equals "$(echo *.xyz | sed 's/md-//g; s/-particles.xyz//g')" 'all-pairs-108 all-pairs-32 lists-108 lists-16385'
    refuses '32 particles: the cut-off of 2.5 is over half' generate --workload md --problem lists --size 32
}

@test 'the trajectory does not replace the tuning file' {
    touch t.json
    refuses 't.json is an input' md --tuning t.json -o t.json --force
}

@test 'each temperature gets a file of its own' {
    crystal 108 --temperature 0.5,2 --part particles -o .
    for temperature in 0.5 2; do
        rows=$(swbench md --input md-lists-108-$temperature-particles.xyz --steps 0 "${SIMD[@]}")
        near "$(tail -n 1 <<<"$rows" | cut -f 2)" $temperature 1e-6
    done
}

@test 'records hold phases and temperatures, and the figures show both' {
    swbench run --workload md --size 108,256 --temperature 0.5,2 --steps 10 --repeats 1 "${SIMD[@]}" -o single.json
    swbench run --workload md --problem lists --size 108 --temperature 2 --steps 10 --repeats 1 --float 64 "${SIMD[@]}" -o double.json
    validate single.json
    holds single.json '.records | length == 8 and all(.status == "ok" and .unit == "Msteps/s"
        and .work == 10 * .size and .forces_s > 0 and .integration_s > 0 and .score_checksum == null
        and (.lists_s > 0) == (.problem == "lists"))'
    holds single.json '[.records[].start_temperature] | unique == [0.5, 2]'
    equals "$(jq -s '[.[].records[].workload_id] | unique | length' single.json double.json)" 9
    swbench plot single.json --workload 1 --figure phases,temperature -o .
    grep -q 'Integration (s)' phases.svg
    grep -q 'temperature 0.5' temperature.svg
}
