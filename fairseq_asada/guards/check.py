"""All the guards, in the order in which a candidate meets them."""

from fairseq_asada.guards import languages
from fairseq_asada.guards.document import Document
from fairseq_asada.guards.literals import with_literals_restored
from fairseq_asada.guards.new_words import adds_nothing
from fairseq_asada.guards.polarity import is_unasked_question, keeps_polarity, source_of
from fairseq_asada.guards.shape import opens_badly, stutters, tidied
from fairseq_asada.text.words import content_roots, words_of


def guarded(candidate: str, document: Document, max_chars: int) -> str | None:
    """The candidate, mended where that is safe, or None if it says what the document does not.

    Cleaning has taken secrets out of the document, so no title that passes can show one.
    """
    title: str | None = with_literals_restored(candidate, document)
    title = tidied(title or "", document)
    words = words_of(title)
    roots = content_roots(words)
    if not roots or opens_badly(words) or stutters(words, document):
        return None
    if not document.is_english:
        title = _as_quotation(title, words, document)
    elif not (adds_nothing(words, document) and keeps_polarity(title, roots, document)):
        return None
    elif is_unasked_question(title, roots, document):
        title += "?"
    return title if title and len(title) <= max_chars else None


def _as_quotation(title: str, words: list[str], document: Document) -> str | None:
    """In a language that the guards cannot parse, a title keeps one sentence's words in order."""
    if languages.UNSPACED.search(title):
        source = next((s for s in document.sentences if title[1:] in s.text), None)
    else:
        source = source_of(content_roots(words), document)
        remaining = iter(source.words)
        source = source if all(word in remaining for word in words) else None
    if source is None:
        return None
    for clause in languages.CLAUSE.findall(source.text):
        shared = any(word in clause.lower() for word in words if len(word) > 3)
        negations = languages.NEGATION.findall(clause)
        if shared and not all(negation.lower() in title.lower() for negation in negations):
            return None
    mark = source.text[-1]
    return title + mark if mark in "?？؟" and not title.endswith(mark) else title
