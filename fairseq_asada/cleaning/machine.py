"""Tells what a program wrote (logs, stack traces, code, version lists) from what a person did."""

import re

from fairseq_asada.text.english import FUNCTION_WORDS

_HEAD = 400  # characters of a line that decide what it is
_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|FATAL|CRITICAL)"
_MACHINE_START = re.compile(
    rf"""\[?(?:\d{{4}}[-/]\d\d[-/]\d\d[ T_]|\d\d-\d\d\ |[A-Z][a-z]{{2}}\ \d\d?\ )?\d\d:\d\d:\d\d
    | \W{{0,2}}{_LEVEL}\b | [IWEF]\d{{4}}\ \d | [VDIWE]/\w | \[\ ?\d+(?:%|/\d+|\.\d+)\]
    | \d{{1,3}}(?:\.\d{{1,3}}){{3}}\ -
    | at\ [\w$.<>/\[\] ]+(?:\(.*|:\d+)$ | File\ ".*",\ line | \#\d+\ (?:0x|/|\w+\ \() | from\ \S+:\d+
    | Traceback\ \( | Caused\ by: | Exception\ in\ thread | goroutine\ \d | \.\.\.\ \d+\ more
    | During\ handling\ of\ the\ above | The\ above\ exception\ was | npm\ (?:ERR|WARN)
    | [\w.$]*(?:Error|Exception)(?::|$) | (?:error|warning|fatal|panic)(?:\[\w+\])?:
    | [\w./\\-]+\.\w+[:(]\d+ | (?:\$|>>>|PS\ \S+>|\w+@[\w.-]+:\S*[$\#])\ [\w./]
    | \#\ ?(?:include|define|pragma|if|endif)\b | //|/\*|\#!
    | (?:import|package|using)\ [\w.]+(?:\ as\ \w+|;)?$ | from\ [\w.]+\ import\b
    | (?:def|class|fn|func|function)\ \w+\ ?[(:{{] | (?:const|let|var)\ \w+\ = | return\b[^ ]*\ \S+$
    | (?:sudo|pip3?|npm|yarn|git|cd|docker|kubectl|curl|cmake|apt|apt-get)\ (?:\S+\ ?){{1,3}}(?:$|-)
    | [\w.\[\]]+\ ?[+:]?=\ ?\S+(?:$|\ [-+*/%]|,\ ) | SELECT\ .*\ FROM\b | "[\w.-]+":""",
    re.VERBOSE,
)
_LOGGED = re.compile(rf"\d\d:\d\d\S* .{{0,40}}\b{_LEVEL}\b|\blevel=\w|\S=\S+ \w+=\S+ \w+=")
_SETTING = re.compile(r"[^:.?!]{1,45}(?:\([^()]*\))? ?(?::|=>| \|) (?P<value>.*)")
_SYMBOLS = str.maketrans("", "", "{}[]()<>=;_/\\|*&^%$#@~+:\"0123456789")
_WORD = re.compile(r"[^\W\d_]{2}")

_ERROR = re.compile(
    r"""(?P<named>\b[A-Z]\w{0,60}(?:Error|Exception)(?::\ .+|$))
    | (?:\b(?:ERROR|SEVERE|FATAL|CRITICAL|ERR!)|\b(?i:error|fatal|panic)(?:\[\w+\])?[:\]])(?P<said>.+)
    | \blevel"?[=:]\ ?"?(?:error|fatal)\b.*?\b(?:msg|message)"?[=:]\ ?"(?P<field>[^"]+)
    | (?P<plain>(?:\b[A-Za-z]+\ ){0,6}\b(?i:failed|denied|refused|timed\ out|segmentation\ fault
        |out\ of\ memory|cannot|could\ not|unable\ to)\b.*)""",
    re.VERBOSE,
)
# Threads, loggers and places in files, between a level and its message.
_SOURCE = re.compile(r"(?:[\s:\]|-]+|\[[^\]]*\]|\([^)]*\)|\d+(?= -)|\S*\w[.:/\\]\w\S*(?= ))*")


def is_machine_made(line: str) -> bool:
    line = line[:_HEAD]
    if _MACHINE_START.match(line) or not _WORD.search(line):
        return True
    symbols = len(line) - len(line.translate(_SYMBOLS))
    if not symbols:
        return False
    if _LOGGED.search(line):
        return True
    words = line.split()
    plain = [word for word in words if word.strip(".,:;?!()\"'").isalpha()]
    if len(plain) >= 3 and sum(word.lower() in FUNCTION_WORDS for word in plain) >= 2:
        return line.endswith("{") or len(plain) < 0.3 * len(words)
    if not line.isascii() and len(line.encode()) > 1.5 * len(line):  # a script with few spaces
        return False
    if setting := _SETTING.fullmatch(line):
        value = setting["value"].split()
        return sum(word.rstrip(".,?!").isalpha() for word in value) < 3
    return line[-1] in ";{}" or len(plain) < 0.5 * len(words)


def reads_as_prose(line: str) -> bool:
    """The stricter test, for a line that is marked as code."""
    words = line[:_HEAD].lower().split()
    return (
        len(words) >= 4
        and line[0] not in "#/*-"
        and not FUNCTION_WORDS.isdisjoint(words)
        and sum(word.strip(".,?!").isalpha() for word in words) >= 0.7 * len(words)
        and not is_machine_made(line)
    )


def error_message(lines: list[str]) -> str:
    """What the most telling error line says, without its time and source. Empty if none does."""
    found: dict[str, str] = {}
    for line in lines:
        if (match := _ERROR.search(line[:_HEAD])) and (form := match.lastgroup):
            message = match[form]
            if form == "said":
                message = message[_SOURCE.match(message).end() :]  # type: ignore[union-attr]
            if _WORD.search(message) and not line.startswith(("raise ", "except ", "throw ")):
                found.setdefault(form, message)
                if form == "named":
                    break
    return next((found[f] for f in ("named", "said", "field", "plain") if f in found), "")
