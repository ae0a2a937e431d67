#!/usr/bin/env bash
# Table 2 of Chen and Chen (2019) on the paper's data, at the paper's size, in both directions.
set -eo pipefail
folder=${1:?usage: bash $0 DIR [FLAGS of fairseq-asada run]}
here=$(dirname "${BASH_SOURCE[0]}")
news=$folder/news posts=$folder/stackexchange

bash "$here/download_paper_data.sh" "$folder"
bash "$here/table2.sh" "$news" "$posts" "$folder/news-to-stackexchange" --preset paper \
    --artificial-unit sentence "${@:2}"
bash "$here/table2.sh" "$posts" "$news" "$folder/stackexchange-to-news" --preset paper \
    --artificial-unit clause --max-source-title-words 10 "${@:2}"
