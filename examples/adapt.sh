#!/usr/bin/env bash
# Our recipe. It goes from the most plentiful titles to the most trustworthy, and uses what is there.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RECIPE_FLAGS=(--salient-words)
if ((IS_PRETRAINED)); then # rule-made titles are worse than its own
    if ((SOURCE > 0)); then stage source "$SOURCE" --train-on source; fi
elif ((UNTITLED == 0)); then
    stage source "$SOURCE" --train-on source
elif ((SOURCE == 0)); then
    stage salient "$(worth_of_rule_titles "$UNTITLED")" --train-on salient
else
    stage salient "$(worth_of_rule_titles "$UNTITLED")" --train-on salient:3,source:1
    # Real titles of the same kind of text beat any rule; those of another kind do not.
    echo "the domains' function words differ by $GENRE_BITS bits" >&2
    if ((SAME_GENRE && SOURCE >= 500)); then
        fine_tuning_stage source "$SOURCE" --train-on source
    fi
fi
if ((TEACHER > 0)); then
    teacher_stage
fi
finish
