"""In a language that the guards cannot parse, a title keeps one sentence's words in order."""

from fairseq_asada.guards import languages
from fairseq_asada.guards.document import Document, Sentence
from fairseq_asada.guards.polarity import source_of
from fairseq_asada.text.words import content_roots, words_of


def as_quotation(title: str, words: list[str], document: Document) -> str | None:
    source = _source(title, words, document)
    if source is None or (words[-1] in languages.COMMON and words[-1] != source.words[-1]):
        return None
    needed = languages.CONDITION.findall(source.text)
    for clause in languages.CLAUSE.findall(source.text):
        if _draws_on(words, clause):
            needed += languages.NEGATION.findall(clause)
    if not all(word.lower() in title.lower() for word in needed):
        return None
    mark = source.text[-1]
    return title + mark if mark in "?？؟" and not title.endswith(mark) else title


def _source(title: str, words: list[str], document: Document) -> Sentence | None:
    if languages.UNSPACED.search(title):
        return next((s for s in document.sentences if title.lower() in s.text.lower()), None)
    source = source_of(content_roots(words), document)
    remaining = iter(source.words)
    return source if all(word in remaining for word in words) else None


def _draws_on(words: list[str], clause: str) -> bool:
    """Without spaces, a word of the title may be a part of one of the clause's."""
    own = words_of(clause)
    return any(
        word in clause if languages.UNSPACED.search(word) else word in own
        for word in words
        if word not in languages.COMMON
    )
