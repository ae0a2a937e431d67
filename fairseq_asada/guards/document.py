"""A cleaned document, as the guards and the choice see it. Each view is made when first needed."""

import re
from functools import cached_property
from typing import NamedTuple

from fairseq_asada.guards.languages import is_english
from fairseq_asada.text.prose import split_sentences
from fairseq_asada.text.tickets import is_ticket
from fairseq_asada.text.words import root, words_of

_BEFORE_INNER_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Za-z]{2})(?=\d)")
_INNER_CAPITAL = re.compile(r"[a-z][A-Z\d]")
_RETRACTION = re.compile(
    r"(?:But )?(?:[Tt]hat|[Tt]his|[Ii]t) (?:is|was)(?:(?: not|n['’]t) (?:true|correct|the case)"
    r"| (?:false|untrue|a (?:myth|hoax|lie)))\W*"
)


class Sentence(NamedTuple):
    text: str
    words: list[str]
    roots: frozenset[str]


class Document:
    def __init__(self, text: str, came_in_a_form: bool = False) -> None:
        self.text = text
        self._came_in_a_form = came_in_a_form

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [
            Sentence(sentence, words := words_of(sentence), frozenset(map(root, words)))
            for paragraph in self.text.split("\n")
            for sentence in _sentences(paragraph)
        ]

    @cached_property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence.words]

    @cached_property
    def roots(self) -> frozenset[str]:
        return frozenset[str]().union(*(sentence.roots for sentence in self.sentences))

    @cached_property
    def roots_within_words(self) -> frozenset[str]:
        """Those of "report" and "view", for a document that has "ReportView"."""
        compounds = " ".join(filter(_INNER_CAPITAL.search, self.text.split()))
        return frozenset(map(root, words_of(_BEFORE_INNER_CAPITAL.sub(" ", compounds))))

    @cached_property
    def is_ticket(self) -> bool:
        return is_ticket(self.text, self._came_in_a_form) and self.is_english

    @cached_property
    def spaced_words(self) -> str:
        """Each sentence's words, with a space round each word and a bar between sentences."""
        return f" {' | '.join(' '.join(sentence.words) for sentence in self.sentences)} | "

    @cached_property
    def is_conversation(self) -> bool:
        """Cleaning has taken the speakers off, but turns still address each other, and ask."""
        if self.text.count("\n") < 3 or "?" not in self.text:
            return False
        return self.words.count("you") + self.words.count("your") > 0.02 * len(self.words)

    @cached_property
    def is_english(self) -> bool:
        return is_english(self.words)


def _sentences(paragraph: str) -> list[str]:
    """ "That is not true" stays with the sentence that it denies."""
    sentences: list[str] = []
    for sentence in split_sentences(paragraph):
        if sentences and _RETRACTION.fullmatch(sentence):
            sentences[-1] += f" {sentence}"
        else:
            sentences.append(sentence)
    return sentences
