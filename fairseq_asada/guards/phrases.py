"""Phrases cut whole from a document, which stand in where a model's titles will not do."""

import re
from collections.abc import Iterator

from fairseq_asada.guards.languages import UNSPACED
from fairseq_asada.guards.literals import literal_spans
from fairseq_asada.text import english

_LEAD_IN = re.compile(
    r"""(?:(?:so|but|and|however|also|now|currently|basically|unfortunately|well|ok|okay|yes|anyway
        |actually|today|recently|fyi|please|additionally|apparently|ultimately|even\ worse
        |right\ now|at\ (?:the\ moment|present)),?\ )*
    (?:(?:i|we)(?:'ve|\ have|\ just)?\ (?:noticed|found|think|believe|see|realized)\ (?:that\ )?
      |it\ (?:seems|appears|looks)\ (?:that|like)[ ]
      |(?:the|my)\ (?:problem|issue|question)\ is:?\ (?:that\ )?
      |in\ this\ \w+,?\ |(?:attached|enclosed|here)\ (?:is|are|please\ find)\ )?
    (?:we\ (?:propose|present|introduce)\ |(?:i|we)\ (?=can'?t|cannot)|(?:i\ am|i'm)\ (?=unable)
      |(?:i\ was|we\ were|(?:i|we)(?:\ have|'ve)\ been)\ (?=\w+ed\ ))?
    (?:the\ (?=\w+\ \w+\ \w))?""",
    re.VERBOSE | re.I,
)
_CLAUSE_BREAK = re.compile(
    r"[,;:] | -+ | [–—(]|[，；：、]| (?=(?:and|but|because|although|so|which|while|whereas) )"
)
_PHRASE_STARTS = english.PREPOSITIONS - {"of", "to", "than"} | english.RELATIVES
_PHRASE_BREAK = re.compile(
    rf"(?<! such)(?<! soon)(?<! well) (?=(?:{'|'.join(sorted(_PHRASE_STARTS))}) )"
)
_LATIN_END = re.compile(r"[A-Za-z0-9.,]+$")
_MIN_WORDS = 3


def phrases_of(sentence: str, max_chars: int) -> Iterator[str]:
    """The sentence, and its stretches that start at a clause and end at a clause or phrase."""
    sentence = sentence[: 4 * max_chars]
    clauses = _breaks(_CLAUSE_BREAK, sentence)
    stops = sorted(
        {b.start() for b in clauses + _breaks(_PHRASE_BREAK, sentence)} | {len(sentence)}
    )
    for start in [0, *(clause.end() for clause in clauses)]:
        if lead_in := _LEAD_IN.match(sentence, start):
            start = lead_in.end()
        for stop in stops:
            phrase = sentence[start:stop].rstrip(".!。")
            is_whole = stop == len(sentence) and stop - start > len(sentence) / 2
            if 0 < len(phrase) <= max_chars and (is_whole or _size(phrase) >= _MIN_WORDS):
                yield phrase


def cuts_of(sentence: str, max_chars: int) -> Iterator[str]:
    """The longest stretch from each word on. It splits a word only if that alone is too long."""
    sentence = sentence[: 4 * max_chars]
    spaces = [b.start() for b in _breaks(re.compile(" "), sentence)]
    for start in [0, *(space + 1 for space in spaces)]:
        stops = [stop for stop in [*spaces, len(sentence)] if start < stop <= start + max_chars]
        if stops and not UNSPACED.match(sentence, stops[-1] + 1):
            yield sentence[start : stops[-1]]
        elif UNSPACED.search(sentence):
            cut, following = sentence[start : start + max_chars], sentence[start + max_chars :]
            # A number or a Latin word stays whole.
            yield _LATIN_END.sub("", cut) or cut if _LATIN_END.match(following[:1]) else cut


def _breaks(pattern: re.Pattern[str], sentence: str) -> list[re.Match[str]]:
    literals = literal_spans(sentence)
    return [
        match
        for match in pattern.finditer(sentence)
        if not any(start <= match.start() < stop for start, stop in literals)
    ]


def _size(phrase: str) -> int:
    return phrase.count(" ") + 1 + len(UNSPACED.findall(phrase)) // 2
