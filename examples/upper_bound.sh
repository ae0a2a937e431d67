#!/usr/bin/env bash
# Table 2 (j): the target domain's own titles.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

use_target_titles
# The target vocabulary counts every title, which a limited run must not read.
if ((${#LIMIT[@]} == 0)); then RECIPE_FLAGS=(--vocabulary target); fi
DEPENDS_ON=$TITLES_DIGEST stage target "$TITLES" --train-on target "${LIMIT[@]}"
TARGET_TITLES=0 finish
