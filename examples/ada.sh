#!/usr/bin/env bash
# Table 2 (c): (b), then adversarial domain adaptation.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

stage source "$SOURCE" --train-on source
adversarial_stage source_ada "$SOURCE" --train-on source
finish_adversarially
