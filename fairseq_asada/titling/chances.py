"""Each word's chance of being in a document's real title, and the overlap that follows from it.

The chances are logistic regressions. `scripts/tune_choice.py` fits their weights.
"""

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence

from fairseq_asada.guards.document import Document
from fairseq_asada.text.english import FUNCTION_WORDS, PREPOSITIONS, PRONOUNS
from fairseq_asada.text.words import root, roots_of, words_of
from fairseq_asada.titling.model import Candidate

Chances = Mapping[str, float]  # by root
Features = dict[str, float]

USUAL_WORDS = 7.0  # in a real title
DOCUMENT_WEIGHTS = {
    "bias": 0.31,
    "is_function_word": -0.41,
    "is_preposition": 0.45,
    "is_pronoun": -1.12,
    "is_name": 0.63,
    "log_mentions": 0.92,
    "log_sentences": 0.53,
    "log_function_mentions": 0.63,
    "log_position": -0.21,
    "in_first_sentence": 0.74,
    "in_question": 0.9,
    "log_document_words": -0.63,
}
AGREEMENT_WEIGHTS = {
    "bias": -1.43,
    "is_function_word": -0.07,
    "is_preposition": 0.36,
    "is_pronoun": -0.94,
    "is_name": 0.16,
    "log_mentions": 0.67,
    "log_sentences": 0.31,
    "log_function_mentions": 0.43,
    "log_position": -0.19,
    "in_first_sentence": 0.26,
    "in_question": 0.69,
    "log_document_words": -0.32,
    "is_new": -1.12,
    "in_a_candidate": 0.81,
    "agreement": 1.9,
    "function_agreement": -0.58,
}
_UNSEEN_CHANCE = 0.1
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+")


def expected_overlap(title: str, chances: Chances, length: float) -> float:
    """The unigram F that ``title`` can expect against a real one of ``length`` words."""
    words = words_of(title)
    hits = sum([chances.get(each, _UNSEEN_CHANCE) for each in dict.fromkeys(map(root, words))])
    return min(1.0, 2 * hits / (len(words) + length))


def title_chances(document: Document, candidates: Sequence[Candidate] = ()) -> dict[str, float]:
    """From the document, and from how far a model's candidates agree on each word."""
    weights = AGREEMENT_WEIGHTS if candidates else DOCUMENT_WEIGHTS
    return {
        word: 1 / (1 + math.exp(-sum([weights[name] * value for name, value in found.items()])))
        for word, found in word_features(document, candidates).items()
    }


def word_features(document: Document, candidates: Sequence[Candidate]) -> dict[str, Features]:
    roots = list(map(root, document.words))
    mentions = Counter(roots)
    positions = dict(zip(reversed(roots), range(len(roots) - 1, -1, -1), strict=True))
    sentences = Counter(word for sentence in document.sentences for word in sentence.roots)
    asked = {word for s in document.sentences if s.text.endswith("?") for word in s.roots}
    names = roots_of(" ".join(_NAME.findall(document.text)))
    agreement = _agreement(candidates)
    features = {}
    for word in [*mentions, *agreement]:
        found = {"bias": 1.0, "log_document_words": math.log(len(roots) + 5)}
        found["log_position"] = math.log(positions.get(word, 0) + 3)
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
        features[word] = found
    return features


def _agreement(candidates: Sequence[Candidate]) -> dict[str, float]:
    """The share of the candidates that have each root."""
    counts = Counter(word for candidate in candidates for word in sorted(roots_of(candidate.text)))
    return {word: count / len(candidates) for word, count in counts.items()}
