#!/usr/bin/env bash
# Table 2 (f), ASADA: learn the target's style, align the domains, then learn to summarise.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

stage artificial "$ARTIFICIAL" --train-on artificial
adversarial_stage artificial_ada "$ARTIFICIAL" --train-on artificial
adversarial_stage source_ada "$SOURCE" --train-on source
finish_adversarially
