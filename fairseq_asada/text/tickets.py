"""The language of tickets: what tells of a fault or asks for a change, and what marks one out."""

import re

_SPELLED_AS_CODE = re.compile(
    r"\b[a-z]{2,}[A-Z][a-z]|[a-z]_[a-z]|\w\(\)|\w::\w|\b[a-z]{2,}\.[a-z_]{2,}\b(?<!com)"
    r"|[a-z](?:Error|Exception)\b|\B--[a-z]{2}|\b\d+\.\d+\.\d+|#\d{3}"
)
_OF_COMPUTERS = re.compile(
    r"""\b(click|install|compil|config|upgrad|debug|reproduc|render|log(?:ged|ging)?\ ?in\b)
    |\b(app|browser|button|server|screen|laptop|printer|version|build|code|command|api|setting
      |script|plugin|extension|terminal|editor|menu|tab|error|bug|crash|component|patch|load|run
      |console|dialog|folder|directory|library|parameter|vpn|wi-?fi|sync)(?:e?s|ed|ing)?\b""",
    re.VERBOSE,
)
_BREAKDOWN = re.compile(r"error|exception|\b(?:bug|crash|fail|unable)|(?:not|n['’]?t) work")
_OPENS_WITH_A_FAULT = re.compile(
    r"""(?:[^.?!\n]|\.\w){0,120}?\b(?:fails|crashes|freezes|hangs|is\ (?:broken|stuck)
      |(?:cannot|can['’]t|won['’]t|unable\ to|no\ longer|stopped|(?:does|is|are)(?:\ not|n['’]t))
        \ (?:work|load|open|start|show|connect|print|send|log|sign|access|save|upload|download))""",
    re.VERBOSE,
)
# A customer's complaint needs no word of computers.
_COMPLAINS = re.compile(
    r"""\b(?:(?:charged|billed)\ (?:me\ |us\ )?twice|overcharged|(?:real|root)\ cause\ is
      |(?:order|parcel|package|delivery|refund)\b[^.?!\n]{0,40}(?:never|not|n['’]t)
        \ (?:yet\ |been\ )?(?:arrived?|c[ao]me|received|delivered))\b""",
    re.VERBOSE,
)
WOULD_BE_NICE = r"(?:\swould|['’]d)\sbe\s(?:\w+\s)?(?:nice|great|useful|helpful|good|better|cool)\b"
FAULT = re.compile(
    r"""(?<!no\ )(?:error|exception)
    |\b(?:fail|crash|freez|flicker|broke|incorrect|wrong|unexpected|invalid|unrespons|corrupt
      |disappear|unsupported|regress|segfault|segmentation|deadlock|abort|leak
      |duplicated|conflicting|mismatch|inconsistent|garbled|illegal|overcharg
      |(?:charged|billed)\ twice)
    |\b(?:hangs?|hanging|breaks?|stuck|unable|missing|cannot|never|ignore[sd]|timed?\ ?out|slow
      |blank|not|no\ (?!error|problem|issue|answer)\w+
      |instead\ of|(?:do|does|did|is|are|was|were|ca|wo|could)n['’]?t)\b""",
    re.VERBOSE,
)
WISH = re.compile(
    r"""\b(?:should|would\ (?:\w+\ )?(?:be|like|love)|please|propos\w+|suggest\w*|wish)\b
    |['’]d\ (?:\w+\ )?(?:be|like|love)\b""",
    re.VERBOSE,
)
_REGRET = re.compile(r"\bunfortunately\b[^.?!\n]*")
_CHARACTERS_READ = 900
_SHORT = 250


def is_ticket(text: str, came_in_a_form: bool) -> bool:
    """Whether it reports a fault of some program, machine or order, or asks for a change."""
    text = text[:_CHARACTERS_READ]
    lower = text.lower()
    signs = len(set(_OF_COMPUTERS.findall(lower)))
    if came_in_a_form:
        return bool(signs or FAULT.search(lower) or _SPELLED_AS_CODE.search(text))
    signs += min(2, len(_SPELLED_AS_CODE.findall(text)))
    if _COMPLAINS.search(lower, 0, _SHORT) or (signs and re.search(WOULD_BE_NICE, lower)):
        return True
    if "?" not in text and _OPENS_WITH_A_FAULT.match(lower):
        return bool(signs) or len(text) < _CHARACTERS_READ / 2
    if signs and len(text) <= _SHORT and any(map(FAULT.search, _REGRET.findall(lower))):
        return True
    if signs < 2 or _BREAKDOWN.search(lower, 0, 2 * _SHORT):
        return signs >= 2
    if "?" in text:  # the title of a question is a question, which models write well
        return signs >= 5
    # An announcement about software has its words too, but opens with no fault or wish.
    opening = lower[:_SHORT]
    return len(text) <= _SHORT or (
        signs >= 3 and bool(FAULT.search(opening) or WISH.search(opening))
    )
