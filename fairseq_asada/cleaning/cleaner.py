"""Puts the steps of cleaning together, and decides what stays."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from fairseq_asada.cleaning.chat import as_conversation
from fairseq_asada.cleaning.errors import error_message
from fairseq_asada.cleaning.forms import with_parts
from fairseq_asada.cleaning.labels import Part
from fairseq_asada.cleaning.lines import CODE, FURNITURE, HEADING, MACHINE, QUOTE, TEXT, Line
from fairseq_asada.cleaning.lists import with_denials_repeated
from fairseq_asada.cleaning.machine import mark_machine
from fairseq_asada.cleaning.mail import mark_mail
from fairseq_asada.cleaning.markup import lines_of, unshown_words
from fairseq_asada.cleaning.paragraphs import MAX_CHARACTERS, paragraphs, sentences_first
from fairseq_asada.cleaning.repeated import is_repeated, repeated_lines
from fairseq_asada.cleaning.words import count_words, cut
from fairseq_asada.text.secrets import without_secrets, without_secrets_of

_MIN_OWN_WORDS = 3  # with fewer, as in "See below", the quoted text is the matter
_FORM_HEADINGS = 2
_MAX_FALLBACK_LINES = 50
_WISH = re.compile(
    r"\b(?:should|would|could|expect\w*|wants?|needs?|wish|hope|must|please|propos\w+|suggest\w*)\b"
    r"|'d |\?",
    re.I,
)
_SPEAKS_OF_OUTPUT = re.compile(r"\b(?:warn|message|flood|spam|(?:this|following) error)", re.I)
_NAME = re.compile(r"-? ?[A-Z][a-z]+(?: [A-Z](?:[a-z]+|\.))?")
_MAY_HAVE_MARKUP = re.compile(r"</|[*`]|\{\{|&\w+;")
_WORD = re.compile(r"[^\W_]")


class Cleaned(NamedTuple):
    text: str
    came_in_a_form: bool


@dataclass
class _Sorted:
    """A document's lines, by whose words they are."""

    own: list[list[str]] = field(default_factory=lambda: [[] for _ in Part])
    quoted: list[str] = field(default_factory=list)
    machine: list[str] = field(default_factory=list)
    stock: list[str] = field(default_factory=list)  # courtesies, and lines that a corpus repeats
    furniture: list[str] = field(default_factory=list)
    headings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Cleaner:
    """``repeated`` holds the hashes of the lines that a training corpus repeats."""

    repeated: frozenset[int] = frozenset()

    @classmethod
    def learn(cls, texts: Iterable[str]) -> "Cleaner":
        documents = (_marked(lines_of(text)) for text in texts)
        return cls(repeated_lines([t for k, t in lines if k is not MACHINE] for lines in documents))

    def clean(self, text: str) -> str:
        """The author's own words, a paragraph to a line, the most telling first."""
        return self.read(text).text

    def read(self, text: str) -> Cleaned:
        lines = lines_of(text)
        shown = "\n".join([line.text for line in lines])
        found = self._sort(_marked(lines))
        came_in_a_form = len(found.headings) - found.headings.count("") >= _FORM_HEADINGS
        for choice in _choices(found):
            excerpt = cut("\n".join(dict.fromkeys(choice)), 2 * MAX_CHARACTERS)
            if _WORD.search(cleaned := without_secrets_of(shown, excerpt)):
                return Cleaned(_tidied(cleaned), came_in_a_form)
        return Cleaned(
            _tidied(without_secrets(unshown_words(without_secrets(text)))), came_in_a_form
        )

    def _sort(self, lines: list[Line]) -> _Sorted:
        found = _Sorted()
        unspoken = {MACHINE: found.machine, FURNITURE: found.furniture, HEADING: found.headings}
        last: list[str] = []
        for part, (kind, text) in with_parts(lines):
            if not text:
                last = []
                continue
            if kind is MACHINE or kind is FURNITURE or kind is HEADING:
                group = unspoken[kind]
            elif self.repeated and is_repeated(text, self.repeated):
                group = found.stock
            elif kind is QUOTE:
                group = found.quoted
            else:
                group = found.own[Part.DETAIL if kind is CODE and part is not Part.MATTER else part]
            if group is not last or not (kind is TEXT or kind is QUOTE or kind is CODE):
                group.append("")
            group.append(text)
            last = group
        return found


def redacted(text: str) -> str:
    """The text as it is, less its secrets. Markup may stand between "password" and its value."""
    if not _MAY_HAVE_MARKUP.search(text):
        return without_secrets(text)
    return without_secrets_of("\n".join([text, *(line.text for line in lines_of(text))]), text)


def _marked(lines: list[Line]) -> list[Line]:
    return mark_machine(as_conversation(lines) or mark_mail(with_denials_repeated(lines)))


def _choices(lines: _Sorted) -> Iterator[list[str]]:
    """What to keep, and then ever worse things to keep if that has no words."""
    matter, unlabelled, expected, details = (
        paragraphs(own, lines.stock) if own else [] for own in lines.own[: Part.SETTING]
    )
    kept = matter + sentences_first(unlabelled)
    if len(kept) > 1 and _NAME.fullmatch(kept[-1]) and kept[-2].endswith((".", "?", "!")):
        kept.pop()  # a signature with no sign-off
    output = [line.strip() for line in "\n".join(lines.machine).split("\n")]
    # Most warnings in a log are harmless, and would draw the title away from the author's words.
    is_about_output = _is_scant(kept) or any(map(_SPEAKS_OF_OUTPUT.search, kept))
    if error := error_message(output, or_warning=is_about_output):
        kept.append(error)
    # What was expected is what did not happen, so it stays only with words that say so.
    lacks_matter = not kept
    for wish in expected:
        if _WISH.search(wish):
            kept.append(wish)
        elif lacks_matter:
            kept.append(f"Expected: {wish}")
    kept += details
    if _is_scant(kept):
        kept += paragraphs(lines.quoted, lines.stock)
    if _is_scant(kept):
        kept += paragraphs(lines.own[Part.SETTING], lines.stock)
    yield kept
    for group in (output, lines.stock, lines.furniture, lines.headings):
        yield [line for line in group if _WORD.search(line)][:_MAX_FALLBACK_LINES]


def _is_scant(kept: list[str]) -> bool:
    return sum(map(count_words, kept[:_MIN_OWN_WORDS])) < _MIN_OWN_WORDS


def _tidied(text: str) -> str:
    lines = (line.strip() for line in cut(text, MAX_CHARACTERS).split("\n"))
    return "\n".join(filter(None, lines))
