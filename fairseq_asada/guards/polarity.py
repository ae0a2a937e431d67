"""A title denies, supposes and doubts what its document does, and nothing else."""

import re

from fairseq_asada.guards.document import Document, Sentence
from fairseq_asada.guards.new_words import TROUBLE, tells_of_trouble
from fairseq_asada.guards.questions import ASKS
from fairseq_asada.guards.scopes import CLAUSE_END, Mood, Scope, scopes_of
from fairseq_asada.text.words import root, roots_of, words_of

_NEGATIVE = (Mood.DENIED, Mood.THWARTED)
_WORKING = roots_of("work function respond")  # to deny these is only to say that there is trouble
_NARROW = 2  # content words of a denial that is about each of them
_WANTING = roots_of("want need wish")
_HOW_TO = re.compile(r"(?:how|can|is (?:it possible|there))\b", re.I)
_CONDITIONAL = re.compile(
    r"\b(?:if|unless|when|in case|provid\w+|long as|assuming|whether|subject to|only)\b|\?"
    r"|\bshould (?:the|an?|i|we|you|it|they|there)\b",
    re.I,
)
_ABLE = re.compile(r"(\w+) can (?:still )?([a-z]+)")
_PROPOSAL = re.compile(r"\b(?:we (?:could|should|might)|let['’]s) (?!not\b)", re.I)
_HEDGE = re.compile(
    r"\b(?:may|might|could|maybe|perhaps|(?:possib|alleg|reported|suppos|rumou?r|suspect|doubt)\w*"
    r"|unlikely|unclear|accus\w+|consider\w*|charged)\b"
)


def keeps_polarity(title: str, roots: set[str], source: Sentence, document: Document) -> bool:
    """``roots`` are those of the title's content words."""
    own = scopes_of(title)
    if not all(_is_denied_too(s, roots, source, document) for s in own if s.mood in _NEGATIVE):
        return False
    # What the title's own source plainly asserts, no other sentence can bind.
    asserted = roots & source.roots
    if scopes_of(source.text):
        asserted = {each for each in asserted if _asserts(source, each)}
    for sentence in document.sentences:
        for scope in () if asserted >= roots & sentence.roots else scopes_of(sentence.text):
            taken = roots.intersection(scope.roots)
            if (
                taken
                and not _is_kept(scope, sentence, title, roots, own)
                and _is_bound(scope, taken, roots, document, source if sentence is source else None)
            ):
                return False
    return True


def source_of(roots: set[str], document: Document) -> Sentence:
    """The sentence that a title has most from; of equals, one that plainly asserts."""
    most = max(len(roots & sentence.roots) for sentence in document.sentences)
    equals = [sentence for sentence in document.sentences if len(roots & sentence.roots) == most]
    if len(equals) == 1:
        return equals[0]
    return min(equals, key=lambda s: (s.text.endswith("?"), _scoped(s, roots)))


def _scoped(sentence: Sentence, roots: set[str]) -> int:
    return sum(len(roots.intersection(scope.roots)) for scope in scopes_of(sentence.text))


def _is_bound(
    scope: Scope, taken: set[str], roots: set[str], document: Document, source: Sentence | None
) -> bool:
    """Whether the title takes the very thing that the scope does not assert."""
    head = scope.roots[0]
    if scope.mood is Mood.SUPPOSED:  # "crashes if I save" is fairly put as "crashes on save"
        return bool(source) and len(taken) > 1 and roots & document.roots == taken
    unasserted = {each for each in taken if not any(_asserts(s, each) for s in document.sentences)}
    if source:
        takes_head = head in taken and not _asserts(source, head)
        enough = {Mood.DENIED: 1, Mood.DOUBTED: 3, Mood.CONTINGENT: 3}.get(scope.mood)
        return takes_head or (enough is not None and len(unasserted) >= enough)
    if scope.mood is Mood.DENIED and (len(taken) > 1 or len(scope.roots) <= _NARROW):
        return bool(unasserted) if head in taken else unasserted == taken
    return head in taken and unasserted == taken


def _asserts(sentence: Sentence, word_root: str) -> bool:
    """Whether the sentence has the word outside all scopes."""
    if word_root not in sentence.roots:
        return False
    scoped = sum(scope.roots.count(word_root) for scope in scopes_of(sentence.text))
    return not scoped or list(map(root, sentence.words)).count(word_root) > scoped


def _is_kept(
    scope: Scope, sentence: Sentence, title: str, roots: set[str], own: tuple[Scope, ...]
) -> bool:
    if scope.mood not in _NEGATIVE:
        asks = ASKS.match(title)
        if _CONDITIONAL.search(title) or (asks and _is_own_question(asks[0], title, sentence)):
            return True
        if scope.mood is not Mood.CONTINGENT and "should" in words_of(title):
            return True
        # "May close" is fair for "will close if", but not for "may close if".
        hedges = set(_HEDGE.findall(title.lower()))
        return bool(hedges if scope.mood is Mood.DOUBTED else hedges - set(sentence.words))
    denied = {word for each in own if each.mood in _NEGATIVE for word in each.roots}
    if not denied.isdisjoint(scope.roots):
        return True
    if scope.mood is Mood.THWARTED or scope.roots[0] in _WORKING:
        complains = bool(denied) or not TROUBLE.isdisjoint(roots)
        return complains or (scope.mood is Mood.THWARTED and _names_the_attempt(title, scope))
    # "Upload fails" for "the upload does not finish"
    complains = bool(denied & _WORKING or TROUBLE & roots)
    return complains and scope.roots[0] not in roots and TROUBLE.isdisjoint(scope.roots)


def _names_the_attempt(title: str, scope: Scope) -> bool:
    """ "How to log in" and "Logging in" do not say that it can be done."""
    first = words_of(title)[0]
    return bool(_HOW_TO.match(title)) or (first.endswith("ing") and root(first) == scope.roots[0])


def _is_own_question(question_word: str, title: str, sentence: Sentence) -> bool:
    """A "why" that the sentence lacks takes for granted what the sentence leaves open."""
    return question_word.lower() in sentence.words or title.lower().startswith(
        ("how to", "question")
    )


def _is_denied_too(scope: Scope, roots: set[str], source: Sentence, document: Document) -> bool:
    """Whether the document bears out a negation in the title."""
    head = scope.roots[0]
    for who, deed in _ABLE.findall(source.text.lower()):
        if root(who) in roots and root(deed) == head and source.words.count(deed) == 1:
            return False  # as in "clerks can void bills, but guests cannot"
    for sentence in document.sentences:
        if head in sentence.roots:
            denials = (s.roots for s in scopes_of(sentence.text) if s.mood in _NEGATIVE)
            for denied in denials:
                if denied[0] in _WANTING and head in denied[1:]:
                    return False  # "I do not want it to delete" is not "does not delete"
                if head in denied or denied[0] in scope.roots:
                    return not _moves_denial(head, roots, document)
    if head in _WORKING:
        return tells_of_trouble(document.sentences)
    if any(s.mood is Mood.SUPPOSED and head in s.roots for s in scopes_of(source.text)):
        return False
    if _PROPOSAL.search(source.text):  # nothing has been tried yet
        return False
    # "I tried to log in. It gives an error" bears out "cannot log in".
    place = document.sentences.index(source)
    return scope.mood is Mood.THWARTED and tells_of_trouble(document.sentences[place : place + 2])


def _moves_denial(head: str, roots: set[str], document: Document) -> bool:
    """As "not safe for cars" does, where cars are the thing for which it is safe."""
    overlaps = {True: 0, False: 0}  # the most that a clause has of the title, by whether it denies
    for sentence in document.sentences:
        for clause in CLAUSE_END.split(sentence.text.lower()) if head in sentence.roots else ():
            if head in (own := roots_of(clause)):
                denies = any(scope.mood in _NEGATIVE for scope in scopes_of(clause))
                overlaps[denies] = max(overlaps[denies], len(roots & own))
    return overlaps[False] > overlaps[True] > 0
