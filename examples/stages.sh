# How a stage is named, run, resumed and stopped. common.sh reads this.

TRAIL=$OUT/trail.txt # the names of this recipe's stages, in order
PREVIOUS="" DEPENDS_ON=""
mkdir -p "$OUT"
: >"$TRAIL"

# user_flag NAME: succeed if the user gave fairseq-train this flag, and set VALUE to the next word.
user_flag() {
    local index status=1
    for index in "${!USER_FLAGS[@]}"; do
        case ${USER_FLAGS[index]} in
        "$1") VALUE=${USER_FLAGS[index + 1]} status=0 ;;
        "$1"=*) VALUE=${USER_FLAGS[index]#*=} status=0 ;;
        esac
    done
    return $status
}

# RANKS is how many batches go into one update.
if ((PROCESSES > 1)); then
    RANKS=$PROCESSES
    export CUDA_VISIBLE_DEVICES="" # or each process would claim the GPU of its rank
elif ((GPUS == 0)) || user_flag --cpu; then
    RANKS=1
elif user_flag --distributed-world-size; then
    RANKS=$VALUE
else
    RANKS=$GPUS
fi

# With these, the user decides which titles a stage reads, whatever the recipe says.
for flag in --train-on --vocabulary --train-subset --valid-subset; do
    if user_flag $flag; then DATA_DIGEST+=$TITLES_DIGEST; fi
done

# key WORDS...: a short hash of the words and of this file.
key() {
    local hash=(sha256sum)
    if ! command -v sha256sum >/dev/null; then hash=(shasum -a 256); fi
    printf '%s\0' "$@" | cat - "${BASH_SOURCE[0]}" | "${hash[@]}" | cut -c 1-12
}

# [DEPENDS_ON=DIGEST] step NAME COMMAND...: run COMMAND, unless it has already left $STAGE/model.pt.
# The folder is named after the data, the code, the stage before, the command and DEPENDS_ON. So
# recipes share the stages that they have in common, and a change to any of those trains anew.
step() {
    local name
    name=$1-$(key "$DATA_DIGEST" "$TRAINING_CODE_DIGEST" "$DEPENDS_ON" "$PREVIOUS" "$RANKS" "$@")
    STAGE=$OUT/$name
    if [[ -f $STAGE/model.pt ]]; then
        echo "stage $1: already finished" >&2
    else
        echo "stage $1: $STAGE" >&2
        mkdir -p "$STAGE"
        "${@:2}"
    fi
    PREVIOUS=$name
    echo "$name" >>"$TRAIL"
}

# stoppable COMMAND...: run it, and end it if this script is told to end. bash acts on a signal
# only while the command is in the background, where it would not hear Ctrl-C unless told to.
stoppable() {
    trap 'kill $! 2>/dev/null || true; wait; rm -rf "$STAGE"/.partial-*; exit 143' TERM
    (trap - INT && exec "$@") &
    wait $!
    trap - TERM
}

# train FLAGS...: one fairseq-train, from the previous stage's weights or its own last checkpoint.
train() {
    local command=(fairseq-train) start=() result=$STAGE/checkpoint_best.pt
    if [[ -n $PREVIOUS ]]; then start=(--finetune-from-model "$OUT/$PREVIOUS/model.pt"); fi
    if ((PROCESSES > 1)); then # port 0 is any free one
        command=(torchrun --nproc-per-node "$PROCESSES" --rdzv-backend c10d
            --rdzv-endpoint 127.0.0.1:0 --local-addr 127.0.0.1 --no-python fairseq-train)
    fi
    stoppable "${command[@]}" "$DATA" --user-dir "$PLUGIN" --task adversarial_titling "${start[@]}" \
        --save-dir "$STAGE" --tensorboard-logdir "$STAGE/tensorboard" --log-format json \
        --show-progress "$@" >>"$STAGE/train.log"
    # There is no best checkpoint if training was told to stop before its first validation.
    if [[ ! -f $result ]]; then result=$STAGE/checkpoint_last.pt; fi
    mv "$result" "$STAGE/model.pt"
    rm -f "$STAGE"/checkpoint*.pt
}
