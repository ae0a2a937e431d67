#!/usr/bin/env bash
# Table 2 (e): (d), then straight to the source domain's titles, adversarially.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

stage artificial "$ARTIFICIAL" --train-on artificial
adversarial_stage source_ada "$SOURCE" --train-on source
finish_adversarially
