#!/usr/bin/env bash
# Xu et al.'s decoupled summariser: a frozen doc2vec encoder and an LSTM decoder.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

RECIPE_FLAGS=(--arch doc2vec_decoder --vocabulary source "${DOC2VEC[@]}")
# Learning from the target domain's text needs its words too.
if user_flag --doc2vec-both-domains; then RECIPE_FLAGS+=(--vocabulary joint); fi
stage doc2vec "$SOURCE" --train-on source
finish
