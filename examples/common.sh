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
: "${DOMAIN_WEIGHT:=1}"

# The facts are the number of training titles in each set (SOURCE, TARGET, ...), digests of the data
# and the code, and a few more. fairseq_asada/pipeline/facts.py lists them; `run` has written them.
if [[ -n $FACTS ]]; then
    source "$FACTS"
else
    facts=$("$PYTHON" -m fairseq_asada.pipeline.facts "$DATA")
    eval "$facts"
fi
source "$(dirname "${BASH_SOURCE[0]}")/stages.sh"
IS_PRETRAINED=0 FIXED_BUDGET=()
source "$(dirname "${BASH_SOURCE[0]}")/presets/$PRESET.sh"

RECIPE_FLAGS=() # for every stage of a recipe

# stage NAME TITLES FLAGS...: train on about TITLES titles, for as long as the preset allows them.
# One that reads the target domain's real or teacher titles is called with DEPENDS_ON=$TITLES_DIGEST.
stage() {
    budget "$2"
    LAST_STAGE=("${@:2}")
    step "$1" train "${MODEL[@]}" "${TRAINING[@]}" "${BUDGET[@]}" --seed "$SEED" \
        --criterion title_loss --save-interval 1000000 --validate-interval 1000000 \
        --keep-interval-updates 1 --no-epoch-checkpoints \
        "${RECIPE_FLAGS[@]}" "${@:3}" "${USER_FLAGS[@]}"
}

# Its control has DOMAIN_WEIGHT=0, and a fixed budget gives the two as many updates.
classifier_stage() {
    budget "$2"
    stage "$@" --domain-weight "$DOMAIN_WEIGHT" "${FIXED_BUDGET[@]}"
}

# The stage starts converged, so its best checkpoint is looked for only once λ has reached 1.
adversarial_stage() {
    budget "$2"
    classifier_stage "$@" --criterion domain_adversarial --lambda-ramp "$RAMP" \
        --validate-after-updates "$RAMP"
}

fine_tuning_stage() {
    fine_tuning_budget "$2"
    stage "$1" "$2" "${FINE_TUNING[@]}" "${@:3}"
}

# A few thousand titles are soon overfitted. The teacher's other choices hold that off best;
# without them, salient titles do.
teacher_stage() {
    local titles=teacher:2,salient:1
    if ((IS_PRETRAINED)); then titles=teacher; fi
    if ((HAS_ALTERNATIVES)); then titles=alternatives; fi
    DEPENDS_ON=$TITLES_DIGEST fine_tuning_stage teacher "$TEACHER" --train-on $titles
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
        DEPENDS_ON=$TITLES_DIGEST fine_tuning_stage fine_tune "$TITLES" --train-on target \
            "${LIMIT[@]}" "$@"
    fi
    if [[ -n $COVERAGE ]]; then
        stage coverage "${LAST_STAGE[@]}" --coverage --max-update "$COVERAGE_UPDATES" \
            --validate-after-updates "$COVERAGE_UPDATES"
    fi
}

# Section 5.2. The domains are already aligned, so λ stays at 1.
finish_adversarially() {
    finish --criterion domain_adversarial --lambda-ramp 0 --domain-weight "$DOMAIN_WEIGHT"
}

# Validate about twice in each pass over few titles, so as to stop before overfitting them.
early_stopping_budget() {
    local interval=$(($1 / (BATCH * RANKS) / 2))
    interval=$((interval < 5 ? 5 : interval > $2 ? $2 : interval))
    FINE_TUNING=($(every "$interval") --patience 3)
}
