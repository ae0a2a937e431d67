#!/usr/bin/env bash
# Table 2 (i): adversarial discriminative mixing of real and artificial titles.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

classifier_stage mixing_adm $((SOURCE + ARTIFICIAL)) --train-on source,artificial \
    --criterion domain_mixing --adversarial-mixing
finish
