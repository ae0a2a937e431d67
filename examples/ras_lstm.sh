#!/usr/bin/env bash
# RAS-LSTM (Chopra et al. 2016).
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RECIPE_FLAGS=(--arch ras_lstm --vocabulary source "${RAS_LSTM[@]}")
stage ras_lstm "$SOURCE" --train-on source
finish
