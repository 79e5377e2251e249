# scripts/check-layers.sh, on a copy of the tree with one line added.
# shellcheck disable=SC2154 # bats' `run` sets output

load common

# finds FILE LINE MESSAGE
finds() {
    cp "$1" before
    echo "$2" >>"$1"
    run -1 "$ROOT/scripts/check-layers.sh"
    contains "$output" "$1:$(wc -l <"$1"): "
    contains "$output" "$3"
    mv before "$1"
}

@test "an include that points the wrong way is found, and a workload's or a backend's name in the harness" {
    cp -r "$ROOT"/{harness,library,kernels,backends,workloads,support} .
    "$ROOT/scripts/check-layers.sh"
    finds support/json.c '#include "workloads/workload.h"' 'points upwards'
    finds harness/sweep/plan.c '#include "harness/tune/race.h"' 'points upwards'
    finds harness/devices/survey.c '#include "harness/worker/worker.h"' 'points upwards'
    finds workloads/agenda.c '#include "backends/backend.h"' 'points upwards'
    finds backends/vulkan/memory.c '#include "workloads/workload.h"' 'knows no workload'
    finds harness/sweep/plan.c '#include "backends/vulkan/vulkan.h"' 'for that backend alone'
    finds kernels/solver.c '#include "workloads/smith_waterman/search.h"' 'for that workload alone'
    finds harness/commands/run.c '#include "workloads/smith_waterman/search.h"' 'speaks of smith_waterman'
    finds harness/sweep/plan.c 'const char *name = "Smith-Waterman";' 'speaks of smith_waterman'
    finds harness/sweep/plan.c 'double best_gcups;' 'speaks of smith_waterman'
    finds harness/commands/smith_waterman/sam.c 'const char *name = "bfs";' 'speaks of bfs'
    finds harness/sweep/plan.c 'bool slow = strcmp(name, "webgpu") == 0;' 'singles out a backend'
    finds harness/sweep/plan.c 'const void *slow = &fpga_backend;' 'singles out a backend'
}
