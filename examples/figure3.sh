#!/usr/bin/env bash
# Figure 3 of Chen and Chen (2019): fine-tuning ASADA against fine-tuning the source-only model.
# COUNTS lists the numbers of target-domain titles. It reuses the stages of table2.sh in OUT.
source "$(dirname "${BASH_SOURCE[0]}")/comparison.sh"

# curve row|controlled RECIPE
curve() {
    "$1" "$2" "$2"
    for count in ${COUNTS:-300 1000 3000}; do
        "$1" "$2-$count" "$2" --target-titles "$count"
    done
}

group artificial curve controlled asada
group source curve row source_only
group target row upper_bound upper_bound
report figure3
