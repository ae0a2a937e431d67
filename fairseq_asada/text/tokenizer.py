"""Moses tokenisation that keeps code, paths, URLs and emoji whole."""

import hashlib
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import regex

BREAK = "\n"  # the token between two paragraphs
MAX_TOKEN_CHARACTERS = 300  # Moses' patterns are quadratic in an unbroken run

_PROTECTED = regex.compile(
    r"""(
      (?:\w+://|www\.)[^\s<>"]*[\w/=\#]                        # URL
    | </?\w+>                                                  # tag
    | [\w.+-]+@\w[\w.-]*\w                                     # e-mail address
    | (?<!\w)(?:[A-Za-z]:|[\w.~-]*)(?:[/\\]+[\w.+~-]*[\w+])+/? # path, and/or
    | (?<!\w)[\w.:]*\w\(\)                                     # call()
    | (?<!\w)[A-Za-z]+(?:\+\+\d*|\#(?!\w))                     # C++, C sharp
    | (?<!\w)[\#@]?\w+(?:(?:::|->|[-.:=^*+&])\w+)*?(?:::|->|[:=^*+&_])\w+(?:[-.:=^*+&]+\w+)*
    | (?<!\w)(?:[\#@]|--?|\.(?<!\.\.)|(?=_))\w[\w-]*           # hashtag, --flag, .NET, _private
    | (?<=\w)['’][sS](?!\w)                                    # possessive
    | \w+['’](?![sS](?!\w))\w+                                 # don't, O'Brien
    | (?=\p{Extended_Pictographic}|\p{Regional_Indicator})\X   # emoji, joined ones too
    | \w*\p{M}\w*                                              # Moses cuts at combining marks
    )""",
    regex.VERBOSE,
)
# Split as Moses would, without asking it. None of its abbreviations is a long lower-case word.
_PLAIN_WORD = regex.compile(
    r'([("]?)([A-Za-z]+(?:-[A-Za-z]+)*|\d+)([)"]?(?:[,;?!]|(?<=\b[a-z]{4,}|[)"])\.)?)'
)
_INVISIBLE = regex.compile(r"[\p{Cc}\p{Cs}\u200b\ufeff\u00ad]")
_DETACHED_POSSESSIVE = regex.compile(r" (?=['’][sS](?!\w))")
_WORDLIKE = regex.compile(r"[\p{L}\p{N}\p{Extended_Pictographic}]")


@cache
def _moses() -> tuple[Any, Any]:
    from sacremoses import MosesDetokenizer, MosesTokenizer

    return MosesTokenizer("en"), MosesDetokenizer("en")


@lru_cache(maxsize=1 << 17)
def _split_chunk(chunk: str) -> tuple[str, ...]:
    """Tokenise text that has no space in it. Chunks recur, so few of them reach Moses."""
    if chunk[:-1].isalpha() and chunk[-1] in ",;:?!)":
        return chunk[:-1], chunk[-1]
    if plain := _PLAIN_WORD.fullmatch(chunk):
        return (*plain[1], plain[2], *plain[3])
    tokens: list[str] = []
    for index, piece in enumerate(_PROTECTED.split(_INVISIBLE.sub("", chunk))):
        if index % 2 or piece.isalnum():
            tokens.append(piece)
        elif piece:
            tokens += _moses()[0].tokenize(piece, escape=False)
    return tuple(tokens)


def tokenize(text: str, max_tokens: int, spaces_only: bool = False) -> list[str]:
    tokens: list[str] = []
    for line in text.splitlines():
        room = max_tokens - len(tokens)
        if room <= 0:
            break
        for chunk in unicodedata.normalize("NFC", line).split(maxsplit=room)[:room]:
            if spaces_only or chunk.isalnum():
                tokens.append(chunk[:MAX_TOKEN_CHARACTERS])
            else:
                tokens += _split_chunk(chunk[:MAX_TOKEN_CHARACTERS])
        if tokens and tokens[-1] != BREAK:
            tokens.append(BREAK)
    del tokens[max_tokens:]
    return tokens[:-1] if tokens[-1:] == [BREAK] else tokens


def detokenize(tokens: Sequence[str]) -> str:
    if all(token.isalnum() for token in tokens):
        return " ".join(tokens)
    return _DETACHED_POSSESSIVE.sub("", _moses()[1].detokenize(tokens, unescape=False))


@lru_cache(maxsize=1 << 17)
def is_word(token: str) -> bool:
    """False for punctuation and the possessive ending, which count towards no length."""
    return bool(_WORDLIKE.search(token)) and fold(token) != "'s"


def count_words(tokens: Sequence[str]) -> int:
    return sum(map(is_word, tokens))


def fold(token: str) -> str:
    """The spelling that models see."""
    return token.lower().replace("’", "'")


def fingerprint(text: str) -> int:
    """A 64-bit hash that ignores letter case and spacing."""
    plain = " ".join(unicodedata.normalize("NFC", text).lower().split())
    digest = hashlib.blake2b(plain.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "big")
