"""All the guards, in the order in which a candidate meets them."""

from fairseq_asada.guards.document import Document
from fairseq_asada.guards.literals import with_literals_restored
from fairseq_asada.guards.misplaced import moves_a_number, splits_a_number, swaps_an_opposite
from fairseq_asada.guards.new_words import adds_nothing
from fairseq_asada.guards.polarity import keeps_polarity, source_of
from fairseq_asada.guards.questions import is_unasked_question, revives_a_fault, states_a_wish
from fairseq_asada.guards.quotations import as_quotation
from fairseq_asada.guards.shape import opens_badly, stutters, tidied
from fairseq_asada.guards.spacing import respaced
from fairseq_asada.text.words import content_roots, words_of


def guarded(candidate: str, document: Document, max_chars: int) -> str | None:
    """The candidate, mended where that is safe, or None if it says what the document does not.

    Cleaning has taken secrets out of the document, so no title that passes can show one.
    """
    literal = with_literals_restored(respaced(candidate, document), document)
    tidy = tidied(literal or "", document)
    words = words_of(tidy)
    if not content_roots(words) or opens_badly(words, document) or stutters(words, document):
        return None
    title = (_in_english if document.is_english else as_quotation)(tidy, words, document)
    return title if title and len(title) <= max_chars else None


def _in_english(title: str, words: list[str], document: Document) -> str | None:
    roots = content_roots(words)
    source = source_of(roots, document)
    if (
        not adds_nothing(title, words, document)
        or swaps_an_opposite(words, document)
        or splits_a_number(words, document)
        or moves_a_number(words, document)
        or revives_a_fault(title, source)
        or not keeps_polarity(title, roots, source, document)
    ):
        return None
    if states_a_wish(title, roots, source):
        return f"Request: {title}"
    return title + "?" * is_unasked_question(title, roots, source)
