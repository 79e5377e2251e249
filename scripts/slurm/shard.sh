#!/bin/bash
# One task of submit.sh's job array. A task that is requeued or submitted again resumes its file.
# Usage: shard.sh SWBENCH FILE_PREFIX SHARDS [RUN_OPTION...]
set -eu
swbench=$1 prefix=$2 shards=$3
shift 3

# Not every cluster confines a job to what it was given, so swbench is told. Slurm lists a job's
# GPUs in these variables; one that is set but empty hides all of that vendor's.
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-$SLURM_CPUS_ON_NODE}
export CUDA_VISIBLE_DEVICES=${CUDA_VISIBLE_DEVICES-}
export CUDA_DEVICE_ORDER=${CUDA_DEVICE_ORDER:-PCI_BUS_ID} # as Slurm numbers them
export ROCR_VISIBLE_DEVICES=${ROCR_VISIBLE_DEVICES-}
export ZE_AFFINITY_MASK=${ZE_AFFINITY_MASK-}

exec "$swbench" run "$@" --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume \
    --output "$prefix.$SLURM_ARRAY_TASK_ID-of-$shards.json"
