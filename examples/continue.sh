#!/usr/bin/env bash
# What `run --from` trains. START is the earlier model.pt, and START_FLAGS describe its network.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# Fewer corrections teach no style, and would only disturb the other documents' titles.
FEWEST_TITLES=100

read -ra MODEL <<<"$START_FLAGS"
RECIPE_FLAGS=(--vocabulary-of "$START")

copy_start() {
    cp "$1" "$STAGE/copy" && mv "$STAGE/copy" "$STAGE/model.pt"
}
step start copy_start "$START"

if ((SOURCE > 0)); then
    fine_tuning_stage source "$SOURCE" --train-on source
fi
if ((TEACHER > 0)); then
    teacher_stage
elif [[ $TARGET_TITLES == 0 ]] && ((UNTITLED > 0)); then
    fine_tuning_stage salient "$(worth_of_rule_titles $((UNTITLED / 10 + 1)))" --train-on salient
fi
if [[ $TARGET_TITLES == all ]] && ((TARGET < FEWEST_TITLES)); then
    echo "with fewer than $FEWEST_TITLES titles, the network is not trained on them" >&2
else
    finish
fi
