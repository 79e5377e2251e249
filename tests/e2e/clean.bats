# The workload clean, and its command. clean.py makes the files and knows the right answers.
# shellcheck disable=SC2154 # bats' `run` sets output and stderr

load common

PLAIN=(--dirty plain/dirty.fits --psf plain/psf.fits --backend scalar)

numpy() {
    /usr/bin/python3 -W ignore "$ROOT/tests/e2e/clean.py" "$@"
}

setup_file() {
    cd "$BATS_FILE_TMPDIR" && numpy make
}

setup() {
    enter_scratch
    cp -r "$BATS_FILE_TMPDIR"/* .
}

# refuses_images CAUSE DIRTY PSF ARGUMENT...: and leaves no folder behind.
refuses_images() {
    refuses "$1" clean --dirty "$2" --psf "$3" "${@:4}" --backend scalar -o out
    [[ ! -e out ]]
}

@test 'images of every kind give the components, products and headers that NumPy and Astropy expect' {
    local backends=(simd scalar) turn=0
    for case in */; do
        local mask=()
        [[ ! -e $case/mask.fits ]] || mask=(--mask "$case/mask.fits")
        swbench clean --dirty "$case/dirty.fits" --psf "$case/psf.fits" "${mask[@]}" --gain 0.2 \
            --iterations 60 --backend "${backends[turn++ % 2]}" -o "$case/out" \
            >"$case/out.tsv" 2>"$case/said"
    done
    numpy check
    fitsverify -q ./*/out/*.fits
    equals "$(head -n 1 plain/out.tsv)" $'x\ty\tflux'
    contains "$(cat plain/said)" "14 x 6 arcsec at 115.0 degrees, from the dirty image's header"
    contains "$(cat small-psf/said)" "from the PSF's header"
    contains "$(cat shorts/said)" '11 x 7 arcsec at 35.0 degrees, fitted to the PSF'
}

@test 'it stops at the threshold, and says if it did not get there' {
    run --separate-stderr -0 swbench clean "${PLAIN[@]}" --threshold 0.5 --gain 1
    equals "$(cut -f 1,2 <<<"$output" | head -n 4 | xargs)" 'x y 30 20 70 47 0 0'
    ((${#lines[@]} <= 5))
    run --separate-stderr -0 swbench clean "${PLAIN[@]}" --threshold 0.5 --iterations 2
    contains "$stderr" 'above the threshold: --iterations ran out'
    run --separate-stderr -0 swbench clean --dirty zeros.fits --psf seesaw.fits --backend simd -o out
    equals "$output" $'x\ty\tflux'
    contains "$stderr" ' pixels at '
    run --separate-stderr -0 swbench clean --dirty sliver.fits --psf sliver.fits --backend simd -o thin
    [[ $stderr == *' pixels at '* && $stderr != *nan* ]]
    run --separate-stderr -0 swbench clean --dirty plain/dirty.fits --psf coarse.fits --backend scalar
    contains "$stderr" "the PSF's pixels are 4 arcsec wide and the image's 2"
}

@test 'a diverging run stops, says so and writes nothing' {
    local seesaw=(clean --dirty plain/dirty.fits --psf seesaw.fits --backend scalar --gain 1)
    run --separate-stderr -1 swbench "${seesaw[@]}" -o out
    contains "$stderr" 'CLEAN diverges'
    equals "$output" ''
    [[ ! -e out ]]
    run --separate-stderr -0 swbench "${seesaw[@]}" --iterations 2
    contains "$stderr" 'warning: CLEAN is diverging'
}

@test 'bad images and options are refused by name' {
    local dirty=plain/dirty.fits psf=plain/psf.fits
    refuses_images 'cube.fits: a cube of 3 planes' cube.fits $psf
    refuses_images 'line.fits: NAXIS is 1' $dirty line.fits
    refuses_images 'axes.fits: NAXIS is 200' axes.fits $psf
    refuses_images 'later-axes.fits: NAXIS is 200' later-axes.fits $psf
    refuses_images 'narrow.fits: the mask has 70 x 48 pixels' $dirty $psf --mask narrow.fits
    refuses_images 'zeros.fits: the mask leaves no pixel' $dirty $psf --mask zeros.fits
    refuses_images 'zeros.fits: the PSF has no peak' $dirty zeros.fits
    refuses_images 'blank.fits: the PSF has no peak' $dirty blank.fits
    refuses_images 'blank.fits: every pixel is NaN' blank.fits $psf
    refuses_images 'infinite.fits: pixel 0, 3 is inf' infinite.fits $psf
    refuses_images 'vast.fits: pixel 0, 0 is inf' vast.fits $psf
    refuses_images 'funpack' tiled.fits $psf
    refuses_images 'terabytes.fits: 2000000 x 2000000 pixels' terabytes.fits $psf
    refuses_images 'hollow.fits: the file is cut short' hollow.fits $psf
    head -c 5000 small-psf/dirty.fits >cut.gz
    refuses_images 'cut.gz: the gzip data is cut off' cut.gz $psf
    refuses_images 'not a FITS file' "$ROOT/README.md" $psf
    for gain in 0 -0.1 1.01 nan 1e-60; do
        refuses_images '--gain' $dirty $psf --gain $gain
    done
    refuses 'needs --dirty' clean
    refuses 'needs --dirty' clean --preset ci
    refuses 'give both' clean --dirty $dirty
    refuses 'a side must be from 1 to 32768' run --workload clean --size 64,40000
}

@test 'a path is only a path' {
    swbench clean "${PLAIN[@]}" >expected.tsv
    for name in 'plain/dirty.fits[1:9,1:9]' plain/dirty.fits+0 file://plain/dirty.fits mem:// stdin; do
        refuses_images 'No such file' "$name" plain/psf.fits
    done
    cp plain/dirty.fits '!a[1](b).fits'
    swbench clean --dirty '!a[1](b).fits' "${PLAIN[@]:2}" -o '!out[2]' | cmp - expected.tsv
    [[ -s '!out[2]/restored.fits' ]]
    gzip <plain/dirty.fits | swbench clean --dirty - "${PLAIN[@]:2}" | cmp - expected.tsv
}

@test 'without CFITSIO, files are refused by its name and generated images still run' {
    mkdir hidden
    for library in $(PATH=$PATH:/sbin ldconfig -p | grep -oE '^\s*libcfitsio\.so\S*'); do
        : >"hidden/$library"
    done
    export LD_LIBRARY_PATH=$PWD/hidden
    run -1 swbench clean "${PLAIN[@]}"
    contains "$output" 'cannot load CFITSIO'
    swbench run --workload clean --size 9 --backend scalar --repeats 1 -o r.json
    swbench generate --workload clean --size 9 -o made
}

@test 'no file is lost' {
    swbench clean "${PLAIN[@]}" -o out
    cp -r out before
    refuses 'out/model.fits exists; --force' clean "${PLAIN[@]}" --iterations 1 -o out
    refuses 'out/model.fits is an input' clean "${PLAIN[@]}" --mask out/model.fits --force -o out
    refuses 'cannot write' clean "${PLAIN[@]}" -o cube.fits
    refuses 'cannot write' clean "${PLAIN[@]}" -o no/such
    diff -r out before
    swbench clean "${PLAIN[@]}" --iterations 1 --force -o out
    run -1 cmp out/model.fits before/model.fits
}

@test 'run measures generated images, and counts only the iterations that ran' {
    swbench run --workload clean --size 80,64 --iterations 20 --backend scalar,simd,parasail \
        --kernel all --threads 1 --repeats 2 -o r.json
    validate r.json
    holds r.json '.runs[0].workloads.clean | .gain == 0.1 and .iterations == 20'
    holds r.json '.records | map(select(.status == "ok")) | length == 8 and all(.problem == "full"
        and .unit == "Gpixels/s" and .work == .size * .size * 20 and .score_checksum == null)'
    swbench generate --workload clean --size 64 -o made
    fitsverify -q made/*
    swbench run --workload clean --dirty made/clean-full-64-dirty.fits --threshold 0.8 \
        --psf made/clean-full-64-psf.fits --backend scalar --repeats 1 -o own.json
    rows=$(swbench clean --dirty made/*dirty.fits --psf made/*psf.fits --threshold 0.8 \
        --backend scalar | wc -l)
    holds own.json ".records[0] | .work == 64 * 64 * $rows and .work < 64 * 64 * 1000
        and (.rate.median * 1e9 * .samples.wall_s[0] / .work - 1 | fabs < 1e-6)"
}

@test 'the number and the width of work-groups are swept, drawn and tuned' {
    local small=(--workload clean --size 64 --iterations 4 --backend vulkan --device cpu)
    swbench run "${small[@]}" --work-group 32,64 --groups 1,3 --repeats 1 -o r.json
    holds r.json '[.records[] | [.status, .work_group, .groups, .is_default.groups]] | sort ==
        [["ok", 32, 1, false], ["ok", 32, 3, false], ["ok", 64, 1, false], ["ok", 64, 3, false]]'
    swbench plot r.json --figure groups --keep-data
    equals "$(awk '/^[0-9]/ { print $4 "x" $5 }' figures/groups.dat | xargs)" '1x32 1x64 3x32 3x64'
    equals "$(awk '$7 == 1 { print $4, $5 }' figures/groups.dat)" \
        "$(jq --raw-output '.records | max_by(.rate.median) | "\(.groups) \(.work_group)"' r.json)"
    jq '.records |= [.[0], .[3]]' r.json >diagonal.json
    contains "$(swbench plot diagonal.json 2>&1)" 'Left out groups'
    swbench tune "${small[@]}" --kernel portable --work-group 32 --rows 8 --groups 5,6 -o t.json
    swbench run "${small[@]}" --tuning t.json --repeats 1 -o tuned.json
    holds tuned.json '.records[0] | .is_tuned and (.groups | IN(5, 6))'
}

@test 'Oclgrind and the Vulkan validation layers find nothing in its kernels' {
    ASAN_OPTIONS=verify_asan_link_order=0 run -0 oclgrind --data-races --check-api --log findings \
        "$BUILD/tests/differential/test_clean" 'ties*' opencl
    contains "$output" 'opencl on Oclgrind'
    equals "$(cat findings)" ''
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation \
        VK_LAYER_ENABLES=VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT \
        run -0 "$BUILD/tests/differential/test_clean" 'blank*' vulkan
    [[ $output =~ PASSED\ +\]\ [1-9] ]]
    equals "$(grep -E 'Validation (Error|Warning)|VUID-|SYNC-' <<<"$output")" ''
}
