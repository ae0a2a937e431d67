"""From a model's lower-case words to a title as a person would write it."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from fairseq_asada.text.english import DANGLING, FUNCTION_WORDS
from fairseq_asada.text.sentences import QUESTION_MARKS, SENTENCE_ENDS
from fairseq_asada.text.tokenizer import fold, is_word

BEFORE_CAPITAL = SENTENCE_ENDS | {'"', "“", ":"}  # a capital after these says nothing of the word
_CLOSER = {"(": ")", "[": "]", "{": "}", "“": "”", '"': '"', "'": "'", "`": "`", "<": ">"}
_MAY_START = frozenset(_CLOSER) | frozenset("$£€")
_MAY_END = frozenset(_CLOSER.values()) | QUESTION_MARKS | {"%", "'s", "’s"}


def spell(
    title: Sequence[str], document: Sequence[str], usual: Callable[[str], str | None]
) -> list[str]:
    """Respell folded words as the document has them, or else as the corpus usually does."""
    text = " ".join(document)
    folded, known = _folded(text)
    shouting = len(document) > 3 and text.isupper()
    spelled = []
    for word in title:
        found = None
        if word in known and (word not in FUNCTION_WORDS or word == "us"):
            found = _spelling_in(document, folded, word, usual(word))
        if found is None or (shouting and found.isalpha()):
            found = usual(word) or word
        spelled.append(found)
    first = next((i for i, token in enumerate(spelled) if is_word(token)), None)
    if first is not None and _is_plain_lower_case(spelled[first]):
        spelled[first] = spelled[first].capitalize()
    return spelled


@lru_cache(maxsize=1)  # a document's titles are spelled one after another
def _folded(text: str) -> tuple[list[str], frozenset[str]]:
    folded = fold(text).split(" ")
    return folded, frozenset(folded)


def _spelling_in(document: Sequence[str], folded: list[str], word: str, usual: str | None) -> str:
    position = first = folded.index(word)
    while position == 0 or document[position - 1] in BEFORE_CAPITAL:
        if word not in folded[position + 1 :]:
            return usual if usual and document[first].istitle() else document[first]
        position = folded.index(word, position + 1)
    return document[position]


def _is_plain_lower_case(word: str) -> bool:
    """False for iPhone, foo_bar() and paths, which a capital would change."""
    return word.islower() and word[0].isalpha() and all(c.isalpha() or c in "'’-" for c in word)


def tidy(title: Sequence[str]) -> list[str]:
    """Drop unpaired brackets and quotes, and whatever a title cannot start or end with."""
    tokens = list(title)
    while True:
        trimmed = _paired(tokens)
        if trimmed and not (is_word(trimmed[0]) or trimmed[0] in _MAY_START):
            del trimmed[0]
        if len(trimmed) > 1 and _dangles(trimmed):
            del trimmed[-1]
        if trimmed == tokens:
            return tokens
        tokens = trimmed


def _dangles(tokens: list[str]) -> bool:
    last = tokens[-1]
    return last in DANGLING or not (is_word(last) or last in _MAY_END)


def _paired(tokens: list[str]) -> list[str]:
    opened: list[int] = []
    stray: set[int] = set()
    for position, token in enumerate(tokens):
        if opened and _CLOSER[tokens[opened[-1]]] == token:
            if opened.pop() == position - 1:
                stray |= {position - 1, position}
        elif token in _CLOSER:
            opened.append(position)
        elif token in _CLOSER.values():
            stray.add(position)
    stray.update(opened)
    return [token for position, token in enumerate(tokens) if position not in stray]
