"""How likely each word of a document is to be in its title, judged with no titles at hand."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fairseq_asada.text.english import stem
from fairseq_asada.text.sentences import Span
from fairseq_asada.text.shapes import Shape, shape_of
from fairseq_asada.text.tokenizer import fold

TITLE_CONTENT_WORDS = 5  # a document's chances sum to about this
_UNWORDLY = (Shape.NUMBER, Shape.CODE, Shape.LONG, Shape.LETTER)


class Word(NamedTuple):
    folded: str
    stem: str
    shape: int
    share: float  # of the corpus's documents that hold the stem
    burstiness: float  # log of its mean count in those: topics get repeated, filler does not


class CorpusWords(dict[str, Word]):
    """Token -> what a sample of the corpus says of it."""

    def __init__(self, sample: Iterable[Sequence[str]]) -> None:
        self._total = 0
        self._occurrences: Counter[str] = Counter()
        self._documents: Counter[str] = Counter()
        for tokens in sample:
            stems = [stem(fold(token)) for token in tokens]
            self._total += 1
            self._occurrences.update(stems)
            self._documents.update(set(stems))

    def __missing__(self, token: str) -> Word:
        folded = fold(token)
        root = stem(folded)
        documents, occurrences = self._documents[root], self._occurrences[root]
        burstiness = min(1.0, math.log((occurrences + 3) / (documents + 2)))
        # Smoothed, so that no word looks ubiquitous in a corpus of a few documents.
        share = documents / (self._total + 50)
        self[token] = word = Word(folded, root, shape_of(token), share, burstiness)
        return word


def title_chances(words: Sequence[Word], sentences: Sequence[Span]) -> dict[str, float]:
    """For the stem of each content word. The weights were set on validation splits."""
    questions = [
        n for n, (_, stop) in enumerate(sentences) if words[stop - 1].shape == Shape.QUESTION
    ]
    first_position: dict[str, int] = {}
    mentions: dict[str, list[int]] = {}  # stem -> the sentence of each mention
    for number, (start, stop) in enumerate(sentences):
        for position in range(start, stop):
            if words[position].shape > Shape.FUNCTION:
                first_position.setdefault(words[position].stem, position)
                mentions.setdefault(words[position].stem, []).append(number)
    odds = {}
    for root, position in first_position.items():
        word, found_in = words[position], set(mentions[root])
        logit = (
            0.4 * math.log(len(mentions[root]))
            + 1.2 * math.log(len(found_in))
            + 1.8 * word.burstiness
            - 3.0 * word.share
            - 1.2 * (word.shape in _UNWORDLY)
            + 0.6 * (0 in found_in)
            # Those who ask build up to the point; those who tell lead with it.
            - (0.3 if questions else 1.0) * math.log(position + 3)
        )
        if not found_in.isdisjoint(questions):
            logit += 1.0 if questions[0] in found_in else 0.3
        odds[root] = math.exp(logit)
    return _scaled_to_sum(odds, min(TITLE_CONTENT_WORDS, 0.6 * len(odds))) if odds else {}


def _scaled_to_sum(odds: dict[str, float], total: float) -> dict[str, float]:
    scale = total / sum(odds.values())
    for _ in range(3):
        scale *= total / sum([scale * odd / (1 + scale * odd) for odd in odds.values()])
    return {root: scale * odd / (1 + scale * odd) for root, odd in odds.items()}
