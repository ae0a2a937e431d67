"""Puts the sentences of a ticket as titles: what is wrong or wanted, without who says so."""

import re
from collections.abc import Iterator
from itertools import islice

from fairseq_asada.guards.document import Document
from fairseq_asada.guards.phrases import phrases_of
from fairseq_asada.text.prose import split_sentences
from fairseq_asada.text.tickets import FAULT, WISH, WOULD_BE_NICE
from fairseq_asada.titling.model import CUT

_SENTENCES_TRIED = 4
_MARKER = re.compile(
    r"^[^\w'\"(\[./#@$<-]+|^(?:as a result|again|note|notice|observe),? (?:that )?", re.I
)
# To report, ask or know is what the ticket itself does, and not what it is about.
_DEED = (
    r"(?!(?:not|never|no|please|report|ask|know|say|tell|complain|announce|thank|let|help|confirm"
    r"|advise|note|see|find|look)\b)[^?\n]+"
)
_WANTED = re.compile(
    rf"""(?:{WOULD_BE_NICE}\ (?:to\ |if\ (?:we|you|i|one)\ (?:could|can)\ )
      |\b(?:i|we)(?:\ would|['’]d)\ (?:\w+\ ){{0,2}}?(?<!not\ )(?<!never\ )(?:like|love)\ to[ ]
      |\b(?:i|we)\ (?:propose|suggest)\ to\ |^(?:i\ think\ )?we\ should\ (?!have\b|be\ (?!able))
      |^(?:can|could)\ (?:you|we)\ (?:please\ )?|^please[ ])
    (?P<able>be\ able\ to\ )?(?P<deed>{_DEED})""",
    re.VERBOSE | re.I,
)
_TRIED = re.compile(
    rf"(?:i(?: am|['’]m) trying|i (?:want|need)|is there (?:a|any) way) to (?P<deed>{_DEED})", re.I
)
_ENCOUNTERED = re.compile(
    r"""(?<!if\ )(?<!unless\ )\b(?:i|we|(?<![\w,]\ )you)
    (?:\ am|\ are|\ have|['’]m|['’]ve|\ always|\ keep|\ still|\ just)*
    \ (?:get|got|getting|see|seeing|receive[ds]?|receiving|encounter\w*|facing|r[au]n\ into)
    \ (?:(?:an?|this|the|some|following)\ )*(?P<fault>.+)""",
    re.VERBOSE | re.I,
)
_THWARTED = re.compile(
    r"""(?<!if\ )(?<!unless\ )\b(?:i|we|you)(?:\ am|\ are|['’]m|['’]re)?(?:\ still)?
    \ (?P<fault>(?:unable\ to|not\ able\ to|can(?:not|['’]t)|could(?:\ not|n['’]t))\ .+)""",
    re.VERBOSE | re.I,
)
_QUOTED_ERROR = re.compile(r"""\b(?:error|exception|message)\W{0,3}?["“][\W]*(\w[^"”]{12,})["”]""")


def statements_in(document: Document, max_chars: int) -> Iterator[str]:
    """Phrases of the first sentences that tell of a fault or a wish."""
    telling = (
        sentence.text
        for place, sentence in enumerate(document.sentences)
        if not place or FAULT.search(lower := sentence.text.lower()) or WISH.search(lower)
    )
    for sentence in islice(telling, _SENTENCES_TRIED):
        yield from _restated(sentence, max_chars)


def statements_of(answer: str, max_chars: int) -> Iterator[str]:
    """Those of a model's answer, whose last phrase may have been cut off."""
    for sentence in split_sentences(answer):
        yield from (each for each in _restated(sentence, max_chars) if not each.endswith(CUT))


def wanted_verbs(document: Document) -> set[str]:
    """Such as "export", where it has "it would be nice to export"."""
    wishes = filter(None, (_WANTED.search(sentence.text) for sentence in document.sentences))
    return {wanted["deed"].split(" ")[0].lower() for wanted in wishes}


def _restated(sentence: str, max_chars: int) -> Iterator[str]:
    """Its phrases, and those that are left when its writer is taken out."""
    sentence = _MARKER.sub("", sentence)
    yield from phrases_of(sentence, max_chars)
    if quoted := _QUOTED_ERROR.search(sentence):
        yield from _openings(quoted[1], max_chars)
    if wanted := _WANTED.search(sentence):
        opening = "Ability to " if wanted["able"] else ""
        yield from _openings(opening + wanted["deed"], max_chars)
    elif tried := _TRIED.match(sentence):
        yield from _openings(f"How to {tried['deed']}", max_chars)
    elif encountered := _THWARTED.search(sentence) or _ENCOUNTERED.search(sentence):
        yield from _openings(encountered["fault"], max_chars)


def _openings(text: str, max_chars: int) -> Iterator[str]:
    return (phrase for phrase in phrases_of(text, max_chars) if text.startswith(phrase))
