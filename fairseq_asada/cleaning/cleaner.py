"""Puts the steps of cleaning together, and decides what stays."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from fairseq_asada.cleaning import courtesies, machine
from fairseq_asada.cleaning.chat import mark_chat
from fairseq_asada.cleaning.forms import Part, with_parts
from fairseq_asada.cleaning.lines import Kind, Line
from fairseq_asada.cleaning.mail import mark_mail
from fairseq_asada.cleaning.markup import lines_of
from fairseq_asada.cleaning.repeated import line_hash, repeated_lines
from fairseq_asada.text.english import DANGLING, FUNCTION_WORDS
from fairseq_asada.text.prose import split_sentences
from fairseq_asada.text.secrets import without_secrets

MAX_CHARACTERS = 6000  # of cleaned text: more than any of the models reads
_MIN_OWN_WORDS = 3  # with fewer, as in "See below", the quoted text is the matter
_ENOUGH_WORDS = 12  # a form's other parts add little to a description of this length
_MAX_FENCED_LINES = 6
_WRAPPED = 45  # characters in a line that may have been broken to fit
_ADDRESS = re.compile(r"[<(\[]?\b(?:https?://|www\.)[^\s<>]*[^\s<>.,;:?!]>?")


@dataclass
class _Sorted:
    """A document's lines, by whose words they are."""

    own: dict[Part, list[str]] = field(default_factory=lambda: {part: [] for part in Part})
    quoted: list[str] = field(default_factory=list)
    machine: list[str] = field(default_factory=list)
    rest: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Cleaner:
    """``repeated`` holds the hashes of the lines that a training corpus repeats."""

    repeated: frozenset[int] = frozenset()

    @classmethod
    def learn(cls, texts: Iterable[str]) -> "Cleaner":
        return cls(repeated_lines([line.text for line in lines_of(t) if line.text] for t in texts))

    def clean(self, text: str) -> str:
        """The author's own words, a paragraph to a line, the most telling first."""
        lines = self._sort(mark_chat(mark_mail(lines_of(text))))
        parts = {part: _prose(found, lines.rest) for part, found in lines.own.items()}
        kept = parts[Part.MATTER] + parts[Part.UNLABELLED]
        # What was expected is what did not happen, so it would make a false title.
        if _count_words(parts[Part.MATTER]) < _ENOUGH_WORDS:
            kept += parts[Part.EXPECTED]
        kept += parts[Part.DETAIL]
        if error := machine.error_message(lines.machine):
            kept.append(error)
        if _count_words(kept) < _MIN_OWN_WORDS:
            kept += parts[Part.SETTING] + _prose(lines.quoted, lines.rest)
        if not kept:
            kept = sorted(lines.rest[:50], key=len, reverse=True) or lines.machine[:50]
        cleaned = without_secrets("\n".join(kept)[: 2 * MAX_CHARACTERS])
        return (cleaned or without_secrets(text[: 2 * MAX_CHARACTERS]))[:MAX_CHARACTERS].strip()

    def _sort(self, lines: list[Line]) -> _Sorted:
        found = _Sorted()
        characters = fenced = 0
        previous = ""
        for part, (kind, text) in with_parts(lines):
            own = found.own[part]
            if not text:
                own.append("")
                found.quoted.append("")
            elif kind is Kind.FURNITURE or (self.repeated and line_hash(text) in self.repeated):
                found.rest.append(text)
            elif kind is Kind.CODE:
                if fenced < _MAX_FENCED_LINES and machine.reads_as_prose(text):
                    fenced += 1
                    found.own[part if part is Part.MATTER else Part.DETAIL] += ["", text]
                else:
                    found.machine.append(text)
            elif not _ends_sentence_of(previous, text) and machine.is_machine_made(text):
                found.machine.append(text)
                own.append("")
                text = ""
            elif kind is Kind.QUOTE:
                found.quoted.append(text)
            else:
                # Prose under a list of versions is not one of them.
                is_prose = part is Part.SETTING and text.count(" ") >= _ENOUGH_WORDS
                own = found.own[Part.DETAIL] if is_prose else own
                own += [text] if kind is Kind.TEXT else ["", text]
                characters += len(text)
                if characters > 2 * MAX_CHARACTERS:
                    break
            previous = text if kind is Kind.TEXT else ""
        return found


def _ends_sentence_of(previous: str, line: str) -> bool:
    """As "5.2 mg." does under a wrapped line, though alone it would not look like prose."""
    return len(previous) >= _WRAPPED and previous[-1].isalpha() and line[-1] in ".?!"


def _prose(lines: list[str], dropped: list[str]) -> list[str]:
    """Paragraphs without their courtesies, which are added to ``dropped``."""
    paragraphs, characters = [], 0
    for paragraph in _unwrapped(lines):
        paragraph = paragraph[: 2 * MAX_CHARACTERS]
        if "://" in paragraph or "www." in paragraph:
            paragraph = " ".join(_ADDRESS.sub("", paragraph).split())
        kept = []
        for whole in split_sentences(paragraph):
            if courtesies.opens_notice(whole, paragraph):
                dropped.append(whole)
                break
            sentence = courtesies.without_greeting(whole)
            if courtesies.is_courtesy(sentence):
                dropped.append(whole)
            else:
                kept.append(sentence)
        if kept:
            paragraphs.append(" ".join(kept))
            characters += len(paragraphs[-1])
            if characters > MAX_CHARACTERS:
                break
    return paragraphs


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Joins the lines of a sentence, so that a "not" stays with the word under it."""
    pieces: list[str] = []
    for line in [*lines, ""]:
        if pieces and not (line and _continues(pieces[-1], line)):
            yield " ".join(pieces)
            pieces = []
        if line:
            pieces.append(line)


def _continues(line: str, following: str) -> bool:
    last = line.rpartition(" ")[2].lower()
    if len(line) >= _WRAPPED:
        return last in FUNCTION_WORDS or last[-1] == "," or not following[0].isupper()
    return last in DANGLING or last in ("not", "no", "never") or last.endswith("n't")


def _count_words(paragraphs: list[str]) -> int:
    """A script without spaces has about a word to two characters."""
    return sum(p.count(" ") + 1 + (len(p.encode()) - len(p)) // 4 for p in paragraphs)
