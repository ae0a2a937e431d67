"""A title is a whole phrase of limited length: no stump, stray bracket or stutter."""

import re
from collections import Counter
from itertools import pairwise

from fairseq_asada.guards.document import Document
from fairseq_asada.text import english
from fairseq_asada.text.prose import split_sentences
from fairseq_asada.text.words import root, words_of

_LABEL = re.compile(
    r"^(?:(?:re|fwd?|title|subject|headline|summary|q|question) ?: ?|[-*#>•]+ )+", re.I
)
_TOPIC = re.compile(r"([\w-]+(?: [\w-]+){0,2}) ?: (?=[a-z])")
_PAIRS = {
    "(": ")",
    "[": "]",
    "{": "}",
    "“": "”",
    "«": "»",
    "「": "」",
    "（": "）",
    '"': '"',
    "`": "`",
}
_BRACKET = re.compile(f"[{re.escape(''.join([*_PAIRS, *_PAIRS.values()]))}]")
_NO_BRACKET = re.compile(r'[\[(]\d[\d.]*, ?\d[\d.]*[\])]|(?<![\w"])\d[\d.]*"')  # intervals, inches
_EDGE = " ,;:.…–—/\\，、；：。"
_PHRASAL = re.compile(
    r"\b(?:(?:log|sign|check|plug|opt|zoom|built)\w* in|(?:turn|switch|power|log|sign)\w* "
    r"(?:\w+ )?on|off|over|through|around)$",
    re.I,
)
_OPEN_ENDED = (
    english.DANGLING
    | english.PREPOSITIONS
    | english.QUESTION_WORDS
    | english.AUXILIARIES
    | {"i", "we", "that", "there", "not", "even"}
)
_NOT_AFTER_ASKING = english.PREPOSITIONS - {"to", "about"} | {"and", "or", "but", "that", "no"}
_CAMEL_CASE = re.compile(r"\b[A-Za-z]+[a-z][A-Z]\w*")
_RUN_ON = re.compile(r"\?[.:,]+ ")
_WHOLE_WORDS = 5
_SUBJECT_MENTIONS = 2  # sentences


def tidied(title: str, document: Document) -> str:
    title = _LABEL.sub("", " ".join(title.split()))
    if (topic := _TOPIC.match(title)) and not _names_subject(topic[1], document):
        title = title[topic.end() :]
    first, *others = split_sentences(_RUN_ON.sub("? ", title)) or [""]
    if others and first.count(" ") >= _WHOLE_WORDS - 1 and title not in document.text:
        title = first  # the model has run on into a second sentence
    while (trimmed := _trimmed(title, document)) != title:
        title = trimmed
    if _CAMEL_CASE.search(title):
        spellings = {name.lower(): name for name in _CAMEL_CASE.findall(document.text)}
        title = _CAMEL_CASE.sub(lambda name: _spelled(name[0], spellings, document), title)
    first = title.partition(" ")[0].rstrip(",:?")
    is_plain = first.islower() and first.replace("'", "").isalpha()
    return title[0].upper() + title[1:] if is_plain else title


def opens_badly(words: list[str], document: Document) -> bool:
    """As "How and that the ..." does."""
    if (
        len(words) < 3
        or words[0] not in english.QUESTION_WORDS
        or words[1] not in _NOT_AFTER_ASKING
    ):
        return False
    return f"{words[0]} {words[1]}" not in " ".join(document.words)


def stutters(words: list[str], document: Document) -> bool:
    """Whether the title repeats itself where its document does not."""
    roots = [root(word) for word in words if word not in english.FUNCTION_WORDS]
    if len(set(roots)) == len(roots):
        return False
    pairs = Counter(pairwise(words))
    known = set(pairwise(document.words))
    doubled = any(a == b and (a, b) not in known for a, b in pairs)
    is_quoted = " ".join(words) in " ".join(document.words)
    repeats = len(set(roots)) <= 0.7 * len(roots) or (max(pairs.values()) > 1 and len(words) < 9)
    return doubled or (repeats and not is_quoted)


def _spelled(name: str, spellings: dict[str, str], document: Document) -> str:
    return name if name in document.text else spellings.get(name.lower(), name)


def _names_subject(topic: str, document: Document) -> bool:
    """As a name does, or a word that the document keeps coming back to."""
    if (
        not topic[1:].islower()
        or f"{topic}:".lower() in document.text.lower()
        or re.search(rf"[a-z,] {topic}\b", document.text)
    ):
        return True
    head = root(words_of(topic)[-1]) if words_of(topic) else ""
    return sum(head in sentence.roots for sentence in document.sentences) >= _SUBJECT_MENTIONS


def _trimmed(title: str, document: Document) -> str:
    title = _paired(title).rstrip(_EDGE).lstrip(_EDGE.replace(".", "").replace("/", ""))
    title = re.sub(r" [-|&]$", "", title).removeprefix(". ")
    if (
        len(title) > 2
        and title[0] in "\"“'"
        and title[-1] in "\"”'"
        and title[0] not in title[1:-1]
    ):
        return title[1:-1]
    rest, _, last = title.rpartition(" ")
    word = last.rstrip("?")
    # A question may end in a preposition or a verb, and "plan A" in a letter.
    may_strand = word != last and not rest.endswith(",")
    dangles = word.lower() in (english.DANGLING if may_strand else _OPEN_ENDED)
    is_name = word == "May" or (len(word) == 1 and word.isupper())
    if rest and dangles and document.is_english and not is_name and not _PHRASAL.search(title):
        ending = re.escape(f"{rest.rpartition(' ')[2]} {word}")
        if not re.search(rf"\b{ending}(?:[.,?!]|$)", document.text, re.M):
            return rest.rstrip(",") + last[len(word) :]
    return title


def _paired(title: str) -> str:
    opened: list[int] = []
    stray = []
    for match in _BRACKET.finditer(_NO_BRACKET.sub(lambda m: " " * len(m[0]), title)):
        if opened and _PAIRS[title[opened[-1]]] == match[0]:
            opened.pop()
        elif match[0] in _PAIRS:
            opened.append(match.start())
        else:
            stray.append(match.start())
    if not opened and not stray:
        return title
    dropped = {*opened, *stray}
    return " ".join("".join(c for i, c in enumerate(title) if i not in dropped).split())
