#!/usr/bin/env bash
# Installs the project, lets the ready-made titler teach a small model, and prints both their titles.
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
out=runs/quickstart teacher="" previous=""
for word in "$@"; do
    if [[ $previous == --out || $word == --out=* ]]; then out=${word#--out=}; fi
    if [[ $previous == --teacher || $word == --teacher=* ]]; then teacher=${word#--teacher=}; fi
    previous=$word
done

"$VENV/bin/fairseq-asada" run "${domains[@]}" --out "$out" "$@"
if [[ $teacher != none ]]; then
    "$VENV/bin/python" "$root/examples/side_by_side.py" "$out" ${teacher:+"$teacher"}
fi
