"""A document as lines, each with what its markup says that it is."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    TEXT = auto()
    ITEM = auto()  # the first line of a list item or table row, which continues no line before it
    HEADING = auto()
    CODE = auto()  # fenced or preformatted, which does not rule out prose
    QUOTE = auto()  # another person's words
    FURNITURE = auto()  # a check box, a signature, a mail header: in the document, but not its matter


class Line(NamedTuple):
    kind: Kind
    text: str  # empty between two paragraphs


BLANK = Line(Kind.TEXT, "")
