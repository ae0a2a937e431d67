#!/usr/bin/env bash
# ABS (Rush et al. 2015).
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RECIPE_FLAGS=(--arch abs --vocabulary source "${ABS[@]}")
stage abs "$SOURCE" --train-on source
finish
