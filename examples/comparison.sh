# What scripts that compare several runs are made of. JOBS groups of runs train at once.
set -eo pipefail
if (($# < 3)); then
    echo "usage: bash $0 SOURCE TARGET OUT [FLAGS of fairseq-asada run]" >&2
    exit 2
fi
SOURCE=$1 TARGET=$2 OUT=$3 RUN_FLAGS=() TRAIN_FLAGS=() RUNNING=()
shift 3
while (($#)) && [[ $1 != -- ]]; do
    RUN_FLAGS+=("$1")
    shift
done
TRAIN_FLAGS=("${@:2}")

mkdir -p "$OUT"
RUNS=$(mktemp -d) # a list of folders for each group
trap 'rm -r "$RUNS"' EXIT
GROUP_COUNT=0

# group NAME COMMAND...: rows that share their data and stages, and so run one after another.
group() {
    WORK=$OUT/work LIST=$RUNS/$((100 + GROUP_COUNT++))
    if ((${JOBS:-1} == 1)); then
        "${@:2}"
        return
    fi
    WORK+=/$1 # a run locks its work folder, so groups that train at once each prepare their own
    while (($(jobs -pr | wc -l) >= JOBS)); do sleep 1; done
    (trap - INT && "${@:2}") & # or it would not hear Ctrl-C
    RUNNING+=($!)
}

# row NAME RECIPE [RUN_FLAGS] [-- TRAIN_FLAGS]
row() {
    local folder=$OUT/$1 flags=()
    shift
    while (($#)) && [[ $1 != -- ]]; do
        flags+=("$1")
        shift
    done
    fairseq-asada run "${flags[0]}" --source-domain "$SOURCE" ${TARGET:+--target-domain "$TARGET"} \
        --out "$folder" --work "$WORK" --preset small "${RUN_FLAGS[@]}" "${flags[@]:1}" \
        -- "${@:2}" "${TRAIN_FLAGS[@]}"
    echo "$folder" >>"$LIST"
}

# controlled NAME RECIPE [RUN_FLAGS]: a row, and the same stages with no adversary.
controlled() {
    row "$@"
    row "$1-control" "${@:2}" --domain-weight 0
}

# report NAME: one page on all the rows, once they have ended.
report() {
    local job folder folders=() status=0
    for job in "${RUNNING[@]}"; do wait "$job" || status=$?; done
    if ((status)); then exit $status; fi
    while read -r folder; do folders+=("$folder"); done < <(cat "$RUNS"/*)
    fairseq-asada report "${folders[@]}" --out "$OUT/$1.html"
    echo "wrote $OUT/$1.html"
}
