#!/usr/bin/env bash
# Figure 3 of Chen and Chen (2019): fine-tuning ASADA against fine-tuning the source-only model.
# COUNTS lists the numbers of target-domain titles.
source "$(dirname "${BASH_SOURCE[0]}")/comparison.sh"

for recipe in asada source_only; do
    row "$recipe" "$recipe"
    for count in ${COUNTS:-300 1000 3000}; do
        row "$recipe-$count" "$recipe" --target-titles "$count"
    done
done
row upper_bound upper_bound
report figure3
