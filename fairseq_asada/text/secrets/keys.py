"""Keys and tokens, which are known by their looks.

The formats of known services come from detect-secrets. The rules here add random-looking strings.
"""

import importlib
import re
import string
from functools import cache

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
_KEY_BYTES = (string.ascii_letters + string.digits + "_+/=.:~-").encode()
_MASK = bytes(ord("x") if byte in _KEY_BYTES else ord(" ") for byte in range(256))
_LONG_RUN = re.compile(b"x" * 16 + b"x*")
_PIECE = re.compile(r"[A-Za-z0-9]{16,}")
_VENDOR_KEY = re.compile(
    r"(?<![A-Za-z\d])(?:(?:[spr]k|gh[pousr]|github_pat|gl[a-z]{2,5}|hf|npm|xox\w|xapp|whsec|shp\w\w"
    r"|(?P<word>key|api|tok|token|pat|secret))[-_]|AIza|ya29\.|SG\.)(?P<body>[\w.-]{12,})"
)
_MAY_BE_OF_SERVICE = re.compile(r"eyJ|[A-Z\d]{20}|hooks\.slack|\d{8}:|[A-Za-z\d_-]{23}\.[\w-]{6}\.")
_DIMENSIONS = re.compile(r"\d+(?:x\d+)*(?:x[a-z]+\d*)?")
_BASE64 = re.compile(r"(?=.*[\d+=])[A-Za-z\d+/]{32,}={0,2}")
_NAME_OF_VALUE = re.compile(r"[A-Za-z_.-]{1,40}[=:](?=[^=/])")
_WORD = re.compile(r"[A-Z]?(?=[a-z]{0,3}[aeiouy])[a-z]{3,}")
_SEGMENT = re.compile(r"[A-Z]?[a-z]{2,}|[a-z]|[A-Z]+|\d+")
_PRIVATE_KEY = re.compile(
    r"""-{0,5}BEGIN\ [A-Z\ ]{0,20}PRIVATE\ KEY(?:\ BLOCK)?-{0,5}
    (?:(?:\s|\\n){0,40}(?:[A-Za-z\d+/=]{20,}|(?:Proc-Type|DEK-Info|Version):\ \S+))+
    (?:(?P<last>(?:\s|\\n|[A-Za-z\d+/=]){0,60})-{1,5}END\ [A-Z\ ]{1,40}-{0,5})?""",
    re.VERBOSE,
)


def private_key_ends(text: str) -> set[str]:
    """The last line of a private key can be too short to look random."""
    ends = _PRIVATE_KEY.findall(text) if "PRIVATE KEY" in text else []
    return {line for end in ends for line in end.split()}


def without_keys(text: str, gap: str) -> str:
    if "PRIVATE KEY" in text:
        text = _PRIVATE_KEY.sub(gap, text)
    # A mask with the text's own offsets is searched ten times as fast as the text.
    mask = text.encode("ascii", "replace").translate(_MASK)
    kept, position = [], 0
    for found in _LONG_RUN.finditer(mask):
        start, run = found.start(), text[found.start() : found.end()].rstrip(".:")
        if _is_key(run):
            name = _NAME_OF_VALUE.match(run)
            kept.append(
                text[position : start + (name.end() if name and not _is_key(name[0]) else 0)]
            )
            position = start + len(run)
    return gap.join([*kept, text[position:]])


def _is_key(run: str) -> bool:
    if any(map(_looks_random, _PIECE.findall(run))):
        return True
    head = run[:_MAX_SCANNED]
    if (vendor := _VENDOR_KEY.search(head)) and _is_key_body(vendor):
        return True
    most_disorder = 0.2 if _BASE64.fullmatch(head) else 0.36  # signs cut these into short pieces
    if len(head) >= 24 and _is_mixed_case(head) and _disorder(head) > most_disorder:
        return True
    may_match = vendor or _MAY_BE_OF_SERVICE.search(head)
    return bool(may_match) and any(pattern.search(head) for pattern in _service_patterns())


def _is_key_body(vendor: re.Match[str]) -> bool:
    if not vendor["word"] and any(len(piece) >= 20 for piece in _PIECE.findall(vendor["body"])):
        return True
    letters = re.sub(r"[_.-]", "", vendor["body"])
    return not letters.isdigit() and _disorder(letters) > 0.2


def _looks_random(piece: str) -> bool:
    if _DIMENSIONS.fullmatch(piece):
        return False
    if _is_mixed_case(piece):
        return _disorder(piece) > (0.1 if len(piece) >= 32 else 0.22)
    if piece.isalpha():
        return False
    changes = 2 * len(re.findall(r"\d+", piece)) / len(piece)
    if piece.isupper():  # as the numbers of orders, parcels and vehicles are, but they are shorter
        return len(piece) >= 32 or (len(piece) >= 20 and changes > 0.3)
    return len(piece) >= 32 or changes > 0.3


def _is_mixed_case(piece: str) -> bool:
    return piece != piece.lower() and piece != piece.upper()


def _disorder(piece: str) -> float:
    """About 0.5 for random characters, and below 0 for a name that is made of words."""
    in_words = sum(map(len, _WORD.findall(piece)))
    return (len(_SEGMENT.findall(piece)) - 0.4 * in_words) / max(1, len(piece))


@cache
def _service_patterns() -> list[re.Pattern[str]]:
    """Imported late, as the library takes a quarter of a second to load."""
    detectors = (
        getattr(importlib.import_module(f"detect_secrets.plugins.{module}"), name)
        for module, name in _SERVICES.items()
    )
    return [pattern for detector in detectors for pattern in detector.denylist]
