"""Tells what a program wrote (logs, stack traces, source code) from what a person did."""

import re
from collections.abc import Iterator
from itertools import groupby

from fairseq_asada.cleaning.lines import CODE, ITEM, MACHINE, QUOTE, TEXT, Line
from fairseq_asada.cleaning.words import WRAPPED, denies, is_unfinished, is_unspaced
from fairseq_asada.text.english import FUNCTION_WORDS

_HEAD = 300  # characters of a line that decide what it is
_MAX_PROSE_IN_BLOCK = 30  # lines
_MIN_RUN = 4  # so many lines alike are a log
_LEVEL = r"(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|SEVERE|FATAL|CRITICAL)"
_OUTPUT = re.compile(
    rf"""\[?(?:\d{{4}}[-/]\d\d[-/]\d\d[ T_]|\d\d-\d\d\ |(?:[A-Z][a-z]{{2}}\ ){{1,2}}\d\d?\ )
      \d\d:\d\d:\d\d | thrown\ in\ / | Step\ \d+/\d+\ : | -{{2,}}>\ \S
    | \[\ ?{_LEVEL}[ :\d]*\] | [IWEF](?:\d{{4}}\ \d|\ \S+:\d+\]) | [A-Z]:\\[^<>]*>\w
    | [VDIWE]/\w{{2,}}\ ?[(:] | \[\ ?\d+(?:%|/\d+|\.\d+)\]
    | \d{{1,3}}(?:\.\d{{1,3}}){{3}}\ - | File\ ".*",\ line | \#\d+\ (?:0x|pc\ |/|\w+\ \()
    | at\ (?:async\ |new\ )?[\w$.<>/\[\]:@`-]+(?:\ ?\(.*|:\d+)$ | from\ \S+:\d+
    | Traceback\ \( | Caused\ by:\ \w+\. | Exception\ in\ thread | goroutine\ \d | \.\.\.\ \d+\ more
    | During\ handling\ of\ the\ above | The\ above\ exception\ was | npm\ (?:ERR|WARN|error)
    | In\ file\ included\ from | thread\ '.*'\ panicked | (?i:stack\ ?(?:back)?trace:)$
    | -{{5}}(?:BEGIN|END)\ [A-Z\ ]+-{{5}}$ | (?:panic|fatal):\ | note:\ run\ with
    | [\w./\\:-]+\.\w+(?::\d+:|\(\d+[,)]) | exit\ status\ \d+$
    | (?:\$|>>>|PS\ \S+>|\w+@[\w.-]+:\S*[$\#])\ [A-Za-z./] | "[\w.-]+":\ ?[\d"\[{{tfn]
    | \#\ ?(?:include\ ?[<"]|define\ [A-Z_]|pragma\ |endif|!/) | //\ | /\*\W
    | (?:import|package|using(?:\ namespace)?)\ [\w.]+(?:\ as\ \w+|;)?$ | from\ [\w.]+\ import\b
    | import\ .*\ from\ ['"] | (?:const|let|var)\ (?:mut\ )?[\w\[\]{{}},\ ]{{1,40}}\ =
    | (?:async\ |pub\ |export\ )?(?:def|class|fn|func|function)\ \w+\ ?[(:{{<]
    | (?:try|else|finally):$ | (?:except|elif|if|while|with)\ [^\ ]*[^a-z\ ].*:$
    | except(?:\ \w+)?:$ | for\ \w+(?:,\ \w+)?\ in\ \S+:$
    | (?:if|for|while|switch|catch)\ ?\(.*[){{;]$
    | (?:return|raise|throw\ new|await|yield)\ (?:[\w.]+[(\[].*|\S+$) | end$
    | (?:sudo|pip3?|npm|yarn|git|cd|docker|kubectl|curl|cmake|apt|apt-get)\ (?:\S+\ ){{0,3}}-
    | SELECT\ .*\ FROM\b | (?:FROM|WHERE|JOIN|GROUP\ BY|ORDER\ BY)\ [a-z]""",
    re.VERBOSE,
)
# A person may start a sentence so too.
_LIKE_OUTPUT = re.compile(
    rf"""\[?\d\d:\d\d:\d\d | {_LEVEL}\b | (?:Uncaught\ |Unhandled\ \w+\.\ |PHP\ )?
      (?:[\w.$]*(?:Error|Exception)(?::|$)|Fatal\ error:)
    | (?:error|warning)(?:\[\w+\])?:
    | [\w.\[\]]+\ ?[+:]?=\ ?\S+(?:$|\ [-+*/%]|,\ ) | [\w.:]+\(.*\);?$""",
    re.VERBOSE,
)
_NAMED_ERROR = re.compile(r"(?:Uncaught )?[\w.$]*[a-z](?:Error|Exception): ")
_LOGGED = re.compile(rf":\d\d\S* .{{0,40}}\b{_LEVEL}\b|=\S+ \w+=\S+ \w+=|:\d+: (?:error|warning)")
_FIELD = re.compile(r"[^\W\d][\w /&'()-]{1,60}?(?:[:：]| \|| =>)(?: |$)")
_SYMBOLS = b'{}[]()<>=;_/\\|*&^%$#@~+:"0123456789'
_PUNCTUATION = ".,:;?!()\"'’“”"
_LETTERS = re.compile(r"[^\W\d_]{2}|[^\W\d_\0-\u024f]")
_STARTS_SENTENCE = re.compile(r"(?!Exception)[A-Z][a-z']*,? [A-Za-z']+,? [A-Za-z]")
_DIGITS = re.compile(r"\d+")
_FRAME = re.compile(r'File ".*", line \d')


def mark_machine(lines: list[Line]) -> list[Line]:
    """Afterwards a line is CODE only if it is prose that was set as code."""
    marked = list(_mark_lines(lines))
    return _mark_runs(marked) if _has_run(marked) else marked


def _mark_block(block: str) -> list[Line]:
    """A report may be written in a block, often with its log under it."""
    lead: list[Line] = []
    has_prose = False
    lines = block.split("\n", _MAX_PROSE_IN_BLOCK)
    for line in lines[:_MAX_PROSE_IN_BLOCK]:
        text = " ".join(line.replace("`", "").split())
        if text and (text[0] in "#/*" or is_machine_made(text) or _FIELD.fullmatch(text)):
            break
        has_prose = has_prose or _is_sentence(text)
        lead.append(Line(CODE, text))
    if not has_prose:
        return [Line(MACHINE, block)]
    return [*lead, Line(MACHINE, "\n".join(lines[len(lead) :]))]


def _mark_lines(lines: list[Line]) -> Iterator[Line]:
    previous, in_output = "", False
    for index, line in enumerate(lines):
        kind, text = line
        if not text or not (kind is TEXT or kind is ITEM or kind is QUOTE):
            previous, in_output = "", False
            yield from _mark_block(text) if kind is CODE and text else (line,)
            continue
        if in_output:
            in_output = (
                is_machine_made(text)
                or (bool(_FRAME.match(previous)) and not (text[0].isupper() and _is_sentence(text)))
                or (not _is_sentence(text) and _output_follows(lines, index))
            )
        elif is_machine_made(text):
            in_output = not (kind is TEXT and _continues(previous, text)) and (
                bool(_OUTPUT.match(text[:_HEAD]) or _LOGGED.search(text[:_HEAD]))
                or _output_follows(lines, index)
                or (kind is QUOTE and bool(_NAMED_ERROR.match(text)))
                or not _is_remark(text)
            )
        previous = text
        yield Line(MACHINE, text) if in_output else line


def _output_follows(lines: list[Line], index: int) -> bool:
    following = lines[index + 1].text if index + 1 < len(lines) else ""
    return bool(following) and is_machine_made(following)


def _continues(previous: str, line: str) -> bool:
    """As "5.2 mg." does under a wrapped line, though alone it would not look like prose."""
    ends_sentence = len(previous) >= WRAPPED and previous[-1].isalpha() and line[-1] in ".?!"
    return ends_sentence or (len(line) < WRAPPED and is_unfinished(previous))


def _is_remark(line: str) -> bool:
    """As "WARNING: the lift is not in use" is, if it stands among prose."""
    return _is_sentence(line) or (len(line) < WRAPPED and denies(line))


def _mark_runs(lines: list[Line]) -> list[Line]:
    """Lines that start alike, or differ only in their numbers, are a log of whatever format."""
    marked: list[Line] = []
    for shape, group in groupby(lines, _shape):
        run = list(group)
        if shape and len(run) >= _MIN_RUN:
            run = [Line(MACHINE, line.text) for line in run]
        marked += run
    return marked


def _has_run(lines: list[Line]) -> bool:
    """A quick test that most documents fail."""
    starts = (
        text and kind is not MACHINE and (text[0].isdigit() or text[0]) for kind, text in lines
    )
    return any(start and len(list(run)) >= _MIN_RUN for start, run in groupby(starts))


def _shape(line: Line) -> str:
    kind, text = line
    if not text or not (kind is TEXT or kind is CODE) or len(text) > _HEAD:
        return ""
    first = text.partition(" ")[0]
    if first.isalpha() and first.lower() not in FUNCTION_WORDS and not _is_sentence(text):
        return first
    return _DIGITS.sub("", text)


def is_machine_made(line: str) -> bool:
    last, line = line[-1:], line[:_HEAD]
    encoded = line.encode(errors="replace")
    symbols = len(encoded) - len(encoded.translate(None, _SYMBOLS))
    has_few_symbols = symbols < 0.04 * len(line) and last not in ";{"
    if has_few_symbols and last in ".?!" and _STARTS_SENTENCE.match(line):
        return False
    if _OUTPUT.match(line) or _LIKE_OUTPUT.match(line) or not _LETTERS.search(line):
        return True
    if has_few_symbols:
        return False
    if _LOGGED.search(line):
        return True
    if is_unspaced(line) or _FIELD.match(line):
        return last in ";{"
    words = [word for word in line.lower().split() if "://" not in word]
    plain = [word for word in words if word.strip(_PUNCTUATION).isalpha()]
    if len(plain) >= 3 and not FUNCTION_WORDS.isdisjoint(plain):
        return last == "{" or len(plain) < (0.6 if last == ";" else 0.25) * len(words)
    if last in ";{}":
        return True
    return len(plain) < 0.5 * len(words) and (len(plain) < 2 or symbols > 0.25 * len(line))


def _is_sentence(line: str) -> bool:
    words = line[:_HEAD].lower().split()
    if len(words) < 4:
        return is_unspaced(line)
    plain = sum(word.strip(_PUNCTUATION).isalpha() for word in words)
    has_grammar = line[-1] in ".?!" or not FUNCTION_WORDS.isdisjoint(words)
    return has_grammar and plain >= 0.6 * len(words)
