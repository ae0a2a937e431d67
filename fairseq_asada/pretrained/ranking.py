"""Orders a pretrained model's candidates, and phrases of the document, by expected overlap."""

from fairseq_asada.guards.document import Document
from fairseq_asada.guards.phrases import phrases_of
from fairseq_asada.text.words import words_of
from fairseq_asada.titling.chances import USUAL_WORDS, expected_overlap, title_chances
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS, Candidate, Proposal

# In units of expected overlap.
_LIKELIHOOD_WEIGHT = 0.1  # for each nat a token below the model's best
_PHRASE_COST = 0.08
_LENGTH_COST = 0.08  # for each word off a length that the user has asked for
_SENTENCES_TRIED = 12


def ranked(candidates: list[Candidate], document: Document, title_length: float) -> Proposal:
    if not document.words or not candidates:
        return Proposal([], {}, title_length)
    chances = title_chances(document, candidates)
    best = max(candidate.score for candidate in candidates)
    phrases = [
        Candidate(phrase, best - _PHRASE_COST / _LIKELIHOOD_WEIGHT)
        for sentence in document.sentences[:_SENTENCES_TRIED]
        for phrase in phrases_of(sentence.text, DEFAULT_MAX_CHARS)
    ]

    def value(candidate: Candidate) -> float:
        overlap = expected_overlap(candidate.text, chances, title_length or USUAL_WORDS)
        miss = abs(len(words_of(candidate.text)) - title_length) if title_length else 0
        return overlap + _LIKELIHOOD_WEIGHT * candidate.score - _LENGTH_COST * miss

    return Proposal(sorted(candidates + phrases, key=value, reverse=True), chances, title_length)
