#!/usr/bin/env bash
# The comparisons of Xu et al. (2017). An empty TARGET ('') scores in the source domain.
# PARTS chooses among: models control combinations words shares.
source "$(dirname "${BASH_SOURCE[0]}")/comparison.sh"

# The paper's dropout out of domain.
decoder=(${TARGET:+--dropout 0.4})

variant() {
    row "doc2vec$1" doc2vec -- "${decoder[@]}" "${@:2}"
}

feed_forward() {
    row abs abs
    row abs_plus abs_plus
}

combinations() {
    for combination in "$@"; do
        fitting=()
        # Adding needs equal widths, which the paper's 900 and 300 are not.
        if [[ $combination == add-hidden && " ${RUN_FLAGS[*]} " == *paper* ]]; then
            fitting=(--doc2vec-dim 900)
        fi
        variant "-$combination" --combination "$combination" "${fitting[@]}"
    done
}

group doc2vec variant "" # stack-input, 20 words, all the data
for part in ${PARTS:-models control combinations words shares}; do
    case $part in
    models)
        group abs feed_forward
        for recipe in ras_lstm ras_elman source_only; do
            group "$recipe" row "$recipe" "$recipe"
        done
        ;;
    control)
        group shuffled variant -shuffled --shuffle-vectors
        ;;
    combinations)
        group input combinations add-input mlp-input
        group hidden combinations add-hidden stack-hidden mlp-hidden
        ;;
    words)
        for words in 30 40 50; do
            group "$words-words" variant "-$words-words" --doc2vec-words "$words"
        done
        ;;
    shares)
        for share in 0.75 0.5; do
            group "share-$share" variant "-share-$share" --train-share "$share"
        done
        ;;
    esac
done
report xu_comparisons
