#!/usr/bin/env bash
# Table 2 of Chen and Chen (2019), in one direction, with a control for each adapted row.
# SEEDS lists the further seeds of rows (a), (b), (c) and (f).
source "$(dirname "${BASH_SOURCE[0]}")/comparison.sh"

# Each takes the end of its rows' names, and flags of run.
from_source() {
    row "joint_vocab$1" joint_vocab "${@:2}"
    controlled "ada$1" ada "${@:2}"
    row "source_only$1" source_only "${@:2}"
}

from_artificial() {
    controlled "asada$1" asada "${@:2}"
}

with_first_steps() {
    row artificial artificial
    controlled artificial_ada artificial_ada
    from_artificial ""
}

mixing() {
    controlled mixing_dm mixing_dm
    controlled mixing_adm mixing_adm
}

group source from_source ""
group artificial with_first_steps
group lead1 controlled asada_lead1 asada_lead1
group mixing mixing
group target row upper_bound upper_bound
for seed in ${SEEDS-2 3}; do
    group "source-$seed" from_source "-seed-$seed" --seed "$seed"
    group "artificial-$seed" from_artificial "-seed-$seed" --seed "$seed"
done
report table2
