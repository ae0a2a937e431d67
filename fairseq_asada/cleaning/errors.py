"""Picks the line of a log or stack trace that says best what went wrong."""

import re

from fairseq_asada.cleaning.words import count_words, cut, denies

_MAX_LINE = 600
_MAX_CANDIDATES = 60
_MAX_MESSAGE_WORDS = 30
_SIGN = re.compile(
    r"err|exception|fatal|severe|crit|panic|fail|denied|refused|timed out|timeout|fault|cannot"
    r"|can't|could not|couldn't|unable|not found|no such|out of memory|undefined|invalid|killed"
)
_TROUBLE = re.compile(rf"\b(?:{_SIGN.pattern.partition('panic|')[2]}|panick)", re.I)
_NAMED = re.compile(r"\b[A-Z]\w{0,60}(?:Error|Exception)(?:(?: \[\w+\])?: .+|$)")
_FIELD = re.compile(r"""\b(?:msg|message|error)"?[=:] ?"([^"]+)""")
_LEVEL = re.compile(
    r"\b(?:ERROR|SEVERE|FATAL|CRITICAL|ERR!?)(?!\w)[\])]?|^E/\w+|^[EF](?:\d{4})? "
    r"|\b(?i:error|fatal|panic|crit)(?:\[\w+\]| [A-Z]+\d+)?[:\]]"
)
_QUIET_LEVEL = re.compile(
    r"\b(?:TRACE|DEBUG|INFO|NOTICE|WARN|WARNING)\b[\])]?|\bWarning:|(?:^|: )[IW]\d* "
)
_WARNING = re.compile(r"WARN|Warning|\bW\d* ")
_WARNING_RANK = 1
# Times, threads, loggers and places in files, which stand before a message.
_SOURCE = re.compile(
    r"""(?:[\s:\]|*]+ | -+\  | \[[^\]]*\] | \([^)]*\) | [A-Z][a-z]{2}\ \d\d?\ (?=\d\d:)
    | \d{4}[-/]\d\d[-/]\d\d\S* | \d\d:\d\d:\d\d\S* | \d+(?:\#\d+:|\ (?=-|\S+\])) | \S+:in\ \S+:
    | \S*\w[./\\]\w\S*?(?::\ |\]\ |\ -\ |\ :\ ) | (?:\S+\ )?[\w-]+\[\d+\]:)*""",
    re.VERBOSE,
)
_SOURCE_CODE = re.compile(
    r"(?:raise|except|throw|catch|if|elif|return|assert|print|class|def|import|from|at|File)\b"
    r"|[#}$]|//|http|[\w.:]+ ?(?:\(\S*[\"']|=|<<)(?!.*\blevel=)"
)


def error_message(lines: list[str], or_warning: bool) -> str:
    """Without its time and source. Empty if no line tells of an error."""
    best, candidates = "", 0
    best_rank = 0 if or_warning else _WARNING_RANK  # the rank to beat
    for line in dict.fromkeys(lines):
        line = cut(line, _MAX_LINE)
        if (not _SIGN.search(line.lower()) and line[:2] != "E/") or _SOURCE_CODE.match(line):
            continue
        rank, message = _ranked(" ".join(line.split()))
        if rank > best_rank:
            best, best_rank = message, rank
        candidates += rank > 0
        if rank == 5 or candidates > _MAX_CANDIDATES:
            break
    return " ".join(best.split()[:_MAX_MESSAGE_WORDS])


def _ranked(line: str) -> tuple[int, str]:
    """From 5, for an exception with a message, down to 0, for a line that is of no use."""
    named = _NAMED.search(line)
    if named and not denies(line[: named.start()]):
        return 5 if ": " in named[0] else 2, named[0]
    if field := _FIELD.search(line):
        return 4 if _is_telling(field[1]) else 0, field[1]
    if (level := _LEVEL.search(line)) and not denies(line[: level.start()]):
        message = _without_source(line[level.end() :])
        return 4 if _is_telling(message) else int(" " in message), message
    quiet = _QUIET_LEVEL.search(line)
    message = _without_source(line[quiet.end() :] if quiet else line)
    if _TROUBLE.search(message) and _is_telling(message) and message[-1] not in ";{,":
        if not quiet:
            return 3, message
        return _WARNING_RANK if _WARNING.search(quiet[0]) else 0, message
    return 0, ""


def _without_source(text: str) -> str:
    return _SOURCE.sub("", text, count=1)


def _is_telling(message: str) -> bool:
    words = sum(word.strip(".,:()'\"").isalpha() for word in message.split())
    return words >= 3 or (words >= 2 and "fail" not in message) or count_words(message) > 8
