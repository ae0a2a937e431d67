"""Train and score a model that titles the target domain. Flags after -- go to fairseq-train."""

import argparse
from pathlib import Path

from fairseq_asada.cli.arguments import add_flags, add_threads_flag, from_flags
from fairseq_asada.data.settings import PrepareSettings
from fairseq_asada.pipeline.presets import read_preset
from fairseq_asada.pipeline.recipes import RECIPES
from fairseq_asada.pipeline.settings import RunSettings
from fairseq_asada.records.record import ReadOptions


def _recipe(word: str) -> str:
    """The value of a flag that ``run`` does not know lands here too."""
    if word not in RECIPES:
        raise argparse.ArgumentTypeError(
            f"{word!r} is not one of {', '.join(RECIPES)}. If it is the value of a flag, check "
            "that flag's spelling; flags for fairseq-train go after --"
        )
    return word


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "recipe",
        nargs="?",
        default=RunSettings.recipe,
        type=_recipe,
        metavar="RECIPE",
        help=f"one of {', '.join(RECIPES)} (default: %(default)s)",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="DIR", help="where to write")
    add_flags(parser, RunSettings)
    add_threads_flag(parser)
    data = parser.add_argument_group("data", "A preset may change these defaults.")
    add_flags(data, PrepareSettings, skip=("clean", "keep_target_titles", "keep_text"))
    add_flags(data, ReadOptions)


def main(args: argparse.Namespace) -> None:
    from fairseq_asada.pipeline.run import run

    settings = from_flags(RunSettings, args)
    preparing = from_flags(PrepareSettings, args, **read_preset(settings.preset).limits)
    run(settings, preparing, from_flags(ReadOptions, args))
