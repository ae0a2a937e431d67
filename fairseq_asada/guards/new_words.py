"""A title may add ordinary words to its document's, but no name, event or claim."""

import re

from fairseq_asada.guards.document import Document, Sentence
from fairseq_asada.guards.scopes import Mood, scopes_of
from fairseq_asada.text.english import FUNCTION_WORDS
from fairseq_asada.text.words import root, roots_of

# They name a kind of text or link its words, and assert nothing.
ORDINARY = roots_of(
    """question request help info information update issue problem report note reminder comment
    feedback discussion conversation talk chat ask advice suggestion proposal idea plan review
    summary overview detail status news list guide example option setting feature support way method
    approach technique model framework analysis study learning understanding difference meaning mean
    use get make do have take set see say find need want go work add give show check create change
    choose look keep put run try know call possible based related regarding re up out other
    another multiple different specific certain same good best correct right proper simple daily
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
# A title is short, and so prefers the shortest way to say a thing.
_SYNONYMS = [
    roots_of(words)
    for words in """buy purchase acquire acquisition, deal agreement pact contract, seek want ask,
    cut reduce reduction lower trim, raise boost increase hike, rise increase grow gain climb,
    fall drop decline decrease, profit earnings income, output production, launch introduce unveil,
    start begin, end finish complete, say announce, name appoint elect, delay postpone, big large,
    remove delete, fast quick, affirm reaffirm""".split(",")
]
_CAPITALS = re.compile(r"\b[A-Z]{2,}\b(?!['’])")
_ERROR_NAME = re.compile(r"[a-z](?:Error|Exception)")
_TELLING_INITIALS = 3  # two are often there by chance, as in "On Sunday"
_FEW_WORDS = 8  # a document of up to so many keeps to its own


def adds_nothing(title: str, words: list[str], document: Document) -> bool:
    capitals = set() if title.isupper() else set(_CAPITALS.findall(title))
    shortened = {name.lower() for name in capitals if name.lower() not in document.words}
    # Such a name may also be a small word, as "US" and "WHO" are.
    if not all(_abbreviates(name.upper(), document) for name in shortened):
        return False
    content = [word for word in words if word not in FUNCTION_WORDS]
    new = [word for word in content if root(word) not in document.roots and word not in shortened]
    if not new or len(document.words) <= _FEW_WORDS:
        return not new
    return len(new) < len(content) and all(_is_harmless(word, document) for word in new)


def _abbreviates(name: str, document: Document) -> bool:
    """As "UAE" does "United Arab Emirates", and "CD" does "CDs"."""
    spelled_out = r" (?:(?:of|and) )?".join(rf"{letter}[a-z]+" for letter in name)
    forms = f"{name}s|{spelled_out}" if len(name) >= _TELLING_INITIALS else f"{name}s"
    return bool(re.search(rf"\b(?:{forms})\b", document.text))


def tells_of_trouble(sentences: list[Sentence]) -> bool:
    return any(map(_tells_of_trouble, sentences))


def _tells_of_trouble(sentence: Sentence) -> bool:
    """ "It does not start" and "it fails" do, but not "there are no errors"."""
    denials = [s.roots for s in scopes_of(sentence.text) if s.mood in (Mood.DENIED, Mood.THWARTED)]
    if any(TROUBLE.isdisjoint(denied) for denied in denials) or _ERROR_NAME.search(sentence.text):
        return True
    return not TROUBLE.isdisjoint(sentence.roots.difference(*denials))


def _is_harmless(word: str, document: Document) -> bool:
    stem = root(word)
    if stem in ORDINARY or stem in document.roots_within_words:
        return True
    if any(stem in group and not group.isdisjoint(document.roots) for group in _SYNONYMS):
        return _stands_for_an_asserted_word(stem, document)
    says_it_is_over = word.endswith("ed") and word != "failed"
    return stem in _OF_TROUBLE and not says_it_is_over and tells_of_trouble(document.sentences)


def _stands_for_an_asserted_word(stem: str, document: Document) -> bool:
    """The guard of polarity follows words, so a synonym must not stand for one that it binds."""
    synonyms = frozenset[str]().union(*(group for group in _SYNONYMS if stem in group))
    scopes = (scope for sentence in document.sentences for scope in scopes_of(sentence.text))
    return all(synonyms.isdisjoint(scope.roots) for scope in scopes)
