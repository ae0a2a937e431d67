"""The presets. Each is one file in examples/presets/, which also holds what `run` needs of it."""

import subprocess
from typing import NamedTuple

from fairseq_asada.pipeline.recipes import EXAMPLES

PRESETS = sorted(path.stem for path in (EXAMPLES / "presets").glob("*.sh"))
_PRINT_SETTINGS = 'source "$1" && echo "${HAS_COVERAGE:-0}" "${IS_PRETRAINED:-0}" "${PREPARE[@]}"'


class Preset(NamedTuple):
    limits: dict[str, int]  # the defaults of PrepareSettings that it changes
    has_coverage: bool  # whether its network takes --coverage
    is_pretrained: bool  # whether its network can write titles before any training


def read_preset(name: str) -> Preset:
    """bash reads it, since one preset may build on another."""
    command = ["bash", "-c", _PRINT_SETTINGS, "bash", str(EXAMPLES / "presets" / f"{name}.sh")]
    has_coverage, is_pretrained, *flags = subprocess.check_output(command, text=True).split()
    limits = {
        flag.removeprefix("--").replace("-", "_"): int(value)
        for flag, value in zip(flags[::2], flags[1::2], strict=True)
    }
    return Preset(limits, has_coverage == "1", is_pretrained == "1")
