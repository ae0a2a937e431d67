"""Numbers and identifiers, which a title has as its document wrote them or not at all."""

import re
from functools import lru_cache
from typing import NamedTuple

from fairseq_asada.guards.document import Document

_UNIT = r"""(?:%|°[CF]?|[€£¥]|(?:percent|pct|degrees?|[kmµn]?[gsml]|mcg|cm|lbs?|oz|ft|mph|miles?
    |dollars?|euros?|pounds?|cents?|yen
    |[kmgtp]i?b(?:it|ps|/s)?|bytes?|[kmg]?hz|[km]?wh?|volts?|px|fps|sec(?:ond)?s?|min(?:ute)?s?
    |hours?|days?|weeks?|months?|years?|thousand|[mb]illion|trillion|[mb]ln|bn|[ap]m)\b)"""
_MIXED_FRACTION = r"\d+\ \d(?=/\d\d?\b(?!/))"  # up to its slash
_GROUPED = r"\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?!\d)"
_DIGITS = rf"(?:{_MIXED_FRACTION}|{_GROUPED}|\.?\d+)(?:[.,:/]\d+)*"
_SIGNED = rf"(?:(?<![^\s(\[=:<>])[-−–+±])?(?:[$€£¥]\ ?[-−]?)?(?<![\w.]){_DIGITS}"
_BOUND = r"(?:[<>≤≥~≈]=?\ ?|\b(?:(?:less|more|fewer)\ than|at\ (?:least|most)|minus)\ )"
_PART = r"[A-Za-z\d]+"
_LITERAL = re.compile(
    rf"""(?<![\w.])[\w.]{{1,60}}(?P<space>\ ?)(?:[!=<>]==?|[<>=≠≤≥])(?P=space)-?\w+(?:\.\w+)*%?
    | (?P<number>
        (?:(?<=from\ )(?P<changed>)|\b(?:under|over|below|above|up\ to|(?P<between>between))[ ]
          (?=[$€£¥]|[\d,]+(?![\d.]\d)|[\d.]+\ ?{_UNIT}))?
        {_BOUND}?{_SIGNED}
        (?:(?:{_UNIT}?\ ?[-–—]\ ?|(?(between)\ and\ |(?(changed)(?!)|\ to\ ))(?![\d.]+\.\d+\.))
          [$€£¥]?{_DIGITS})*
        (?:\ ?{_UNIT}|\+(?!\w)|[A-Za-z\d]*(?:[-._]{_PART})*))
    | (?<![\w#@/\\.-])(?=[\w/\\.:#@$~-]*(?:[\d_/\\#@]|\w[.:]+\w|\w\(\)|\w\+\+)|--\w)
      (?:--?|[#@$]|[.~]{{0,2}}[/\\]|\.)?_*{_PART}(?:(?:[-_./\\#@+]+|::?){_PART})*_*(?:\(\)|\+\+\d*|\#)?""",
    re.VERBOSE | re.I | re.ASCII,
)
_MAY_HOLD_ONE = re.compile(r"[\d_/\\#@=<>≠≤≥+]|\w[.:(]\S|--")
_OPERATOR = re.compile(r"&&|\|\||<<|>>|->|=>|[\[(]\d[\d.]*, ?\d[\d.]*[\])]")
_ATOM = re.compile(r"[^\W\d_]+|\d+")


class _Literal(NamedTuple):
    text: str
    atoms: list[str]  # its runs of letters or of digits, which survive any model's tokeniser


class _Home(NamedTuple):
    """A document's literal, and the atoms of a title that come from it."""

    literal: _Literal
    span: range


def with_literals_restored(title: str, document: Document) -> str | None:
    """The title with each literal made whole. None if one is not the document's."""
    if any(operator not in document.text for operator in _OPERATOR.findall(title)):
        return None
    if not _MAY_HOLD_ONE.search(title):
        return title
    atoms = list(_ATOM.finditer(title))
    texts = [atom[0].lower() for atom in atoms]
    result, done = "", 0
    for match in _LITERAL.finditer(title):
        used = sum(atom.start() < done for atom in atoms)
        inside = [i for i in range(used, len(atoms)) if atoms[i].start() in range(*match.span())]
        if not inside:
            continue
        written = match[0].lower()
        home = _home(written, texts, range(inside[0], inside[-1] + 1), used, document)
        is_whole = home is not None and len(home.span) == len(home.literal.atoms)
        if not match["number"] and not is_whole and _is_true_part(written, document):
            continue
        if home is None:
            return None
        start = max(done, min(match.start(), atoms[home.span[0]].start()))
        stop = max(match.end(), atoms[home.span[-1]].end())
        if not is_whole and not _stands_as_in(document, title[:start], home.literal, title[stop:]):
            return None
        signs = "".join(c for c in home.literal.text if not c.isalnum() and c not in " .,:")
        result += title[done:start].rstrip(signs) + home.literal.text
        done = len(title) - len(title[stop:].lstrip(signs))
    return result + title[done:]


@lru_cache(maxsize=256)
def literal_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _LITERAL.finditer(text)] if _MAY_HOLD_ONE.search(text) else []


def _stands_as_in(document: Document, before: str, literal: _Literal, after: str) -> bool:
    """Whether a word beside it shows that the title means this literal, and not a part of it."""
    beside = [f"{word} {literal.text}" for word in before.split()[-1:]]
    beside += [f"{literal.text} {word}" for word in after.split()[:1]]
    return any(pair.lower() in document.text.lower() for pair in beside)


def _is_true_part(written: str, document: Document) -> bool:
    """As the end of a long path is, or "read/write" for "read and write"."""
    parts = written.split("/") if written.replace("/", "", 1).isalpha() else [written]
    lower = document.text.lower()
    return all(re.search(rf"(?<![^\W_]){re.escape(p)}(?![^\W_]|\.\d)", lower) for p in parts)


def _literals_with(atom: str, document: Document) -> list[_Literal]:
    texts = dict.fromkeys(
        sentence.text[start:stop]
        for sentence in document.sentences
        if atom in sentence.text.lower()
        for start, stop in literal_spans(sentence.text)
    )
    return [_Literal(text, _ATOM.findall(text.lower())) for text in texts if atom in text.lower()]


def _home(
    written: str, atoms: list[str], span: range, used: int, document: Document
) -> _Home | None:
    """The literal that the title's atoms in ``span`` fit best, unless two fit as well.

    Neighbouring atoms count too, except for the first ``used``: a model may have split a literal.
    """
    wanted = atoms[span.start : span.stop]
    found = {}
    for literal in _literals_with(wanted[0], document):
        own, text = literal.atoms, literal.text.lower()
        for offset in (i for i in range(len(own)) if own[i : i + len(wanted)] == wanted):
            shift, start, stop = offset - span.start, span.start, span.stop
            while start > max(used, -shift) and atoms[start - 1] == own[start - 1 + shift]:
                start -= 1
            while stop < min(len(atoms), len(own) - shift) and atoms[stop] == own[stop + shift]:
                stop += 1
            fit = (stop - start, text == written, stop - start == len(own), written in text)
            found[text] = (fit, _Home(literal, range(start, stop)))
    ranked = sorted(found.values(), key=lambda each: each[0], reverse=True)
    is_clear = len(ranked) == 1 or (ranked and ranked[0][0] > ranked[1][0])
    return ranked[0][1] if is_clear else None
