#!/usr/bin/env bash
# Downloads the corpora of Chen and Chen (2019) into DIR/stackexchange and DIR/news. It resumes.
# Stack Exchange posts are CC BY-SA. CNN/Daily Mail is See et al.'s version, in its standard split.
set -euo pipefail
folder=${1:?usage: bash $0 DIR}
: "${STACK_EXCHANGE_URL:=https://archive.org/download/stackexchange}"
: "${NEWS_URL:=https://huggingface.co/datasets/abisee/cnn_dailymail/resolve/main/3.0.0}"

# Appendix A; "programmers" has since become "softwareengineering".
sites=(ai android arduino cs datascience emacs engineering freelancing iot opendata opensource
    patents softwareengineering robotics salesforce sharepoint travel unix webapps workplace)

# fetch URL FOLDER NAME
fetch() {
    if [[ -f $2/$3 ]]; then return; fi
    mkdir -p "$2"
    echo "$3" >&2
    curl --fail --location --retry 3 --continue-at - --progress-bar --output "$2/.$3" "$1/$3"
    mv "$2/.$3" "$2/$3"
}

for site in "${sites[@]}"; do
    fetch "$STACK_EXCHANGE_URL" "$folder/stackexchange" "$site.stackexchange.com.7z"
done
for part in train-0000{0,1,2}-of-00003 {validation,test}-00000-of-00001; do
    fetch "$NEWS_URL" "$folder/news" "$part.parquet"
done
