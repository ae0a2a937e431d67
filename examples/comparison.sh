# What scripts that compare several runs are made of. The runs share their data and stages.
set -eo pipefail
if (($# < 3)); then
    echo "usage: bash $0 SOURCE TARGET OUT [FLAGS of fairseq-asada run]" >&2
    exit 2
fi
SOURCE=$1 TARGET=$2 OUT=$3 RUN_FLAGS=() TRAIN_FLAGS=() RUNS=()
shift 3
while (($#)) && [[ $1 != -- ]]; do
    RUN_FLAGS+=("$1")
    shift
done
TRAIN_FLAGS=("${@:2}")

# row NAME RECIPE [RUN_FLAGS] [-- TRAIN_FLAGS]
row() {
    local folder=$OUT/$1 flags=()
    shift
    while (($#)) && [[ $1 != -- ]]; do
        flags+=("$1")
        shift
    done
    fairseq-asada run "${flags[0]}" --source-domain "$SOURCE" ${TARGET:+--target-domain "$TARGET"} \
        --out "$folder" --work "$OUT/work" --preset small "${RUN_FLAGS[@]}" "${flags[@]:1}" \
        -- "${@:2}" "${TRAIN_FLAGS[@]}"
    RUNS+=("$folder")
}

# report NAME: one page on the rows so far.
report() {
    fairseq-asada report "${RUNS[@]}" --out "$OUT/$1.html"
    echo "wrote $OUT/$1.html"
}
