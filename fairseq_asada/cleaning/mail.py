"""Marks what surrounds a message: headers, quoted and forwarded mail, and the signature."""

import re

from fairseq_asada.cleaning.lines import Kind, Line

_HEADER = re.compile(
    r"(?:From|To|Cc|Bcc|Sent|Date|Reply-To|Importance|Attachments|Von|An|Gesendet|Datum|De|À|Para"
    r"|Envoyé|Enviado|Van|Aan|Message-ID|MIME-Version|Content-[\w-]+|X-[\w-]+) ?: ",
    re.I,
)
_SUBJECT = re.compile(r"(?:Subject|Betreff|Objet|Asunto) ?: ?(?:(?:re|fwd?|aw|wg) ?: ?)*", re.I)
_EARLIER_MAIL = re.compile(
    r"""[-_ ]*(?:Original\ Message|(?:Begin\ )?Forwarded\ (?:message|by\ .{0,120})
        |Ursprüngliche\ Nachricht|Message\ d'origine|Mensaje\ original)[-_: ]*$
    | .{0,200}[\d>].{0,80}\b(?:wrote|writes|a\ écrit|escribió|escreveu|ha\ scritto)\ ?:$
    | (?:Am|Op)\ .{0,80}\b(?:schrieb|schreef)\b.{0,120}:$""",
    re.VERBOSE | re.I,
)
_SIGN_OFF = re.compile(
    r"""(?:(?:with\ )?(?:(?:very\ |all\ the\ )?best|kind(?:est)?|warm(?:est)?|many)\ )?
      (?:regards|wishes|thanks(?:\ again|\ in\ advance|\ (?:and|&)\ regards)?|thank\ you|cheers|best
      |sincerely(?:\ yours)?|yours(?:\ \w+)?|warmly|respectfully|br|rgds|thx
      |(?:mit\ )?(?:freundlichen?|besten?|viele|liebe)\ grü(?:ß|ss)en?|(?:bien\ )?cordialement
      |(?:un\ )?saludos?(?:\ cordiales)?|atentamente|atenciosamente|cordiali\ saluti
      |met\ vriendelijke\ groet(?:en)?|с\ уважением)
    (?:[,.!]*$|,\ (?-i:[A-Z][\w.]*\ ?){1,3}$) | --$""",
    re.VERBOSE | re.I,
)
_MAX_SIGNATURE_WORDS = 7  # in its first line


def mark_mail(lines: list[Line]) -> list[Line]:
    marked: list[Line] = []
    rest: Kind | None = None  # what the remaining lines are, once the message has ended
    written = False
    filled = [line for line in lines if line.text]
    following = iter(filled[1:])
    for line in lines:
        kind, text = line
        if not text:
            marked.append(line)
            continue
        after = next(following, None)
        if subject := _SUBJECT.match(text):
            line = Line(rest or Kind.ITEM, text[subject.end() :])
        elif _EARLIER_MAIL.match(text):
            # Where the quotation is marked line by line, the reply may go on under it.
            if kind is not Kind.QUOTE and not (after and after.kind is Kind.QUOTE):
                rest = Kind.QUOTE
            line = Line(Kind.FURNITURE, text)
        elif _HEADER.match(text) and _is_header(text, marked, after):
            rest = Kind.QUOTE if written else rest
            line = Line(Kind.FURNITURE, text)
        elif written and rest is None and _SIGN_OFF.match(text) and _signs(after):
            rest = Kind.FURNITURE
        elif rest is None and kind is not Kind.QUOTE:
            written = written or text.count(" ") > 2
        ends = rest is not None and line.kind is not Kind.FURNITURE
        marked.append(Line(rest, line.text) if rest and ends else line)
    return marked


def _is_header(text: str, before: list[Line], after: Line | None) -> bool:
    """Headers come in runs; "Date: any day in May" alone is part of the message."""
    follows_header = any(_HEADER.match(line.text) for line in before[-2:])
    next_text = after.text if after else ""
    return follows_header or bool(_HEADER.match(next_text) or _SUBJECT.match(next_text))


def _signs(after: Line | None) -> bool:
    """Whether a name can follow, and not more of the message."""
    if after is None:
        return True
    words = after.text.split()
    capitalised = sum(not word[0].islower() for word in words)
    is_name = len(words) <= 2 or capitalised > 0.6 * len(words)
    return is_name and after.kind is not Kind.CODE and not after.text.endswith(":")
