#!/usr/bin/env bash
# The comparisons of Xu et al. (2017). An empty TARGET ('') scores in the source domain.
# PARTS chooses among: models combinations words shares.
source "$(dirname "${BASH_SOURCE[0]}")/comparison.sh"

for part in ${PARTS:-models combinations words shares}; do
    case $part in
    models)
        for recipe in abs abs_plus ras_lstm ras_elman doc2vec source_only; do
            row "$recipe" "$recipe"
        done
        ;;
    combinations) # stack-input is the default
        for combination in add-input add-hidden stack-hidden mlp-input mlp-hidden; do
            fitting=()
            # Adding needs equal widths, which the paper's 900 and 300 are not.
            if [[ $combination == add-hidden && " ${RUN_FLAGS[*]} " == *paper* ]]; then
                fitting=(--doc2vec-dim 900)
            fi
            row "doc2vec-$combination" doc2vec -- --combination "$combination" "${fitting[@]}"
        done
        ;;
    words)
        for words in 30 40 50; do row "doc2vec-$words-words" doc2vec -- --doc2vec-words "$words"; done
        ;;
    shares)
        for share in 0.75 0.5; do row "doc2vec-share-$share" doc2vec -- --train-share "$share"; done
        ;;
    esac
done
report xu_comparisons
