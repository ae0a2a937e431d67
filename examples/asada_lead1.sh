#!/usr/bin/env bash
# Table 2 (g): ASADA with each document's first sentence as its artificial title.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

stage lead1 "$LEAD1" --train-on lead1
adversarial_stage lead1_ada "$LEAD1" --train-on lead1
adversarial_stage source_ada "$SOURCE" --train-on source
finish_adversarially
