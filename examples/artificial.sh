#!/usr/bin/env bash
# Table 2 (d): the target domain's artificial titles alone.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

stage artificial "$ARTIFICIAL" --train-on artificial
finish
