"""Artificial titles for the target domain's binarised documents."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm import tqdm

from fairseq_asada.data.binarise import Tally
from fairseq_asada.data.lexicon import Lexicon
from fairseq_asada.data.ragged import Ragged, RaggedWriter
from fairseq_asada.parallel import chunked, parallel_map
from fairseq_asada.text.artificial import artificial_title, choose_unit, lead_title
from fairseq_asada.text.salience import CorpusWords
from fairseq_asada.text.salient_titles import salient_title

_SAMPLED_DOCUMENTS = 10_000  # enough to tell which words are common and which are topics
_SIDES = ("artificial", "lead1", "salient", "origin")


@dataclass(frozen=True)
class _Rules:
    unit: str
    corpus: CorpusWords

    def __call__(self, documents: list[list[str]]) -> list[tuple[list[str], ...]]:
        return [
            (artificial_title(tokens, self.unit), lead_title(tokens), *salient_title(tokens, self.corpus))
            for tokens in documents
        ]


def write_artificial_titles(
    folder: Path, lexicon: Lexicon, unit: str, tally: Tally, workers: int
) -> str:
    """Write each rule's titles, and return the unit that the paper's rule used."""
    training = Ragged(folder, "target.train.documents")
    rows = range(0, len(training), -(-len(training) // _SAMPLED_DOCUMENTS))
    sample = [lexicon.decode(training[row]) for row in rows]
    rules = _Rules(choose_unit(sample[::5]) if unit == "auto" else unit, CorpusWords(sample))
    for split in ("train", "valid"):
        documents = Ragged(folder, f"target.{split}.documents")
        chunks = parallel_map(rules, chunked(map(lexicon.decode, documents), 2000), workers)
        made = (titles for chunk in chunks for titles in chunk)
        with ExitStack() as stack:
            writers = [
                stack.enter_context(closing(RaggedWriter(folder, f"target.{split}.{side}")))
                for side in _SIDES
            ]
            for titles in tqdm(made, f"artificial titles, {split}", len(documents), mininterval=1):
                for writer, title in zip(writers[:3], titles[:3], strict=True):
                    writer.append(lexicon.encode(title))
                writers[3].append(np.array(titles[3]))
                tally[split][f"no {rules.unit} of 4 to 10 words for an artificial title"] += not titles[0]
                tally[split]["no phrase for a salient title"] += not titles[2]
    return rules.unit
