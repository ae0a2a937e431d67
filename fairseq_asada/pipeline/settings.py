"""What `run` can be told, beside what it passes to `prepare`."""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fairseq_asada.options import option
from fairseq_asada.pipeline.presets import PRESETS
from fairseq_asada.pretrained.prompts import DEFAULT_MODEL, DEFAULT_PROMPT

NO_TEACHER = "none"
TEACHER_DOCUMENTS, FURTHER_TEACHER_DOCUMENTS = 2000, 500


def _number_or_all(text: str) -> str:
    if text != "all" and (not text.isdecimal() or int(text) == 1):
        raise argparse.ArgumentTypeError(f"{text!r} is not 0, a number above 1, or 'all'")
    return text if text == "all" else str(int(text))


@dataclass(frozen=True)
class RunSettings:
    out: Path
    recipe: str = "adapt"
    train_flags: Sequence[str] = ()
    threads: int = 0
    preset: str = option("default", "sizes and budgets", choices=PRESETS)
    target_titles: str = option(
        "0",
        "how many of the target domain's titles may be used, validation included, or 'all'",
        type=_number_or_all,
        metavar="N",
    )
    seed: int = option(1, "of all random choices in training", type=int)
    title_length: float | None = option(
        None,
        "words that titles aim at (default: the mean of the real or teacher's titles trained on)",
        type=float,
        metavar="WORDS",
    )
    coverage: bool = option(
        False, "end with See et al.'s coverage stage (presets small, converged and paper)"
    )
    domain_weight: float = option(
        1.0,
        "of the domain classifier's loss; 0 makes a recipe's control, with no adversary",
        type=float,
        metavar="W",
    )
    teacher: str = option(
        "",
        f"a Hugging Face model or folder that titles a sample of the target, or '{NO_TEACHER}' "
        f"(default for adapt: {DEFAULT_MODEL})",
        metavar="MODEL",
    )
    teacher_documents: int = option(
        0,
        f"the size of that sample (default: {TEACHER_DOCUMENTS}; with --from, "
        f"{FURTHER_TEACHER_DOCUMENTS})",
    )
    teacher_prompt: str = option(DEFAULT_PROMPT, "what goes before each document", metavar="TEXT")
    from_: Path | None = option(
        None,
        "continue from this model, with new text or with corrected titles",
        type=Path,
        metavar="MODEL_DIR",
    )
    processes: int = option(1, "data-parallel CPU processes; all GPUs are used without this")
    work: Path | None = option(
        None,
        "where prepared data and stages go; runs that share it share them (default: OUT/work)",
        type=Path,
        metavar="DIR",
    )

    @property
    def uses_target_titles(self) -> bool:
        return self.target_titles != "0" or self.recipe == "upper_bound"

    @property
    def corrects(self) -> bool:
        """Whether the target domain's titles are corrections of an earlier model's."""
        return self.from_ is not None and self.target_titles == "all"

    @property
    def teacher_sample(self) -> int:
        usual = FURTHER_TEACHER_DOCUMENTS if self.from_ else TEACHER_DOCUMENTS
        return self.teacher_documents or usual
