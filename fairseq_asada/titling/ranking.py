"""Orders candidates by their expected overlap with the unknown real title."""

import re
from statistics import fmean
from typing import NamedTuple

from fairseq_asada.guards.document import Document
from fairseq_asada.guards.new_words import ORDINARY, TROUBLE
from fairseq_asada.guards.phrases import phrases_of
from fairseq_asada.text.english import WRITER
from fairseq_asada.text.words import content_roots, roots_of, words_of
from fairseq_asada.titling.chances import USUAL_WORDS, Chances, expected_overlap, title_chances
from fairseq_asada.titling.model import Candidate, Proposal
from fairseq_asada.titling.seams import runs_on, stops_short
from fairseq_asada.titling.ticket_ranking import TICKET_WORDS, ticket_titles

# In units of expected overlap.
_LIKELIHOOD_WEIGHT = 0.1  # for a candidate with twice the loss of the best
_PHRASE_COST = 0.1
_NARRATIVE_COST = 0.02  # for a title that starts with its writer
_PRONOUN_COST = 0.02  # each; a title has nothing for "it" or "you" to point to
_REMARK_COST = 0.02  # for each word, in a conversation: its title is a topic, and not a remark
_VAGUE_COST = 0.03  # for one that names less than two things
_OFF_LEAD_COST = 0.06  # for one that names nothing from the first sentence
_LENGTH_COST = 0.2  # for each word off a length that the user has asked for
_UNFINISHED_COST = 0.05  # for a title that stops before the phrase that it quotes does
_RUN_ON_COST = 0.05  # for one that quotes across the end of a sentence
_ADDRESS_COST = 0.05  # for one with a link or a user's name
_LATENESS_COST = 0.5  # at the end of a document in a language whose function words are unknown

_LEAST_LOSS, _NETWORK_LOSS = 0.2, 2.0  # nats a token
_NETWORK_SHARE = 0.2  # of a word's chance; the rest is from the document alone
_SENTENCES_TRIED = 12
_BRIEF_WORDS = 12
_ADDRESS = re.compile(r"(?:^| )@\w|www\.|://|\.(?:com|org)/")
_POINTING = frozenset("i i'm i'd i'll me my we our you you're your it this that let".split())


class Ranking(NamedTuple):
    titles: list[str]  # best first
    chances: Chances
    length: float  # words expected of the real title


def ranked(proposal: Proposal, document: Document, max_chars: int) -> Ranking:
    candidates = [candidate for candidate in proposal.candidates if words_of(candidate.text)]
    if not candidates or (proposal.competes_with_phrases and not document.is_english):
        return Ranking([], {}, USUAL_WORDS)
    chances = _chances(proposal.chances, candidates, document)
    if document.is_ticket and not (proposal.is_length_asked or proposal.has_own_style):
        titles = ticket_titles(
            proposal._replace(candidates=candidates), document, chances, max_chars
        )
        return Ranking(titles, chances, TICKET_WORDS)
    length = proposal.title_length or fmean(len(words_of(each.text)) for each in candidates)
    best = max(candidate.score for candidate in candidates)
    # A pretrained model that is sure is mostly right. A network that copies is sure of anything.
    weight = _LIKELIHOOD_WEIGHT / (_NETWORK_LOSS if proposal.chances else max(-best, _LEAST_LOSS))
    if proposal.competes_with_phrases:
        # One line says its matter best in its own words, and all of them.
        is_brief = len(document.words) <= _BRIEF_WORDS and not proposal.is_length_asked
        length = max(length, min(len(document.words), USUAL_WORDS)) if is_brief else length
        score = best - (0 if is_brief else _PHRASE_COST / weight)
        candidates += [Candidate(phrase, score) for phrase in _phrases(document, max_chars)]

    def value(candidate: Candidate) -> float:
        overlap = _worth(candidate.text, document, chances, length, proposal.is_length_asked)
        return overlap + weight * candidate.score

    return Ranking([c.text for c in sorted(candidates, key=value, reverse=True)], chances, length)


def ranked_phrases(proposal: Proposal, document: Document, max_chars: int) -> Ranking:
    """For when none of the model's candidates will do."""
    chances, length = title_chances(document), proposal.title_length or USUAL_WORDS

    def value(phrase: str) -> float:
        worth = _worth(phrase, document, chances, length, proposal.is_length_asked)
        lateness = 0 if document.is_english else document.text.find(phrase) / len(document.text)
        return worth - _LATENESS_COST * lateness

    return Ranking(sorted(_phrases(document, max_chars), key=value, reverse=True), chances, length)


def _chances(own: Chances, candidates: list[Candidate], document: Document) -> Chances:
    """A model with no guess of its own shows one in how far its candidates agree."""
    if not own:
        return title_chances(document, candidates)
    wanted = roots_of(" ".join(candidate.text for candidate in candidates))
    return {
        word: _NETWORK_SHARE * own.get(word, 0) + (1 - _NETWORK_SHARE) * chance
        for word, chance in title_chances(document, among=wanted).items()
    }


def _phrases(document: Document, max_chars: int) -> list[str]:
    sentences = document.sentences[:_SENTENCES_TRIED]
    return [phrase for sentence in sentences for phrase in phrases_of(sentence.text, max_chars)]


def _worth(
    title: str, document: Document, chances: Chances, length: float, is_length_asked: bool
) -> float:
    words = words_of(title)
    own = content_roots(words) - ORDINARY
    pronouns = sum(map(_POINTING.__contains__, words))
    return (
        expected_overlap(title, chances, length)
        - _VAGUE_COST * (len(own - TROUBLE) < 2)
        - _OFF_LEAD_COST * own.isdisjoint(document.sentences[0].roots)
        - _UNFINISHED_COST * stops_short(words, document)
        - _RUN_ON_COST * runs_on(words, document)
        - _ADDRESS_COST * bool(_ADDRESS.search(title))
        - _PRONOUN_COST * pronouns
        - _REMARK_COST * document.is_conversation * (len(words) + 2 * pronouns)
        - _NARRATIVE_COST * (not WRITER.isdisjoint(words[:2]))
        - _LENGTH_COST * is_length_asked * abs(len(words) - length)
    )
