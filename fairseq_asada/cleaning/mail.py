"""Marks what surrounds a message: headers, quoted and forwarded mail, and the signature."""

import re

from fairseq_asada.cleaning.lines import CODE, FURNITURE, HEADING, ITEM, QUOTE, Kind, Line
from fairseq_asada.cleaning.words import count_words, denies

_HEADER = re.compile(
    r"(?:From|To|Cc|Bcc|Sent|Date|Reply-To|Importance|Attachments|Von|An|Gesendet|Datum|De|À|Para"
    r"|Envoyé|Enviado(?: el)?|Van|Aan|Verzonden|От|Кому|Отправлено|发件人|收件人|发送时间"
    r"|Message-ID|MIME-Version|Return-Path|Received|Content-[\w-]+|X-[\w-]+) ?(?:: |：)",
    re.I,
)
_SUBJECT = re.compile(
    r"(?:Subject|Betreff|Objet|Asunto|Assunto|Onderwerp|Тема|主题) ?[:：] ?"
    r"(?:(?:re|fwd?|aw|wg|tr|rv) ?: ?|\[ext\w*\] ?)*",
    re.I,
)
_FORWARDED = re.compile(
    r"[-_ ]{0,40}(?:(?:Begin )?Forwarded (?:message|by .{0,120})|Weitergeleitete Nachricht"
    r"|Message transféré|Mensaje reenviado)[-_: ]*$",
    re.I,
)
_ORIGINAL = re.compile(
    r"[-_#= ]{0,40}(?:Original Message|Ursprüngliche Nachricht|Message d'origine|Mensaje original"
    r"|原始邮件|(?:Please )?(?:type your |write your )?reply above this line)[-_:#=. ]*$",
    re.I,
)
_WROTE = re.compile(
    r"(?:wrote|writes|a écrit|escribió|escreveu|ha scritto|написал\S*|пишет|写道) ?[:：]$"
    r"|^(?:Am|Op) .{0,80}\b(?:schrieb|schreef)\b"
)
_DATED = re.compile(r"\d\d?[:/.]\d\d|\d{4}|\w@\w|comment #\d|^wrote:")
_WRAPPED_ATTRIBUTION = re.compile(r"On .{0,40}\d{4}.{0,120}[<>]$")
_SIGN_OFF = re.compile(
    r"""(?:(?:with\ )?(?:(?:very\ |all\ the\ )?best|kind(?:est)?|warm(?:est)?|many)\ )?
      (?:regards|wishes|thanks(?:\ again|\ in\ advance|\ (?:and|&)\ regards)?|thank\ you|cheers|best
      |sincerely(?:\ yours)?|yours(?:\ \w+)?|warmly|respectfully|br|rgds|thx|mfg|gruß|merci|gracias
      |(?:mit\ )?(?:freundlichen?|besten?|viele|liebe)\ grü(?:ß|ss)en?|(?:bien\ )?cordialement
      |(?:un\ )?saludos?(?:\ cordiales)?|atentamente|atenciosamente|cordiali\ saluti|pozdrawiam
      |met\ vriendelijke\ groet(?:en)?|med\ vänliga?\ hälsning(?:ar)?|с\ уважением|此致
      |よろしくお願い(?:いた)?します)
    (?:[,.!。]*$|,\ (?-i:[A-Z][\w.]*(?:\ [A-Z][\w.]*){0,2})$) | --$""",
    re.VERBOSE | re.I,
)
_POSTSCRIPT = re.compile(r"(?:P\.? ?S\.?|EDIT|Edit|UPDATE|Update)[:. ]")
_NAME = re.compile(r"[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){1,2}")
_CONTACT = re.compile(r"\w@\w|www\.|\+\d[\d ()-]{7}|\d{3}[ -]\d{4}")
_SENTENCE_END = re.compile(r" [a-z]+[.?!]$")
_MAX_CARD_LINES = 7
_MAX_MARKER = 300  # characters in a line that is no part of the message
_MAX_COVER_WORDS = 12  # a shorter note only passes on the forwarded mail, which is the matter


def mark_mail(lines: list[Line]) -> list[Line]:
    marked: list[Line] = []
    rest: Kind | None = None  # what the remaining lines are, once the message has ended
    written = 0  # words
    following = iter([line for line in lines if line.text][1:])
    for line in lines:
        kind, text = line
        after = next(following, None) if text else None
        if not text or kind is CODE:
            marked.append(line)
            continue
        if rest is FURNITURE and (kind is HEADING or _POSTSCRIPT.match(text)):
            rest = None
        if len(text) > _MAX_MARKER or not _may_be_marker(text):
            written += count_words(text) * (rest is None and kind is not QUOTE)
        elif subject := _SUBJECT.match(text):
            line = Line(ITEM, text[subject.end() :])
        elif _FORWARDED.match(text):
            rest, written = (None, 0) if written < _MAX_COVER_WORDS else (QUOTE, written)
            line = Line(FURNITURE, text)
        elif _opens_quotation(text, after):
            # Where the quotation is marked line by line, the reply may go on under it.
            is_marked = kind is QUOTE or (after and (after.kind is QUOTE or after.text[-1] == ":"))
            rest = rest if is_marked or not written else QUOTE
            line = Line(FURNITURE, text)
        elif _HEADER.match(text) and _is_header(marked, after):
            rest = QUOTE if written > 2 else None
            line = Line(FURNITURE, text)
        elif written > 2 and rest is not FURNITURE and _SIGN_OFF.match(text) and _signs(after):
            rest = rest if kind is QUOTE else FURNITURE
            line = Line(FURNITURE, text)
        elif rest is None and kind is not QUOTE:
            written += count_words(text) * (text[-1] != ",")
        is_kept = line.kind is FURNITURE or (kind is QUOTE and rest is FURNITURE)
        marked.append(line if is_kept or rest is None else Line(rest, line.text))
    return _with_card_marked(marked)


def _may_be_marker(text: str) -> bool:
    """A quick test that most sentences fail."""
    return len(text) < 50 or text[-1] in "-_#<>:" or ":" in text or "：" in text


def _with_card_marked(lines: list[Line]) -> list[Line]:
    """A signature with no farewell: a last paragraph that runs from a name to a way to reach it."""
    stop = len(lines)
    while stop and not lines[stop - 1].text:
        stop -= 1
    for start in range(stop - 2, max(1, stop - _MAX_CARD_LINES) - 1, -1):
        if not lines[start - 1].text:
            card = [line.text for line in lines[start:stop] if line.kind is not CODE]
            if card and _NAME.fullmatch(card[0]) and all(map(_is_card_line, card)):
                is_card = any(map(_CONTACT.search, card))
                return lines[:start] + [Line(FURNITURE, t) for t in card] if is_card else lines
    return lines


def _is_card_line(text: str) -> bool:
    return len(text) < 80 and not denies(text) and not _SENTENCE_END.search(text)


def _opens_quotation(text: str, after: Line | None) -> bool:
    if text[-1] in ":：" and _WROTE.search(text):
        return bool(_DATED.search(text)) or (after is not None and after.kind is QUOTE)
    return bool(_ORIGINAL.match(text) or _WRAPPED_ATTRIBUTION.match(text))


def _is_header(before: list[Line], after: Line | None) -> bool:
    """Headers come in runs; "Date: any day in May" alone is part of the message."""
    follows_header = any(_HEADER.match(line.text) for line in before[-2:])
    next_text = after.text if after else ""
    return follows_header or bool(_HEADER.match(next_text) or _SUBJECT.match(next_text))


def _signs(after: Line | None) -> bool:
    """Whether a name follows, and not more of the message."""
    if after is None:
        return True
    words = after.text.split()
    capitalised = sum(not word[0].islower() for word in words)
    is_name = len(words) <= 2 or capitalised > 0.6 * len(words)
    is_message = after.kind in (CODE, HEADING) or after.text[-1] in ":?" or denies(after.text)
    return is_name and not is_message
