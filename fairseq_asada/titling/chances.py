"""Each word's chance of being in a document's real title, and the overlap that follows from it.

The chances are logistic regressions. `scripts/tune_choice.py` fits their weights.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from itertools import chain
from statistics import fmean

from fairseq_asada.guards.document import Document
from fairseq_asada.text.english import FUNCTION_WORDS, PREPOSITIONS, PRONOUNS
from fairseq_asada.text.words import root, roots_of, words_of
from fairseq_asada.titling.model import Candidate

Chances = Mapping[str, float]  # by root
Features = dict[str, float]

USUAL_WORDS = 7.0  # in a real title
DOCUMENT_WEIGHTS = {
    "bias": 0.7,
    "in_first_sentence": 0.59,
    "in_question": 0.72,
    "is_function_word": -0.68,
    "is_name": 0.51,
    "is_preposition": 0.76,
    "is_pronoun": -1.31,
    "log_document_words": -0.57,
    "log_function_mentions": 0.6,
    "log_mentions": 1.02,
    "log_position": -0.38,
    "log_sentences": 0.46,
}
AGREEMENT_WEIGHTS = {
    "agreement": 2.65,
    "agreement_by_likelihood": 1.02,
    "bias": -1.59,
    "function_agreement": -0.71,
    "in_a_candidate": 0.87,
    "in_first_sentence": 0.28,
    "in_question": 0.59,
    "is_function_word": -0.16,
    "is_name": 0.14,
    "is_new": -0.92,
    "is_preposition": 0.48,
    "is_pronoun": -1.21,
    "log_document_words": -0.31,
    "log_function_mentions": 0.38,
    "log_mentions": 0.72,
    "log_position": -0.2,
    "log_sentences": 0.27,
}
_UNSEEN_CHANCE = 0.1
_NAME = re.compile(r" (?<=[a-z,] )[A-Z]\w+")


def expected_overlap(title: str, chances: Chances, length: float) -> float:
    """The unigram F that ``title`` can expect against a real one of ``length`` words."""
    words = words_of(title)
    hits = sum([chances.get(each, _UNSEEN_CHANCE) for each in dict.fromkeys(map(root, words))])
    return min(1.0, 2 * hits / (len(words) + length))


def title_chances(
    document: Document, candidates: Sequence[Candidate] = (), among: Set[str] | None = None
) -> dict[str, float]:
    """From the document, and from how far a model's candidates agree on each word.

    ``among`` holds the only roots that are wanted, which saves time.
    """
    weights = AGREEMENT_WEIGHTS if candidates else DOCUMENT_WEIGHTS
    return {
        word: 1 / (1 + math.exp(-sum([weights[name] * value for name, value in found.items()])))
        for word, found in word_features(document, candidates, among).items()
    }


def word_features(
    document: Document, candidates: Sequence[Candidate], among: Set[str] | None = None
) -> dict[str, Features]:
    roots = list(map(root, document.words))
    mentions = Counter(roots)
    sentences = Counter(chain.from_iterable(sentence.roots for sentence in document.sentences))
    asked = set[str]().union(*(s.roots for s in document.sentences if s.text.endswith("?")))
    names = roots_of(" ".join(_NAME.findall(document.text)))
    agreement = _agreement(candidates)
    likelihood = fmean(candidate.score for candidate in candidates) if candidates else 0.0
    features = {}
    for word in [*mentions, *agreement] if among is None else among & document.roots:
        found = {"bias": 1.0, "log_document_words": math.log(len(roots) + 5)}
        found["log_position"] = math.log(3 + (roots.index(word) if word in mentions else 0))
        found["in_first_sentence"] = word in document.sentences[0].roots
        found["in_question"] = word in asked
        if word in FUNCTION_WORDS:
            found["is_function_word"] = 1
            found["is_preposition"] = word in PREPOSITIONS
            found["is_pronoun"] = word in PRONOUNS
            found["log_function_mentions"] = math.log(mentions[word] or 1)
        else:
            found["is_name"] = word in names
            found["log_mentions"] = math.log(mentions[word] or 1)
            found["log_sentences"] = math.log(sentences[word] or 1)
        if word in agreement:
            found["is_new"] = word not in mentions
            found["in_a_candidate"] = 1
            found["agreement"] = agreement[word]
            found["function_agreement"] = agreement[word] * (word in FUNCTION_WORDS)
            found["agreement_by_likelihood"] = agreement[word] * max(likelihood, -2.0)
        features[word] = found
    return features


def _agreement(candidates: Sequence[Candidate]) -> dict[str, float]:
    """The share of the candidates that have each root."""
    counts = Counter(word for candidate in candidates for word in sorted(roots_of(candidate.text)))
    return {word: count / len(candidates) for word, count in counts.items()}
