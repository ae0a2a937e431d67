# What recipes are made of. Each is called as
#
#     [PRESET=small] [SEED=2] bash examples/RECIPE.sh DATA OUT [FAIRSEQ_TRAIN_FLAGS]
#
# where DATA is a prepared folder. Stages go to OUT; docs/recipes.md lists the other variables.
set -eo pipefail

if (($# < 2)); then
    echo "usage: bash $0 DATA OUT [FAIRSEQ_TRAIN_FLAGS]" >&2
    exit 2
fi
DATA=$1 OUT=$2 USER_FLAGS=("${@:3}")
: "${PRESET:=default}" "${SEED:=1}" "${TARGET_TITLES:=0}" "${PROCESSES:=1}" "${PYTHON:=python}"
TRAIL=$OUT/trail.txt # the names of this recipe's stages, in order

# Sets PLUGIN, two digests, and the number of training titles in each set: SOURCE, TARGET, ...
facts=$("$PYTHON" -m fairseq_asada.pipeline.shell facts "$DATA")
eval "$facts"
source "$(dirname "${BASH_SOURCE[0]}")/presets/$PRESET.sh"

RECIPE_FLAGS=() # for every stage of a recipe
PREVIOUS=""
mkdir -p "$OUT"
: >"$TRAIL"

# step NAME COMMAND...: run COMMAND with $STAGE set, unless it has already left $STAGE/model.pt.
# The folder is named after all that went into it, so recipes share what they have in common and
# nothing stale is reused. The target's real and teacher titles count once a flag names them.
step() {
    local key
    if [[ "${*:2}" =~ target|teacher ]]; then DATA_DIGEST+=$TITLES_DIGEST; fi
    key=$("$PYTHON" -m fairseq_asada.pipeline.shell key "$DATA_DIGEST" "$PREVIOUS" "$PROCESSES" "$@")
    STAGE=$OUT/$1-$key
    if [[ -f $STAGE/model.pt ]]; then
        echo "stage $1: already finished" >&2
    else
        echo "stage $1: $STAGE" >&2
        mkdir -p "$STAGE"
        "${@:2}"
    fi
    PREVIOUS=$1-$key
    echo "$PREVIOUS" >>"$TRAIL"
}

# train FLAGS...: one fairseq-train, from the previous stage's weights or its own last checkpoint.
train() {
    local command=(fairseq-train) start=() result=$STAGE/checkpoint_best.pt
    if [[ -n $PREVIOUS ]]; then start=(--finetune-from-model "$OUT/$PREVIOUS/model.pt"); fi
    if ((PROCESSES > 1)); then
        command=(torchrun --nproc-per-node "$PROCESSES" --master-addr 127.0.0.1
            --master-port "$("$PYTHON" -m fairseq_asada.pipeline.shell port)" --no-python fairseq-train)
    fi
    "${command[@]}" "$DATA" --user-dir "$PLUGIN" --task adversarial_titling "${start[@]}" \
        --save-dir "$STAGE" --tensorboard-logdir "$STAGE/tensorboard" --log-format json "$@" |
        "$PYTHON" -m fairseq_asada.pipeline.shell progress "$STAGE/train.log"
    # There is no best checkpoint if training was told to stop before its first validation.
    if [[ ! -f $result ]]; then result=$STAGE/checkpoint_last.pt; fi
    mv "$result" "$STAGE/model.pt"
    rm -f "$STAGE"/checkpoint*.pt
}

# stage NAME TITLES FLAGS...: train on about TITLES titles, for as long as the preset allows them.
stage() {
    budget "$2"
    LAST_STAGE=("${@:2}")
    step "$1" train "${MODEL[@]}" "${TRAINING[@]}" "${BUDGET[@]}" --seed "$SEED" \
        --criterion title_loss --save-interval 1000000 --validate-interval 1000000 \
        --keep-interval-updates 1 --no-epoch-checkpoints \
        "${RECIPE_FLAGS[@]}" "${@:3}" "${USER_FLAGS[@]}"
}

# The stage starts converged, so its best checkpoint is looked for only once λ has reached 1.
adversarial_stage() {
    budget "$2"
    stage "$@" --criterion domain_adversarial --lambda-ramp "$RAMP" --validate-after-updates "$RAMP"
}

fine_tuning_stage() {
    fine_tuning_budget "$2"
    stage "$1" "$2" "${FINE_TUNING[@]}" "${@:3}"
}

calculate() {
    LC_ALL=C awk "BEGIN { print ($1) }"
}

# A rule is soon learned: its titles get the budget of this many real ones.
worth_of_rule_titles() {
    calculate "int(18 * $1 ^ 0.625)"
}

# every UPDATES: the flags that validate and save that often.
every() {
    echo --validate-interval-updates "$1" --save-interval-updates "$1"
}

# use_target_titles: set TITLES to the number allowed, and LIMIT to the flags that enforce it.
use_target_titles() {
    TITLES=$TARGET LIMIT=()
    if [[ $TARGET_TITLES != all && $TARGET_TITLES != 0 ]]; then
        LIMIT=(--target-titles "$TARGET_TITLES")
        TITLES=$((TARGET_TITLES < TARGET ? TARGET_TITLES : TARGET))
    fi
}

# finish FLAGS...: the optional last stages. FLAGS are for fine-tuning on target-domain titles.
finish() {
    if [[ $TARGET_TITLES != 0 ]]; then
        use_target_titles
        fine_tuning_stage fine_tune "$TITLES" --train-on target "${LIMIT[@]}" "$@"
    fi
    if [[ -n $COVERAGE ]]; then
        stage coverage "${LAST_STAGE[@]}" --coverage --max-update "$COVERAGE_UPDATES" \
            --validate-after-updates "$COVERAGE_UPDATES"
    fi
}

# Section 5.2. The domains are already aligned, so λ stays at 1.
finish_adversarially() {
    finish --criterion domain_adversarial --lambda-ramp 0
}

# Validate about twice in each pass over few titles, so as to stop before overfitting them.
early_stopping_budget() {
    local interval=$(($1 / BATCH / 2))
    interval=$((interval < 5 ? 5 : interval > $2 ? $2 : interval))
    FINE_TUNING=($(every "$interval") --patience 3)
}
