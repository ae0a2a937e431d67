"""Orders a pretrained model's candidates, and phrases of the document, by expected overlap."""

from statistics import fmean

from fairseq_asada.guards.document import Document
from fairseq_asada.guards.new_words import TROUBLE
from fairseq_asada.guards.phrases import phrases_of
from fairseq_asada.text.english import NEGATIONS, WRITER
from fairseq_asada.text.words import root, words_of
from fairseq_asada.titling.chances import expected_overlap, title_chances
from fairseq_asada.titling.model import DEFAULT_MAX_CHARS, Candidate, Proposal

# In units of expected overlap.
_LIKELIHOOD_WEIGHT = 0.06  # for a candidate with twice the loss of the model's best
_PHRASE_COST = 0.08
_NARRATIVE_COST = 0.02  # for a title that starts with its writer
_TROUBLE_GAIN = 0.03  # for one that says what is wrong, and not only with what
_LENGTH_COST = 0.08  # for each word off a length that the user has asked for
_LEAST_LOSS = 0.2  # nats a token
_SENTENCES_TRIED = 12


def ranked(candidates: list[Candidate], document: Document, asked_length: float) -> Proposal:
    """With no ``asked_length``, a real title is taken to be as long as the candidates are."""
    candidates = [candidate for candidate in candidates if words_of(candidate.text)]
    if not document.words or not candidates:
        return Proposal([], {}, asked_length)
    chances = title_chances(document, candidates)
    length = asked_length or fmean(len(words_of(candidate.text)) for candidate in candidates)
    best = max(candidate.score for candidate in candidates)
    weight = _LIKELIHOOD_WEIGHT / max(-best, _LEAST_LOSS)
    phrases = [
        Candidate(phrase, best - _PHRASE_COST / weight)
        for sentence in document.sentences[:_SENTENCES_TRIED]
        for phrase in phrases_of(sentence.text, DEFAULT_MAX_CHARS)
    ]

    def value(candidate: Candidate) -> float:
        words = words_of(candidate.text)
        tells_trouble = not TROUBLE.isdisjoint(map(root, words)) or not NEGATIONS.isdisjoint(words)
        return (
            expected_overlap(candidate.text, chances, length)
            + weight * candidate.score
            + _TROUBLE_GAIN * tells_trouble
            - _NARRATIVE_COST * (not WRITER.isdisjoint(words[:2]))
            - _LENGTH_COST * (abs(len(words) - length) if asked_length else 0)
        )

    return Proposal(sorted(candidates + phrases, key=value, reverse=True), chances, length)
