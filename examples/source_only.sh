#!/usr/bin/env bash
# Table 2 (a): the source domain's titles and vocabulary.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RECIPE_FLAGS=(--vocabulary source)
stage source "$SOURCE" --train-on source
finish
