"""A document as lines, each with what it is known to be."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    TEXT = auto()
    ITEM = auto()  # starts a list item, a table row or a turn, and so continues no line before it
    HEADING = auto()
    CODE = auto()  # fenced or preformatted, which does not rule out prose
    MACHINE = auto()  # a log, a stack trace, source code
    QUOTE = auto()  # another person's words
    FURNITURE = auto()  # a check box, a signature, a mail header


class Line(NamedTuple):
    kind: Kind
    text: str  # empty between two paragraphs; a block of CODE or MACHINE is kept whole, for speed


# Reading an Enum's member costs as much as the rest of a line's test, so the loops use these.
TEXT, ITEM, HEADING, CODE, MACHINE, QUOTE, FURNITURE = Kind
BLANK = Line(TEXT, "")
