#!/usr/bin/env bash
# Installs what is missing and runs the tests. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
bash scripts/setup.sh test
exec "${VENV:-.venv}/bin/python" -m pytest --numprocesses 2 --dist loadfile "$@"
