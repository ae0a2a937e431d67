"""The words that a model has embeddings for."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fairseq_asada.data.lexicon import SPECIALS
from fairseq_asada.data.prepared import DOMAINS, Prepared
from fairseq_asada.errors import UserError
from fairseq_asada.text.tokenizer import fold


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Commonest first, after the specials; each word in its usual spelling."""

    spellings: list[str]
    shares: np.ndarray  # (2, words) share of each domain's documents that hold the word
    repeats: np.ndarray  # (2, words) how often, on average, those documents have it

    def __len__(self) -> int:
        return len(self.spellings)

    @cached_property
    def folded(self) -> list[str]:
        return [fold(spelling) for spelling in self.spellings]

    @cached_property
    def ids(self) -> dict[str, int]:
        return {word: index for index, word in enumerate(self.folded)}

    @cached_property
    def digest(self) -> int:
        digest = hashlib.blake2b("\t".join(self.folded).encode(), digest_size=7)
        return int.from_bytes(digest.digest(), "big")

    def usual_spelling(self, folded: str) -> str | None:
        return self.spellings[self.ids[folded]] if folded in self.ids else None


def build_vocabulary(
    data: Prepared, kind: str, size: int, min_documents: int, first: Sequence[str] = ()
) -> Vocabulary:
    """One domain's ``size`` commonest words, specials included, or the ``joint`` union of both.

    Target-domain titles count only towards the ``target`` vocabulary. The words in ``first``
    are there however rare.
    """
    if kind != "joint" and kind not in data.domains:
        raise UserError(f"--vocabulary must be one of joint, {', '.join(data.domains)}")
    counts, words = data.counts, data.lexicon.words
    frequency: dict[int, float] = {}
    for name in data.domains if kind == "joint" else [kind]:
        domain = DOMAINS.index(name)
        in_titles = counts.in_titles[domain] * (name == "source" or kind == "target")
        occurrences = counts.in_documents[domain] + in_titles
        common = np.maximum(counts.documents[domain], in_titles) >= min_documents
        candidates = np.flatnonzero(common & (counts.spellings >= len(SPECIALS)))
        shares = (occurrences[candidates] / max(1, occurrences.sum())).tolist()
        # Ties go by spelling: lexicon ids depend on the titles and the test split.
        spellings = [fold(words[word]) for word in counts.spellings[candidates].tolist()]
        ranked = sorted(
            zip([-share for share in shares], spellings, candidates.tolist(), strict=True)
        )
        for negated, _, column in ranked[: max(0, size - len(SPECIALS))]:
            frequency[column] = frequency.get(column, 0.0) - negated
    columns = sorted(frequency, key=frequency.__getitem__, reverse=True)
    columns = [column for column in columns if fold(words[counts.spellings[column]]) not in first]
    leading = [*SPECIALS, *first]
    documents = counts.documents[:, columns]
    statistics = (
        documents / np.maximum(counts.totals, 1)[:, None],
        (counts.in_documents[:, columns] + 3) / (documents + 2) * (documents > 0),  # smoothed
    )
    return Vocabulary(
        [*leading, *data.lexicon.decode(counts.spellings[columns])],
        *(np.pad(s, ((0, 0), (len(leading), 0))).astype(np.float32) for s in statistics),
    )
