#!/usr/bin/env bash
# Table 2 (b): the source domain's titles, with the joint vocabulary.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

stage source "$SOURCE" --train-on source
finish
