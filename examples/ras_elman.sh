#!/usr/bin/env bash
# RAS-Elman (Chopra et al. 2016).
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RECIPE_FLAGS=(--arch ras_elman --vocabulary source "${RAS_ELMAN[@]}")
stage ras_elman "$SOURCE" --train-on source
finish
