"""Numbers and identifiers, which a title has as its document wrote them or not at all."""

import re
from typing import NamedTuple

_UNIT = r"""(?:%|°[CF]?|[€£¥]|(?:percent|pct|degrees?|[kmµn]?[gsml]|mcg|cm|lbs?|oz|ft|mph|miles?
    |[kmgtp]i?b(?:it|ps|/s)?|bytes?|[kmg]?hz|[km]?wh?|volts?|px|fps|sec(?:ond)?s?|min(?:ute)?s?
    |hours?|days?|weeks?|months?|years?|thousand|[mb]illion|trillion|[mb]ln|bn|[ap]m)\b)"""
_DIGITS = r"(?:\d{1,3}(?:[ \u00a0\u202f']\d{3})+(?!\d)|\.?\d+)(?:[.,:/]\d+)*"
_SIGNED = rf"(?:(?<![^\s(\[=:<>])[-−–+±])?(?:[$€£¥]\ ?[-−]?)?(?<![\w.]){_DIGITS}"
_BOUND = r"(?:[<>≤≥~≈]=?\ ?|\b(?:(?:less|more|fewer)\ than|at\ (?:least|most)|minus)\ )"
_PART = r"[A-Za-z\d]+"
_LITERAL = re.compile(
    rf"""(?<![\w.])[\w.]{{1,60}}(?P<space>\ ?)(?:[!=<>]==?|[<>=≠≤≥])(?P=space)-?\w+(?:\.\w+)*%?
    | (?P<number>
        (?:\b(?:under|over|below|above|up\ to|between)[ ]
          (?=[$€£¥]|[\d.,]+(?:\ and\ [\d.,]+)?\ ?{_UNIT}))?
        {_BOUND}?{_SIGNED}
        (?:(?:{_UNIT}?\ ?[-–—]\ ?|\ (?:to|and)\ (?=[\d.,]+\ ?{_UNIT}))[$€£¥]?{_DIGITS})*
        (?:\ ?{_UNIT}|\+(?!\w)|[A-Za-z\d]*(?:[-._]{_PART})*))
    | (?<![\w#@/\\.-])(?=[\w/\\.:#@$~-]*(?:[\d_/\\#@]|\w[.:]+\w|\w\(\)|\w\+\+)|--\w)
      (?:--?|[#@$]|[.~]{{0,2}}[/\\]|\.)?_*{_PART}(?:(?:[-_./\\#@+]+|::?){_PART})*_*(?:\(\)|\+\+\d*|\#)?""",
    re.VERBOSE | re.I | re.ASCII,
)
_MAY_HOLD_ONE = re.compile(r"[\d_/\\#@=<>≠≤≥+]|\w[.:(]\S|--")
_ATOM = re.compile(r"[^\W\d_]+|\d+")


class _Literal(NamedTuple):
    text: str
    atoms: list[str]  # its runs of letters or of digits, which survive any model's tokeniser


class Literals:
    def __init__(self, document: str) -> None:
        self._lower = document.lower()
        self._by_atom: dict[str, list[_Literal]] = {}
        for text in dict.fromkeys(match[0] for match in _LITERAL.finditer(document)):
            literal = _Literal(text, _ATOM.findall(text.lower()))
            for atom in set(literal.atoms):
                self._by_atom.setdefault(atom, []).append(literal)

    def restored(self, title: str) -> str | None:
        """The title with each literal made whole. None if one is not the document's."""
        atoms = list(_ATOM.finditer(title))
        texts = [atom[0].lower() for atom in atoms]
        result, done = "", 0
        for match in _LITERAL.finditer(title):
            inside = [
                i
                for i, a in enumerate(atoms)
                if max(done, match.start()) <= a.start() < match.end()
            ]
            if not inside:
                continue
            free = sum(atom.start() < done for atom in atoms)
            home = self._home(match[0].lower(), texts, range(inside[0], inside[-1] + 1), free)
            if not match["number"] and not (home and home[1]) and self._has(match[0].lower()):
                continue  # the end of a long path or name is still true
            if home is None:
                if (
                    not any(map(str.isdigit, match[0]))
                    and "=" not in match[0]
                    and "/" in match[0][1:]
                    and all(map(self._has, match[0].lower().split("/")))
                ):
                    continue  # "read/write" for "read and write"
                return None
            literal, _, span = home
            start = max(done, min(match.start(), atoms[span[0]].start()))
            stop = max(match.end(), atoms[span[-1]].end())
            signs = "".join(c for c in literal.text if not c.isalnum() and c not in " .,:")
            result += title[done:start].rstrip(signs) + literal.text
            done = len(title) - len(title[stop:].lstrip(signs))
        return result + title[done:]

    def _has(self, text: str) -> bool:
        return bool(re.search(rf"(?<![^\W_]){re.escape(text)}(?![^\W_]|\.\d)", self._lower))

    def _home(
        self, written: str, atoms: list[str], span: range, free: int
    ) -> tuple[_Literal, bool, range] | None:
        """The one literal that these atoms are from, whether the title has it all, and where."""
        wanted = atoms[span.start : span.stop]
        found = {}
        for literal in self._by_atom.get(wanted[0], ()):
            own = literal.atoms
            for offset in (i for i in range(len(own)) if own[i : i + len(wanted)] == wanted):
                shift, start, stop = offset - span.start, span.start, span.stop
                while start > max(free, -shift) and atoms[start - 1] == own[start - 1 + shift]:
                    start -= 1
                while stop < min(len(atoms), len(own) - shift) and atoms[stop] == own[stop + shift]:
                    stop += 1
                text, whole = literal.text.lower(), stop - start == len(own)
                fit = (stop - start, text == written, whole, written in text)
                found[text] = (fit, (literal, whole, range(start, stop)))
        ranked = sorted(found.values(), key=lambda each: each[0], reverse=True)
        is_clear = len(ranked) == 1 or (ranked and ranked[0][0] > ranked[1][0])
        return ranked[0][1] if is_clear else None


def has_literal(title: str) -> bool:
    return bool(_MAY_HOLD_ONE.search(title))


def literal_spans(text: str) -> list[tuple[int, int]]:
    return [match.span() for match in _LITERAL.finditer(text)]
