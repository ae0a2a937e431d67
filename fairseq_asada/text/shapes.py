"""What a token looks like: known for every word, in the vocabulary or not."""

from fairseq_asada.text.english import FUNCTION_WORDS
from fairseq_asada.text.sentences import QUESTION_MARKS, SENTENCE_ENDS
from fairseq_asada.text.tokenizer import BREAK, fold, is_word

LONG_TOKEN = 40


class Shape:
    """Words come after PUNCTUATION. Plain numbers: an Enum's look-ups slow `prepare` down."""

    PADDING = 0
    PARAGRAPH = 1
    STOP = 2
    QUESTION = 3
    PUNCTUATION = 4
    FUNCTION = 5
    LOWER = 6
    CAPITALISED = 7
    UPPER = 8
    MIXED_CASE = 9
    LETTER = 10
    NUMBER = 11
    HYPHENATED = 12
    CODE = 13
    LONG = 14


def shape_of(token: str) -> int:
    if token in SENTENCE_ENDS:
        if token == BREAK:
            return Shape.PARAGRAPH
        return Shape.QUESTION if token in QUESTION_MARKS else Shape.STOP
    if not is_word(token):
        return Shape.PUNCTUATION
    if fold(token) in FUNCTION_WORDS:
        return Shape.FUNCTION
    if len(token) > LONG_TOKEN:
        return Shape.LONG
    if token.isalpha():
        if len(token) == 1:
            return Shape.LETTER
        if token.istitle():
            return Shape.CAPITALISED
        if token.isupper():
            return Shape.UPPER
        return Shape.LOWER if token == token.lower() else Shape.MIXED_CASE
    if not any(map(str.isalpha, token)):
        return Shape.NUMBER
    return Shape.HYPHENATED if token.replace("-", "").isalnum() else Shape.CODE
