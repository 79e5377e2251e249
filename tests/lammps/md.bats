# Molecular dynamics against LAMMPS and ASE. `make check-md` runs it.

load ../e2e/common
load ../e2e/md

BACKENDS=(scalar simd opencl vulkan)

# lammps CUTOFF STEPS EVERY: rows like ours, from start.data and with lists that miss no pair.
lammps() {
    printf '%s\n' 'units lj' 'read_data start.data' "pair_style lj/cut $1" 'pair_coeff 1 1 1 1' \
        'neigh_modify delay 0 every 1 check yes' 'fix 1 all nve' "thermo $3" \
        'thermo_style custom step temp pe ke etotal press' 'thermo_modify format float %.14g' \
        "run $2" 'write_data end.data' >script
    lmp -log none -in script | sed -n '/^ *Step/,/^Loop/p' | sed '1d;$d'
}

# agrees CUTOFF STEPS
agrees() {
    local expected rows
    expected=$(lammps "$1" "$2" 50 | xargs)
    for backend in "${BACKENDS[@]}"; do
        for precision in 64:1e-8 32:1e-4; do
            rows=$(swbench md --input start.data --cutoff "$1" --steps "$2" --thermo 50 \
                --backend "$backend" --float "${precision%:*}")
            near "$(tail -n +2 <<<"$rows" | xargs)" "$expected" "${precision#*:}"
        done
    done
}

# The largest change of the total energy from that of the second row, when the crystal has melted.
wander() {
    awk 'NR == 2 { first = $5 } NR > 2 && ($5 - first) ^ 2 > most { most = ($5 - first) ^ 2 }
         END { print sqrt(most) }'
}

@test 'a melting crystal follows LAMMPS for 100 steps' {
    crystal 4000 --part lammps >start.data
    agrees 2.5 100
}

@test "a liquid that LAMMPS wrote does too, in a box that is no cube, at a cut-off of half of it" {
    crystal 600 --part lammps >start.data
    lammps 2.5 500 500
    mv end.data start.data
    sed -i '/^Pair Coeffs/,+2d' start.data
    agrees "$(awk '/zlo/ { printf "%.17g", ($2 - $1) / 2 }' start.data)" 50
}

@test 'energy is conserved over 10,000 steps as well as LAMMPS conserves it' {
    crystal 864 --part lammps >start.data
    theirs=$(lammps 2.5 10000 200 | wander)
    for backend in simd opencl vulkan; do
        ours=$(swbench md --input start.data --steps 10000 --thermo 200 --backend $backend | tail -n +2 | wander)
        echo "# $backend wanders by $ours, and LAMMPS by $theirs" >&3
        near "$ours" "$theirs" "$theirs"
    done
}

@test 'the thermostat brings a melt to its temperature' {
    crystal 864 >start.xyz
    swbench md --input start.xyz --temperature 2 --thermostat 40 --steps 2000 --thermo 1 >rows
    near "$(awk 'NR > 1000 { sum += $2; count++ } END { print sum / count }' rows)" 2 0.03
}

@test 'ASE opens a trajectory, and what it writes of that is read' {
    crystal 256 >start.xyz
    last=$(swbench md --input start.xyz --steps 20 --thermo 10 --float 64 -o run.xyz | tail -n 1)
    run --separate-stderr -0 /usr/bin/python3 -c '
import ase.io
frames = ase.io.read("run.xyz", ":")
last = frames[-1]
print(len(frames), len(last), last.info["step"], last.pbc.sum(), len(last) / last.get_volume(),
      last.get_potential_energy() / len(last), (last.arrays["vel"] ** 2).sum() / 2 / len(last))
ase.io.write("again.xyz", last)
ase.io.write("again.data", last, format="lammps-data")'
    near "$output" "3 256 20 3 0.8442 $(cut -f 3,4 <<<"$last")" 1e-9
    for file in again.xyz again.data; do
        near "$(swbench md --input $file --steps 0 | tail -n 1 | cut -f 3)" "$(cut -f 3 <<<"$last")" 1e-5
    done
}
