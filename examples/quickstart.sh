#!/usr/bin/env bash
# Installs the project, trains a model, and prints titles and scores.
#
#     bash examples/quickstart.sh                       on the demo corpus
#     bash examples/quickstart.sh UNTITLED              on your text alone
#     bash examples/quickstart.sh TITLED UNTITLED       with titled text from elsewhere
#
# Any flags of `fairseq-asada run` may follow. The result goes to runs/quickstart, or to --out.
set -eo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

paths=()
while (($#)) && [[ $1 != -* ]]; do
    paths+=("$1")
    shift
done
case ${#paths[@]} in
0) domains=() ;;
1) domains=(--target-domain "${paths[0]}") ;;
2) domains=(--source-domain "${paths[0]}" --target-domain "${paths[1]}") ;;
*)
    echo "usage: bash $0 [[TITLED] UNTITLED] [FLAGS]; each is one file or folder" >&2
    exit 2
    ;;
esac

export VENV=${VENV:-$root/.venv}
bash "$root/scripts/setup.sh"
"$VENV/bin/fairseq-asada" run "${domains[@]}" --out runs/quickstart "$@"
