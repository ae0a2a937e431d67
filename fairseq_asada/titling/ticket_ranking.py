"""Orders the titles of a ticket, which must say what is wrong or wanted and read as a whole."""

import math
import re
from collections import Counter
from itertools import chain

from fairseq_asada.guards.document import Document
from fairseq_asada.guards.new_words import ORDINARY, TROUBLE
from fairseq_asada.guards.polarity import source_of
from fairseq_asada.text import english
from fairseq_asada.text.tickets import FAULT, WISH
from fairseq_asada.text.words import content_roots, root, roots_of, words_of
from fairseq_asada.titling.chances import Chances, Features, expected_overlap
from fairseq_asada.titling.model import Proposal
from fairseq_asada.titling.seams import ends_a_sentence, runs_on, splices, stops_short
from fairseq_asada.titling.statements import statements_in, statements_of, wanted_verbs

TICKET_WORDS = 9.0  # in a title that says its matter
# In units of expected overlap, fitted to model-labelled titles. docs/results.md has the method.
WEIGHTS = {
    "overlap": 1.0,
    # Where it comes from
    "extra_loss": -0.05,  # nats a token, over the model's best
    "is_answer": 0.05,
    "share_in_answer": 0.03,
    "log_sentence": -0.04,  # how late the sentence comes that it draws on most
    "is_from_a_step": -0.12,
    "spliced_by_network": -0.05,  # for each pair of words that the document lacks
    # What it says
    "tells_a_fault": 0.12,
    "asks": 0.08,
    "wishes": 0.06,
    "states": 0.0,
    "only_a_topic": -0.08,
    "is_a_step": -0.14,  # towards the fault, or something that works
    "is_an_aside": -0.15,  # about its writer, or what is known
    "unnamed": -0.05,  # for each thing that it names fewer than three
    "named": 0.015,  # for each thing, up to seven
    "is_central": 0.1,  # the share of them, or of four, that several sentences have
    # How it reads
    "ends_a_sentence": 0.02,
    "words_short": -0.01,  # of six
    "stops_short": -0.03,
    "cuts_a_clause": -0.03,
    "is_noisy": -0.07,
    "points": -0.05,
    "leans": -0.09,  # on a clause that it has left out
    "is_story": -0.15,
    "runs_on": -0.2,
}

_CHANGES = roots_of(
    """add allow support fix remove implement enable disable improve provide expose introduce avoid
    prevent replace rename drop make ensure extend migrate handle document refactor deprecate
    ability option request"""
)
_STEPS = frozenset(
    "open click run go install press start select launch type take try see steps".split()
)
_TELLING_VERB = re.compile(
    r"""\b(?:return|show|throw|cause|make|give|increase|remove|take|use|produce|result|introduce
      |require|stop|keep|become|get|open|change|replace|add|print|appear|report|display
      |overlap|lose|create|trigger)s\ """,
    re.VERBOSE,
)
_ALL_IS_WELL = re.compile(r"\bwork(?:s|ed|ing)?\b|\bas expected\b|\bfine\b|\bsuccessfully\b")
_ASIDE = re.compile(
    r"""\b(?:(?:not|n['’]t)\ (?:\w+ly\ )?(?:sure|confident|certain|know|understand|think|want)
      |no\ (?:idea|clue)|help\ me|kindly|thank|apolog|forgive|any\ (?:help|idea|suggestion))""",
    re.VERBOSE,
)
_LEANING = (
    english.CONJUNCTIONS
    | english.PREPOSITIONS - {"using"}
    | frozenset("which when it it'd this that they due also then".split())
)
_SUBORDINATING = english.CONJUNCTIONS | english.RELATIVES
_POINTING_ELSEWHERE = frozenset("it this that these following above below here".split())
_PERSONS = frozenset("i i'm i'd i've me my we our us you your".split())
_EMPTY = ORDINARY | TROUBLE | roots_of("following code message happen occur like seem thing below")
_NAMED_ERROR = re.compile(r"[a-z](?:Error|Exception): \w")
_NOISE = re.compile(r"[\[\]{}|=<>/\\;]|\d{5}")


def ticket_titles(
    proposal: Proposal, document: Document, chances: Chances, max_chars: int
) -> list[str]:
    """The model's candidates and the ticket's statements, best first."""
    values = {
        title: sum([WEIGHTS[name] * value for name, value in features.items()])
        for title, features in _described_titles(proposal, document, chances, max_chars).items()
    }
    return sorted(values, key=values.__getitem__, reverse=True)


def _described_titles(
    proposal: Proposal, document: Document, chances: Chances, max_chars: int
) -> dict[str, Features]:
    origins: dict[str, Features] = {title: {} for title in statements_in(document, max_chars)}
    for answer in proposal.answers:
        origins |= {title: {"is_answer": 1} for title in statements_of(answer.text, max_chars)}
    best = max(candidate.score for candidate in proposal.candidates)
    for title, score in reversed(proposal.candidates):
        origin = origins.setdefault(title, {})
        origin["extra_loss"] = min(1.0, best - score)
        if not proposal.competes_with_phrases:
            origin["spliced_by_network"] = min(3, splices(words_of(title), document))
    wanted = wanted_verbs(document)
    answered = roots_of(proposal.answers[0].text) if proposal.answers else frozenset()
    counts = Counter(chain.from_iterable(sentence.roots for sentence in document.sentences))
    recurring = {word for word, count in counts.items() if count > 1}
    return {
        title: {
            **origin,
            "overlap": expected_overlap(title, chances, TICKET_WORDS),
            "share_in_answer": len(own & answered) / len(own),
            **_source(own, document),
            **_naming(own - _EMPTY, recurring),
            _kind(title, words, wanted): 1,
            **_reading(title, words, document),
        }
        for title, origin in origins.items()
        if (own := content_roots(words := words_of(title)))
    }


def _source(roots: set[str], document: Document) -> Features:
    source = source_of(roots, document)
    place = document.sentences.index(source)
    return {
        "log_sentence": math.log1p(place),
        "is_from_a_step": not _STEPS.isdisjoint(source.words[:1]),
    }


def _naming(named: set[str], recurring: set[str]) -> Features:
    return {
        "unnamed": max(0, 3 - len(named)),
        "named": min(7, len(named)),
        "is_central": len(named & recurring) / max(4, len(named)),
    }


def _kind(title: str, words: list[str], wanted: set[str]) -> str:
    lower = title.lower()
    if _NAMED_ERROR.search(title):
        return "states"
    if _ASIDE.search(lower):
        return "is_an_aside"
    if title.endswith("?") or words[0] in ("how", "why"):
        return "asks"
    if faults := FAULT.findall(lower):
        return "states" if faults in (["error"], ["exception"]) else "tells_a_fault"
    if words[0] in wanted:
        return "wishes"
    if _ALL_IS_WELL.search(lower) or words[0] in _STEPS:
        return "is_a_step"
    if WISH.search(lower) or root(words[0]) in _CHANGES:
        return "wishes"
    has_verb = _TELLING_VERB.search(lower) or not english.AUXILIARIES.isdisjoint(words)
    return "states" if has_verb else "only_a_topic"


def _reading(title: str, words: list[str], document: Document) -> Features:
    is_whole = ends_a_sentence(words, document)
    return {
        "ends_a_sentence": is_whole,
        "words_short": max(0, 6 - len(words)),
        "stops_short": stops_short(words, document),
        "cuts_a_clause": not (is_whole or _SUBORDINATING.isdisjoint(words[1:][-5:])),
        "is_noisy": bool(_NOISE.search(title)),
        "points": not _POINTING_ELSEWHERE.isdisjoint(words),
        "leans": words[0] in _LEANING,
        "is_story": not _PERSONS.isdisjoint(words),
        "runs_on": runs_on(words, document),
    }
