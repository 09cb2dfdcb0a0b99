#!/bin/sh
# Runs a sweep in shards as a Slurm job array, waits for it, and adds the shards up. FOLDER must be
# shared by the nodes. Run it again to go on after a time limit. SBATCH_PARTITION, SBATCH_TIMELIMIT
# and the like apply as usual.
#
#   sh slurm.sh FOLDER SHARDS --states 6 --symbols 2
set -eu
folder=$1 shards=$2
shift 2
mkdir -p "$folder/logs"

# A shard that finds differences exits with 1; the merge refuses any that did not finish.
sbatch --wait --job-name volte --array "1-$shards" --output "$folder/logs/%a.txt" /dev/stdin "$folder" "$@" >&2 <<'JOB' || true
#!/bin/sh
folder=$1
shift
exec volte sweep "$@" --workers "${SLURM_CPUS_PER_TASK:-1}" \
  --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --out "$folder/$SLURM_ARRAY_TASK_ID"
JOB
volte sweep --merge "$folder"/[0-9]*
