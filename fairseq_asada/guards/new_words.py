"""A title may add ordinary words to its document's, but no name, event or claim."""

from fairseq_asada.guards.document import Document, Sentence
from fairseq_asada.text.english import FUNCTION_WORDS, NEGATIONS
from fairseq_asada.text.words import root, roots_of

# They name a kind of text or link its words, and assert nothing.
ORDINARY = roots_of(
    """question request help info information update issue problem report note reminder comment
    feedback discussion conversation talk chat ask advice suggestion proposal idea plan review
    summary overview detail status news list guide example option setting feature support way method
    approach technique model framework analysis study learning understanding difference meaning mean
    use get make do have take set see say find need want go work add give show check create change
    choose look keep put run try know call possible based related regarding re up out down one other
    another multiple different specific certain same good best correct right proper simple new daily
    casual vs etc only instead what's there's it's let's"""
)
# They say that something went wrong, so the document must say so too.
TROUBLE = roots_of(
    """error exception bug fail failure crash break wrong incorrect invalid unexpected missing lose
    unable trouble problem issue stuck hang freeze fix solve resolve timeout refuse deny reject
    impossible fault defect down stop"""
)
_OF_TROUBLE = roots_of(
    "error bug fail unable trouble fix solve resolve wrong incorrect troubleshoot"
)
_FEW_WORDS = 8  # a document of up to so many keeps to its own


def adds_nothing(words: list[str], document: Document) -> bool:
    new = [
        word for word in words if word not in FUNCTION_WORDS and root(word) not in document.roots
    ]
    if not new or len(document.words) <= _FEW_WORDS:
        return not new
    if len(new) == sum(word not in FUNCTION_WORDS for word in words):
        return False  # it is about nothing in the document
    return all(_is_harmless(word, document) for word in new)


def is_trouble(words: list[str]) -> bool:
    return not TROUBLE.isdisjoint(map(root, words)) or not NEGATIONS.isdisjoint(words)


def tells_of_trouble(sentences: list[Sentence]) -> bool:
    return any(
        is_trouble(sentence.words) or "Error" in sentence.text or "Exception" in sentence.text
        for sentence in sentences
    )


def _is_harmless(word: str, document: Document) -> bool:
    stem = root(word)
    if stem in ORDINARY or stem in document.roots_within_words:
        return True
    return stem in _OF_TROUBLE and tells_of_trouble(document.sentences)
