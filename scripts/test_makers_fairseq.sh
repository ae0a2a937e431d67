#!/usr/bin/env bash
# Runs the command tests on Python 3.10 with conda-forge's build of the makers' fairseq, where the
# plugin is reached through --user-dir alone. Needs micromamba. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
prefix=${PREFIX:-$PWD/.venv-makers}

if [[ ! -f $prefix/installed ]]; then
    micromamba create --yes --quiet --prefix "$prefix" --channel conda-forge python=3.10 pip \
        fairseq 'pytorch=*=cpu*'
    "$prefix/bin/python" -m pip install --quiet sacremoses gensim rouge-score tensorboard \
        matplotlib scikit-learn jinja2 openpyxl pyarrow py7zr pytest hypothesis
    touch "$prefix/installed"
fi
PYTHONPATH=$PWD exec "$prefix/bin/python" -m pytest tests/commands/test_fairseq_commands.py \
    tests/commands/test_training.py "$@"
