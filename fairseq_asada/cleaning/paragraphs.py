"""From a person's lines to paragraphs, without addresses and courtesies."""

import re
from collections.abc import Iterator

from fairseq_asada.cleaning import courtesies
from fairseq_asada.cleaning.words import (
    WRAPPED,
    count_words,
    cut,
    denies,
    is_unfinished,
    is_unspaced,
    is_written,
)
from fairseq_asada.text.english import DANGLING
from fairseq_asada.text.prose import split_sentences

MAX_CHARACTERS = 6000  # of cleaned text: more than any of the models reads
_MAX_ADDRESS = 40  # characters; a short address may be what its sentence is about
_TECHNICAL = re.compile(r"[:=/_]|\d\.\d")
_FILE = re.compile(r"/([\w.-]{1,40}\.[a-z]{1,4})$")
_ADDRESS = re.compile(
    r"(?P<before>:? ?[<(\[]?)https?://(?:[^\s/]*@)?(?P<place>[!$-;=@-~]*[\w/])"
    r"(?:[?#][!-;=?-~]*[\w/=])?(?P<after>[>)\]]?)",
    re.ASCII,
)


def paragraphs(lines: list[str], dropped: list[str]) -> list[str]:
    """The sentences that are left out are added to ``dropped``."""
    found, characters = [], 0
    for paragraph in _unwrapped(lines):
        paragraph = cut(paragraph, 2 * MAX_CHARACTERS)
        if "://" in paragraph:
            paragraph = _ADDRESS.sub(_shortened, paragraph).strip()
            if _only_points(paragraph):
                dropped.append(paragraph)
                continue
        if kept := _without_courtesies(paragraph, dropped):
            found.append(kept)
            characters += len(kept)
            if characters > MAX_CHARACTERS:
                break
    return found


def sentences_first(found: list[str]) -> list[str]:
    """Fragments of no known format that come before the first sentence are put last."""
    first = next((index for index, text in enumerate(found) if is_written(text)), 0)
    is_pasted = first >= 2 and sum(bool(_TECHNICAL.search(text)) for text in found[:first]) >= 2
    return found[first:] + found[:first] if is_pasted else found


def _only_points(paragraph: str) -> bool:
    """As "More details at" does, once its address has gone."""
    is_stump = paragraph.endswith(":") or is_unfinished(paragraph)
    return is_stump and count_words(paragraph) <= 3 and not denies(paragraph)


def _shortened(address: re.Match[str]) -> str:
    before, place, after = address["before"], address["place"], address["after"]
    is_enclosed = before.endswith(("<", "(", "["))
    stands_apart = before.startswith(":") or address[0] == address.string
    if is_enclosed and after:
        return ""
    file = _FILE.search(place)
    if file and len(place) > _MAX_ADDRESS and not (stands_apart or address.start()):
        return file[1]  # the subject of its sentence
    if stands_apart or len(place) > _MAX_ADDRESS:
        return (before if is_enclosed or before.startswith(":") else "").rstrip() + after
    return before + place.rstrip("/") + after


def _without_courtesies(paragraph: str, dropped: list[str]) -> str:
    kept = ""
    is_notice = None
    for whole in split_sentences(paragraph):
        if courtesies.may_open_notice(whole):
            is_notice = courtesies.is_notice(paragraph) if is_notice is None else is_notice
            if is_notice:
                dropped.append(whole)
                break
        sentence = courtesies.without_greeting(whole)
        if courtesies.is_courtesy(sentence):
            dropped.append(whole)
        else:
            kept = _joined(kept, sentence)
    return kept


def _unwrapped(lines: list[str]) -> Iterator[str]:
    """Joins the lines of a sentence, so that a "not" stays with the word under it."""
    paragraph = previous = ""
    for line in [*lines, ""]:
        if paragraph and not (line and _continues(previous, line)):
            yield paragraph
            paragraph = ""
        if len(paragraph) <= 2 * MAX_CHARACTERS:
            paragraph = _joined(paragraph, line)
        previous = line


def _continues(line: str, following: str) -> bool:
    if line[-1] in ".?!:。？！：":
        return False
    if len(line) >= WRAPPED:
        return is_unfinished(line) or line[-1] == "," or not following[0].isupper()
    last = line.rpartition(" ")[2].lower()
    if last in DANGLING or last in ("not", "never") or last.endswith("n't"):
        return True
    return not following[0].isupper() and is_unfinished(line)


def _joined(first: str, second: str) -> str:
    if not first or not second or first[-1] in "。？！，、」』）":
        return first + second
    return first + ("" if is_unspaced(first[-1]) and is_unspaced(second[0]) else " ") + second
