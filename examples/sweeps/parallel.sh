#!/bin/sh
# Runs a sweep in shards with GNU parallel, one a core, and adds them up. Run it again to go on
# after an interruption. To use other hosts that share FOLDER, set PARALLEL='--sshlogin a,b'.
#
#   sh parallel.sh FOLDER SHARDS --states 5 --symbols 2
set -eu
folder=$1 shards=$2
shift 2

# A shard that finds differences exits with 1; the merge refuses any that did not finish.
seq "$shards" |
  parallel --quote volte sweep "$@" --workers 1 --shard "{}/$shards" --out "$folder/{}" >/dev/null || true
volte sweep --merge "$folder"/*
