"""The numbers of cards, bank accounts and social security."""

import re

_MASK = bytes(ord("0") if chr(byte) in "0123456789" else byte for byte in range(256))
_LONG_NUMBER = re.compile(rb"0000(?:[ .-]?0){5}|000-00-0000|00 ?[A-Z]{4} ?0000")
_CARD = re.compile(
    r"(?<![\dA-Za-z])(?<!\d[.,-])"
    r"(?:\d{13,19}|\d{4}([ .-])(?:\d{4}\1\d{4}\1\d{4}(?:\1\d{3}\b)?|\d{6}\1\d{4,5}))(?!\d)",
    re.ASCII,
)
_ISSUED = re.compile(r"4\d{12}|(?:4|5|6|2[2-7]|35)\d{14,18}|3[0478]\d{12,13}|36\d{12}")
_OTHER_NUMBER = re.compile(
    r"\b(?:order|invoice|tracking|parcel|shipment|ticket|reference|serial|imei)"
    r"(?: (?:number|no\.?|id|code))?(?: is)?[ :#]*$",
    re.I,
)
_IBAN = re.compile(r"\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){2,7}(?: ?\d{1,3})?\b", re.ASCII)
_SOCIAL_SECURITY = re.compile(r"(?<![\w-])\d{3}-\d\d-\d{4}(?![\w-])")


def without_account_numbers(text: str, gap: str) -> str:
    if not _LONG_NUMBER.search(text.encode("ascii", "replace").translate(_MASK)):
        return text
    text = _IBAN.sub(lambda found: gap if _is_iban(found) else found[0], text)
    text = _without_cards(text, gap)
    return _SOCIAL_SECURITY.sub(lambda found: found[0] if _is_other(found) else gap, text)


def _without_cards(text: str, gap: str) -> str:
    """A card may start within a row of numbers, as it does after a year."""
    kept, kept_to, position = [], 0, 0
    while found := _CARD.search(text, position):
        position = found.start() + 1
        if _is_card(found):
            kept.append(text[kept_to : found.start()])
            kept_to = position = found.end()
    return gap.join([*kept, text[kept_to:]])


def _is_other(found: re.Match[str]) -> bool:
    return bool(_OTHER_NUMBER.search(_before(found)))


def _before(found: re.Match[str]) -> str:
    return found.string[max(0, found.start() - 30) : found.start()]


def _is_card(found: re.Match[str]) -> bool:
    """By Luhn's check digit, or by its grouping, since a mistyped card is nearly whole."""
    groups = re.findall(r"\d+", found[0])
    number = "".join(groups)
    if _is_other(found):
        return False
    if "card" in _before(found).lower():
        return True
    digits = [int(digit) for digit in reversed(number)]
    total = sum(digits[::2]) + sum(sum(divmod(2 * digit, 10)) for digit in digits[1::2])
    is_series = groups == sorted(set(groups))
    return bool(_ISSUED.fullmatch(number)) and (total % 10 == 0 or not is_series)


def _is_iban(found: re.Match[str]) -> bool:
    account = found[0].replace(" ", "")
    number = "".join(str(int(character, 36)) for character in account[4:] + account[:4])
    return len(account) >= 15 and (int(number) % 97 == 1 or "IBAN" in _before(found))
