#!/usr/bin/env bash
# Table 2 of Chen and Chen (2019), in one direction.
source "$(dirname "${BASH_SOURCE[0]}")/comparison.sh"

for recipe in source_only joint_vocab ada artificial artificial_ada asada asada_lead1 \
    mixing_dm mixing_adm upper_bound; do
    row "$recipe" "$recipe"
done
report table2
