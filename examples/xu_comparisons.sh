#!/usr/bin/env bash
# The comparisons of Xu et al. (2017). An empty TARGET ('') scores in the source domain.
# PARTS chooses among: models control combinations words shares.
source "$(dirname "${BASH_SOURCE[0]}")/comparison.sh"

# The paper's dropout out of domain.
decoder=(${TARGET:+--dropout 0.4})

row doc2vec doc2vec -- "${decoder[@]}" # stack-input, 20 words, all the data
for part in ${PARTS:-models control combinations words shares}; do
    case $part in
    models)
        for recipe in abs abs_plus ras_lstm ras_elman source_only; do
            row "$recipe" "$recipe"
        done
        ;;
    control)
        row doc2vec-shuffled doc2vec -- "${decoder[@]}" --shuffle-vectors
        ;;
    combinations)
        for combination in add-input add-hidden stack-hidden mlp-input mlp-hidden; do
            fitting=()
            # Adding needs equal widths, which the paper's 900 and 300 are not.
            if [[ $combination == add-hidden && " ${RUN_FLAGS[*]} " == *paper* ]]; then
                fitting=(--doc2vec-dim 900)
            fi
            row "doc2vec-$combination" doc2vec -- "${decoder[@]}" --combination "$combination" "${fitting[@]}"
        done
        ;;
    words)
        for words in 30 40 50; do
            row "doc2vec-$words-words" doc2vec -- "${decoder[@]}" --doc2vec-words "$words"
        done
        ;;
    shares)
        for share in 0.75 0.5; do
            row "doc2vec-share-$share" doc2vec -- "${decoder[@]}" --train-share "$share"
        done
        ;;
    esac
done
report xu_comparisons
