"""Removes each kind of secret, and closes the gap that it leaves."""

import re

from fairseq_asada.text.secrets.accounts import without_account_numbers
from fairseq_asada.text.secrets.keys import private_key_ends, without_keys
from fairseq_asada.text.secrets.passwords import introduced_secrets

_URL_CREDENTIALS = re.compile(r"://(?:[^\s/:@]{0,100}:(?!\d+/)\S{1,200}|[\w-]{20,200})@(?=[\w\[])")
_GAP = "\0"
_WRAPPED_GAP = re.compile(r"""(["'`])\0\1|“\0”|\(\0\)|<\0>""")
# Closed up, "changed to ... yesterday" would read as if the password were "yesterday".
_LINKED_GAP = re.compile(r"\b((?:is|was|to) )\0(?= \w)")
_SPACED_GAP = re.compile(r"(?:^| )\0[\0 ]*(?=[.,;!?]|$)|^\0[\0 ]*|(?<= )\0[\0 ]*|\0", re.M)
_MAX_NAMED = 50  # secrets that are each searched for; with more, whole words are looked up
_WORD = re.compile(r"""[^\s"'`=:,]+""")


def without_secrets(text: str) -> str:
    return without_secrets_of(text, text)


def without_secrets_of(document: str, excerpt: str) -> str:
    """For an excerpt that may have a password without the words that told it to be one."""
    cleaned = excerpt
    if "@" in cleaned:
        cleaned = _URL_CREDENTIALS.sub("://", cleaned)
    named = introduced_secrets(document) | private_key_ends(document)
    cleaned = without_account_numbers(without_keys(cleaned, _GAP), _GAP)
    cleaned = _without_named(cleaned, named)
    if cleaned == excerpt:
        return excerpt
    cleaned = _LINKED_GAP.sub(r"\1…", _WRAPPED_GAP.sub(_GAP, cleaned))
    return _SPACED_GAP.sub("", cleaned)


def _without_named(text: str, secrets: set[str]) -> str:
    if len(secrets) > _MAX_NAMED:
        parts = {part.rstrip(".?;)") for secret in secrets for part in _WORD.findall(secret)}
        return _WORD.sub(lambda word: _GAP if word[0].rstrip(".?;)") in parts else word[0], text)
    for secret in sorted(secrets, key=lambda secret: (-len(secret), secret)):
        if secret in text:
            text = re.sub(
                rf"(?:(?<![A-Za-z\d])|(?<= -p)){re.escape(secret)}(?![A-Za-z\d])", _GAP, text
            )
    return text
