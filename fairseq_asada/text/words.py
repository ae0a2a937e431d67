"""Words of text that has not been tokenised, and the root that a word's forms share."""

import re
from functools import lru_cache

from fairseq_asada.text.english import FUNCTION_WORDS

# Python's \w leaves out combining marks, such as the vowels of Indian scripts.
_WORD = re.compile(r"[\w\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0966-\u0dff]+(?:'\w+)?")
_POSSESSIVE = re.compile(r"'s\b")
_IRREGULAR = {
    form: forms[0]
    for forms in map(
        str.split,
        """begin began begun, break broke broken, bring brought, build built, buy bought, child
        children, choose chose chosen, come came, die dies died dying, draw drew drawn, drive drove
        driven, fall fell fallen, find found, freeze froze frozen, get got gotten, give gave given,
        go goes went gone going, grow grew grown, hang hung, hide hid hidden, hold held, keep kept,
        know knew known, leave left, lose lost loss losses, make made, man men, meet met, news,
        pay paid,
        rise rose risen, run ran, say said, see sees saw seen, sell sold sale sales, send sent, show
        shown, spend spent, steal stole stolen, stick stuck, take took taken, tell told, throw threw
        thrown, try tries tried trying, use uses used using usage, win won, woman women, write
        wrote written, withdraw withdrew withdrawn, seek sought, catch caught, fight fought, speak
        spoke spoken, strike struck, think thought, teach taught, lend lent,
        sink sank sunk""".split(","),
    )
    for form in forms
}
_INFLECTION = re.compile(r"(?<=\w{3})(?:ings?|ie[sd]|ed|es|(?<![su])s)$")
_DERIVATION = re.compile(
    r"(?<=\w{4})(?:i[sz]ation|ication|ation|ion|ment|ance|ence|ure|al|ity|ly|ic|iv|i[sz]|at|[ae]nt)e?$"
)
_ENDING = re.compile(r"(?<=\w{3})[eiy]$|(?<=\w\w(\w))\1$")


def words_of(text: str) -> list[str]:
    """In lower case, without possessive endings."""
    text = text.lower().replace("’", "'").replace("_", " ")
    return _WORD.findall(_POSSESSIVE.sub("", text) if "'s" in text else text)


@lru_cache(maxsize=1 << 17)
def root(word: str) -> str:
    """The same for "install", "installed" and "installation", but not for "instance"."""
    if word in FUNCTION_WORDS or not word.isalpha():
        return word
    word = _IRREGULAR.get(word) or _INFLECTION.sub("", word)
    return _ENDING.sub("", _DERIVATION.sub("", word))


def content_roots(words: list[str]) -> set[str]:
    return {root(word) for word in words if word not in FUNCTION_WORDS}


def roots_of(text: str) -> frozenset[str]:
    return frozenset(map(root, words_of(text)))
