"""Takes keys, tokens, passwords and card numbers out of text.

The formats of known services come from detect-secrets. The rules here add what it leaves to its
scan of source code: random-looking strings, and secrets that a sentence introduces.
"""

import importlib
import re
from functools import cache
from itertools import pairwise

_SERVICES = {
    "aws": "AWSKeyDetector",
    "azure_storage_key": "AzureStorageKeyDetector",
    "discord": "DiscordBotTokenDetector",
    "github_token": "GitHubTokenDetector",
    "gitlab_token": "GitLabTokenDetector",
    "jwt": "JwtTokenDetector",
    "mailchimp": "MailchimpDetector",
    "openai": "OpenAIDetector",
    "pypi_token": "PypiTokenDetector",
    "sendgrid": "SendGridDetector",
    "slack": "SlackDetector",
    "square_oauth": "SquareOAuthDetector",
    "stripe": "StripeDetector",
    "telegram_token": "TelegramBotTokenDetector",
    "twilio": "TwilioKeyDetector",
}
_MAX_SCANNED = 400  # characters of one unbroken run; the library's patterns are not all linear
_LONG_RUN = re.compile(r"(?<![\w+/=.:~-])[A-Za-z0-9_+/=.:~-]{16,}", re.ASCII)
_PIECE = re.compile(r"[A-Za-z0-9]{16,}")
_KEY_PREFIX = re.compile(r"(?i)(?:[spr]k|key|api|tok|token|pat|hf|npm|xox\w|whsec|shpat)[-_]|AIza")
_UUID = re.compile(r"[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}", re.I)
_PRIVATE_KEY = re.compile(r"-*BEGIN [A-Z ]{0,20}PRIVATE KEY[^-]{0,10}-*[^-]*(?:-+END [A-Z ]+-*)?")
_URL_CREDENTIALS = re.compile(r"(?<=://)[^\s/:@]{0,100}:[^\s/]{1,200}@|(?<=\s-u )\S{1,60}:\S+")
_CARD = re.compile(r"(?<![\d.,-])\d{4}(?:[ .-]?\d){9,15}(?!\d)")
_ACCOUNT = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}(?: ?\d{1,3})?\b|\b\d{3}-\d\d-\d{4}\b")

_PASSWORD_WORDS = (
    "password passwd passphrase passcode pwd passwort kennwort contraseña senha wachtwoord пароль"
).split() + ["mot de passe", "密码", "パスワード"]
_OTHER_WORDS = "pw pass pin cvv cvc otp secret token key bearer credentials creds login".split()
_KEYWORD = re.compile(
    rf"(?P<password>{'|'.join(_PASSWORD_WORDS)})s?|(?:(?<![a-z])|(?<=api))"
    rf"(?:{'|'.join(_OTHER_WORDS)}|(?:security|verification|access|recovery|door|2fa) code)(?![a-z])"
)
_NEXT_WORD = re.compile(r"""[ \t:=,(]*(?:(["'`“‘])([^"'`”’\n]{1,80})["'`”’]|([^\s&,，。]{1,200}))""")
_ASSIGNS = re.compile(r"""["']?\ ?[:=：]\s*(?=\S)""")
_LINKS = frozenset(["is", "was", "to", "be", "now", "ist", "lautet", "est", "es"])
_WORDS_SEARCHED = 7  # after a word such as "password"


def without_secrets(text: str) -> str:
    cleaned = _PRIVATE_KEY.sub("", text) if "PRIVATE KEY" in text else text
    if "@" in cleaned or " -u " in cleaned:
        cleaned = _URL_CREDENTIALS.sub("", cleaned)
    cleaned = _LONG_RUN.sub(_unless_key, cleaned)
    cleaned = _CARD.sub(lambda match: "" if _is_card(match[0]) else match[0], cleaned)
    cleaned = _ACCOUNT.sub("", cleaned)
    for secret in sorted(_introduced(cleaned), key=len, reverse=True)[:100]:
        cleaned = re.sub(rf"(?<![A-Za-z\d]){re.escape(secret)}(?![A-Za-z\d])", "", cleaned)
    if cleaned == text:
        return text
    return re.sub(r" {2,}", " ", re.sub(r"""(["'`])\1|“”|\(\)(?<!\w\(\))""", "", cleaned))


@cache
def _service_patterns() -> list[re.Pattern[str]]:
    detectors = (
        getattr(importlib.import_module(f"detect_secrets.plugins.{module}"), name)
        for module, name in _SERVICES.items()
    )
    return [pattern for detector in detectors for pattern in detector.denylist]


def _unless_key(match: re.Match[str]) -> str:
    run = match[0].rstrip(".:")
    head = run[:_MAX_SCANNED]
    is_key = (
        any(map(_looks_random, _PIECE.findall(head)))
        or (_KEY_PREFIX.match(head) and _looks_random(re.sub(r"[\W_]", "", head)[2:]))
        or any(pattern.search(head) for pattern in _service_patterns())
        or ("+" in head or "/" in head)
        and len(head) >= 32
        and _changes(head) > 0.45
    )
    return match[0][len(run) :] if is_key else match[0]


def _looks_random(piece: str) -> bool:
    if piece.isalpha():  # a name in camel case changes case once in some five letters
        return _changes(piece) > 0.33
    return not piece.isdigit() and _changes(piece) > 0.2


def _changes(piece: str) -> float:
    """How often the kind of character changes, not counting a capital followed by lower case."""
    kinds = ["9" if c.isdigit() else "A" if c.isupper() else "a" for c in piece]
    changes = sum(a != b and a + b != "Aa" for a, b in pairwise(kinds))
    lone_letters = len(re.findall(r"[A-Z][a-z](?![a-z])", piece))
    return (changes + lone_letters) / max(1, len(piece))


def _is_card(number: str) -> bool:
    """By Luhn's check digit, or by four groups of four, since a mistyped card is nearly whole."""
    digits = [int(digit) for digit in reversed(number) if digit.isdigit()]
    total = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    grouped = re.fullmatch(r"[3-6]\d{3}(?:[ -]\d{4}){3}.{0,4}", number)
    return (total % 10 == 0 and digits[-1] in (2, 3, 4, 5, 6)) or bool(grouped)


def _introduced(text: str) -> set[str]:
    """Values that follow a word such as "password" in their sentence."""
    secrets = set()
    lower = text.lower() if len(text.lower()) == len(text) else text
    for keyword in _KEYWORD.finditer(lower):
        is_password = bool(keyword["password"])
        is_code = keyword[0] in ("pin", "cvv", "cvc", "otp") or keyword[0].endswith("code")
        assigns = _ASSIGNS.match(text, keyword.end())
        position, previous = assigns.end() if assigns else keyword.end(), ""
        for distance in range(_WORDS_SEARCHED if is_password else 3):
            if not (word := _NEXT_WORD.match(text, position)):
                break
            value = word[2] or word[3].rstrip(".?;)")
            given = distance == 0 or previous in _LINKS
            assigned = bool(assigns) and distance == 0
            ends = text[word.end() : word.end() + 1] in "\n&" or bool(word[3] and word[3] != value)
            if (
                _is_password_like(value, 6 if is_password else 10)
                or (given and (is_password or is_code) and value.isdigit() and len(value) > 2)
                or (given and is_password and word[2] is not None)
                or (assigned and is_password and (ends or "=" in assigns[0]))  # type: ignore[index]
                or _UUID.fullmatch(value)
            ):
                secrets.add(value)
                break
            if ends:
                break
            position, previous = word.end(), value.lower()
    return secrets - {""}


def _is_password_like(word: str, least_length: int) -> bool:
    """Letters mixed with digits or signs, as no word, name of a file or version is."""
    if len(word) < least_length or re.search(r"[/\\()]|\w\.\w", word):
        return False
    word = word.lstrip("是为は")
    letters = len(re.findall("[A-Za-z]", word))
    return letters >= 2 and bool(re.search(r"\d|[!@#$%^&*+].|[#$%^&*]$", word))
