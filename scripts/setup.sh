#!/usr/bin/env bash
# Installs the project into .venv, or into $VENV. The argument names extras, such as test.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
venv=${VENV:-.venv}
extras=${1:-}

# It lists the extras that have been installed from these requirements.
stamp=$venv/installed-$({ pwd; cat pyproject.toml scripts/fairseq.txt; } | cksum | cut -d' ' -f1)
if [[ -f $stamp && $(<"$stamp") == *"$extras"* ]]; then exit 0; fi

if [[ ! -x $venv/bin/python ]]; then
  version=$("${PYTHON:-python3}" --version 2>&1)
  if [[ $version != "Python 3.1"[012].* ]]; then
    echo "Python 3.10 to 3.12 is needed, and this is $version: name another with PYTHON=" >&2
    exit 1
  fi
  "${PYTHON:-python3}" -m venv "$venv"
fi
install=("$venv/bin/python" -m pip install --quiet)
echo "installing into $venv; this takes a few minutes the first time" >&2
# First, so that no other package chooses another build of torch.
"${install[@]}" torch==2.13.0
"${install[@]}" --no-deps --require-hashes --requirement scripts/fairseq.txt
"${install[@]}" --editable ".${extras:+[$extras]}"
echo "$extras" >>"$stamp"
