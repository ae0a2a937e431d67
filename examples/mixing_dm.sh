#!/usr/bin/env bash
# Table 2 (h): discriminative mixing of real and artificial titles.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

classifier_stage mixing_dm $((SOURCE + ARTIFICIAL)) --train-on source,artificial \
    --criterion domain_mixing
finish
