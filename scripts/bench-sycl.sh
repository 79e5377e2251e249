#!/bin/bash
# Measures sycl beside opencl, and prints its share of the rate wherever both ran one kernel with the
# same settings on one driver. Fails if a share is under 0.8.
# Usage: bench-sycl.sh SWBENCH RESULT_FILE [RUN-OPTION...]
set -euo pipefail

"$1" run --preset "$(dirname "$0")/bench-sycl.json" --workload all --force -o "$2" "${@:3}" >/dev/null
jq --raw-output '
    [.records[] | select(.status == "ok")]
    | group_by([.workload, .problem, .size, .kernel, .device.driver, .device.id, .exchange,
                .work_group, .lanes, .rows, .groups])
    | map(INDEX(.backend) | select(.sycl and .opencl)
          | .sycl + {share: (.sycl.rate.median / .opencl.rate.median)})
    | (.[] | [.workload, .problem // "-", .size, .kernel, (.share * 100 | round / 100)] | @tsv),
      if length == 0 then "sycl and opencl share no driver here\n" | halt_error(1)
      elif any(.share < 0.8) then "a share is under 0.8\n" | halt_error(1)
      else empty end' "$2"
