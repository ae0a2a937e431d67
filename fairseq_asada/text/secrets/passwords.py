"""Secrets that are known by the words before them, as in "my password is ..."."""

import re
from collections.abc import Iterator

from fairseq_asada.text.english import FUNCTION_WORDS

_IN_OTHER_LANGUAGES = [
    *"kennwort contraseña senha wachtwoord hasło lösenord пароль".split(),
    *"密码 密碼 パスワード 비밀번호".split(),
    "mot de passe",
]
_KEYWORD_STARTS = [
    *"pass pw pin cv otp code secret token key bearer basic cred log sign".split(),
    *_IN_OTHER_LANGUAGES,
]
_WHOLE_KEYWORD = re.compile(
    rf"(?P<password>pass(?:wor[dt]|wd|phrase|code)s?|pwd|{'|'.join(_IN_OTHER_LANGUAGES)}"
    r"|(?<![a-z])(?:pw|pass(?= ?[:=])))(?![a-z])"
    r"|(?P<code>(?<![a-z])(?:pin|cvv|cvc|otp)(?: code| number)?(?![a-z])|code(?<=[a-z] code)\b)"
    r"|(?:secret|token|key|bearer|(?<=: )basic|credentials|creds|(?<![a-z])pass)(?![a-z])"
    r"|(?P<login>(?:log|sign)(?:ged|ging|ed|ing)?[ -]?in\b)"
)
_KIND_OF_CODE = re.compile(r"(?:security|verification|access|recovery|door|2fa|mfa|one-time) $")
_TYPED_KEY = re.compile(r"\b(?:wi-?fi|wlan|wireless|network|wpa\d?|pre-?shared) $")
_IN_COMMAND = re.compile(
    r" (?:-u|--user) [^\s:]{1,60}:(\S+)|(?:mysql\w*|sshpass) [^\n]{0,80}?-p ?(\S+)"
)
_ASSIGNS = re.compile(r"""["'*]{0,2} ?(?:=>|:(?!:)|[=：|\n])[*\s]{0,9}(?=\S)|[是为は은는] ?""")
_NEXT_WORD = re.compile(
    r"""[ \t\n:=,(]{0,9}(?:["'`“‘](?P<quoted>[^"'`”’\n]{1,80})["'`”’]"""
    r"""|(?P<bare>[^\s\u3000-\u9fff\uff00-\uffef]{1,200}))"""
)
_NEXT_FIELD = re.compile(r"[&;,](?=\w+=)|</")
_LINKS = frozenset("is was to be now still ist lautet est es é è - – —".split())
_NAMED_FIRST = re.compile(r"""(?<!\S)["']?([^\s"']+)["']? (?:is|as) (?:my|the|our) (?:\w+ )?$""")
_OWNED = re.compile(r"\b(?:my|our|his|her|new|temp\w*|wi-?fi|admin|root) $")
_STATES = FUNCTION_WORDS | frozenset(
    """wrong incorrect correct right invalid valid empty blank null none nil true false yes weak
    strong secure insecure unsafe safe short long simple complex random unique different same fine
    okay good bad old new gone lost stolen broken forgotten hidden unknown shown sent set reset
    secret private public plain plaintext string text password optional mandatory necessary
    error failure help again case-sensitive expiry change policy field manager recovery""".split()
)
_DESCRIBES = re.compile(r"[a-z]+(?:ed|ing|ly|[ai]ble|less|tion|ive|ous)")
_NOT_SECRET = re.compile(
    r"""(?i:(?:sha|md|aes|rsa|des|argon|pbkdf|bcrypt|base|utf|oauth|win|windows|ipv|wpa|pkcs|tls|ssl
        |ntlmv|ed|x|v|ios|rfc|iso|ora|cve|hmac-sha|secp|curve)[-\#]?\d[\w.-]{0,20})
    | \d+(?:-?[a-z]{1,12}|(?:\.\d+)+\S*) | [A-Z]{2,10}-\d+ | \w+(?:\+\+|\#)\d*
    | [\w.+-]+@[\w-]+\.[\w.]+ | [\w./\\:~-]+\.[a-z]{1,5} | (?:\w+://|[~.]?/|[A-Z]:\\)\S*
    | [A-Za-z_][\w.:]*(?:\(\S*\)?|\[\S*\]) | \$\{?[A-Z_]+\}? | \$\S*\$ | \S*[_^]\{\S*
    | \d{4}-\d\d-\d\d\S* | [<{\[]\S*[>}\]] | \W+""",
    re.VERBOSE,
)
_STRONG = re.compile(r"(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?=.*(?:[!@#$%^&*]|\d\d))[\w!@#$%^&*]{8,}")
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.I)
_WORDS_SEARCHED = {"password": 7, "code": 3, "key": 5, "login": 6}


def introduced_secrets(text: str) -> set[str]:
    lower = text.replace("İ", "I").lower()  # the one letter whose lower case is longer
    secrets = set()
    for keyword in _keywords(lower):
        secrets.add(_value_after(keyword, text) or _value_before(keyword, text))
    if " -u" in text or " --user" in text or " -p" in text:
        secrets.update(
            (first or second).strip("\"'") for first, second in _IN_COMMAND.findall(text)
        )
    return secrets - {""}


def _keywords(lower: str) -> Iterator[re.Match[str]]:
    """Finding each word by itself is many times as fast as one pattern for all."""
    for word in _KEYWORD_STARTS:
        start = lower.find(word)
        while start >= 0:
            keyword = _WHOLE_KEYWORD.match(lower, start)
            if keyword and (word != "code" or _KIND_OF_CODE.search(_before(keyword))):
                yield keyword
            start = lower.find(word, start + 1)


def _before(keyword: re.Match[str]) -> str:
    return keyword.string[max(0, keyword.start() - 14) : keyword.start()]


def _value_after(keyword: re.Match[str], text: str) -> str:
    kind = keyword.lastgroup or ("password" if _TYPED_KEY.search(_before(keyword)) else "key")
    assigns = _ASSIGNS.match(text, keyword.end())
    position, previous = (assigns or keyword).end(), ""
    if not assigns and text[position : position + 1] not in " ,":
        return ""
    for distance in range(_WORDS_SEARCHED[kind]):
        if not (word := _NEXT_WORD.match(text, position)):
            break
        written = word["quoted"] or word["bare"]
        value = word["quoted"] or _NEXT_FIELD.split(written)[0].rstrip(".,?;)")
        ends = value != written or text[word.end() : word.end() + 1] in "\n"
        assigned = distance == 0 and assigns is not None and "\n" not in assigns[0]
        linked = previous in _LINKS or previous.endswith(":")
        if kind == "password" and _may_be_plain_password(value):
            is_whole = bool(word["quoted"]) or ends
            if assigned and (is_whole or "=" in text[keyword.end() : position]):
                return value
            if word["quoted"] and distance < 4 and (linked or (distance == 0 and " " not in value)):
                return value
            if (distance, previous) == (1, "is") and ends and _OWNED.search(_before(keyword)):
                return value
        if _is_secret(value, kind, is_given=distance == 0 or linked):
            return value
        if written[-1] in ".?;" or (ends and "\n" in text[word.end() : word.end() + 2][1:]):
            break
        position, previous = word.end(), value.lower()
    return ""


def _value_before(keyword: re.Match[str], text: str) -> str:
    before = text[max(0, keyword.start() - 80) : keyword.start()]
    named = _NAMED_FIRST.search(before) if keyword.lastgroup == "password" else None
    return named[1] if named and _is_secret(named[1], "password", is_given=True) else ""


def _may_be_plain_password(value: str) -> bool:
    """A word that a password could be, rather than one that says what is the matter with it."""
    lower = value.lower().rstrip("!")
    is_state = lower.partition(" ")[0] in _STATES or _DESCRIBES.fullmatch(lower)
    return len(value) >= 4 and value.isascii() and not is_state and not _NOT_SECRET.fullmatch(value)


def _is_secret(value: str, kind: str, is_given: bool) -> bool:
    if value.isalpha() or len(value) < 3 or " " in value:
        return False
    if kind == "login":
        return bool(_STRONG.fullmatch(value)) and not _NOT_SECRET.fullmatch(value)
    if value.isdigit():
        return is_given and (kind == "code" or len(value) >= (4 if kind == "password" else 12))
    if _UUID.fullmatch(value):
        return True
    if len(value) < (10 if kind == "key" else 6) or _NOT_SECRET.fullmatch(value):
        return False
    letters = len(re.findall("[A-Za-z]", value))
    numbers = len(re.findall(r"\d+", value))
    has_sign = bool(re.search(r"[!@#$%^&*+].|[#$%^&*]$|\d!", value))
    is_name = bool(re.search(r"[A-Za-z]{2}[_./:][A-Za-z]{2}", value)) and not has_sign
    if letters < 2 or (is_name and not (is_given and kind == "password" and numbers)):
        return False
    if kind == "password" and (is_given or re.fullmatch(r"[A-Z]?[a-z]+\d{3,}", value)):
        return bool(numbers or has_sign)
    is_formula = bool(re.search(r"[\\(){}\[\]]", value))
    return numbers > 0 and not is_formula and (is_given or numbers + has_sign >= 2)
