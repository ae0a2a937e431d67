"""Artificial titles for the target domain's binarised documents."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from tqdm import tqdm

from fairseq_asada.data.binarise import Tally
from fairseq_asada.data.counts import WordCounts
from fairseq_asada.data.lexicon import Lexicon
from fairseq_asada.data.ragged import Ragged, RaggedWriter
from fairseq_asada.parallel import chunked, parallel_map
from fairseq_asada.text.artificial import artificial_title, choose_unit, lead_title

Rule = Callable[[list[str]], list[str]]


@dataclass(frozen=True)
class _Rules:
    by_name: dict[str, Rule]

    def __call__(self, documents: list[list[str]]) -> dict[str, list[list[str]]]:
        return {name: list(map(rule, documents)) for name, rule in self.by_name.items()}


def write_artificial_titles(
    folder: Path, lexicon: Lexicon, counts: WordCounts, unit: str, tally: Tally, workers: int
) -> str:
    """Write each rule's titles, and return the unit that the paper's rule used."""
    if unit == "auto":
        training = map(lexicon.decode, Ragged(folder, "target.train.documents"))
        unit = choose_unit(list(islice(training, 2000)))
    rules = _Rules({"artificial": partial(artificial_title, unit=unit), "lead1": lead_title})
    for split in ("train", "valid"):
        documents = Ragged(folder, f"target.{split}.documents")
        with ExitStack() as stack:
            bar = stack.enter_context(
                tqdm(desc=f"artificial titles, {split}", total=len(documents), mininterval=1)
            )
            writers = {
                name: stack.enter_context(closing(RaggedWriter(folder, f"target.{split}.{name}")))
                for name in rules.by_name
            }
            for made in parallel_map(rules, chunked(map(lexicon.decode, documents), 2000), workers):
                for name, titles in made.items():
                    for title in titles:
                        writers[name].append(lexicon.encode(title))
                missing = made["artificial"].count([])
                tally[split][f"no {unit} of 4 to 10 words for an artificial title"] += missing
                bar.update(len(made["artificial"]))
    return unit
