"""What the guards know of languages other than English: how to spot them, and their negations."""

import re

from fairseq_asada.text.english import FUNCTION_WORDS

# The commonest words of languages in the Latin script, less those that English has too.
COMMON = frozenset(
    """der das und ist nicht ein eine einen ich wir mit von auf für den dem im zu bei nach seit sich
    wird werden wurde kein keine nur bitte le les des est une et pas du dans je nous pour sur avec
    que qui ne au depuis el la los las es una por para con del en se y mi está pero desde de não um
    uma com foi na da em il di che non è della sono una het een niet van ik voor op zijn wordt och
    att är inte på det jag og ikke er til nie się jest że od w z není jsem ve bir bu için değil yang
    dan tidak saya untuk ei ja nem az és nu și không của và""".split()
)
_ONLY_ENGLISH = FUNCTION_WORDS - frozenset("a in an am on no me to is was do as so i".split())
NEGATION = re.compile(
    r"""\b(?:nicht|nichts|kein\w*|nie|niemals|niemand|ohne|weder|ne|pas|jamais|aucune?|sans|rien
      |no|nunca|ningun[oa]?|ningún|nadie|nada|sin|ni|não|nenhuma?|ninguém|sem|nem|non|mai|nessun[oa]?
      |senza|niet|geen|nooit|zonder|inte|ingen|aldrig|ikke|ej|bez|není|değil\w*|yok|tidak|bukan|ei|nu
      |không|chưa|chẳng|neg[óo]|niega|dementiert|bestreitet|dément
      |not|never|не|нет|ни|никогда|нельзя|без|никто|ні|δεν|μην|όχι|لا|ليس|لم|لن|غير|לא|אין
      |안|못)\b|\bn['’]
      |नहीं|मत\b|[不没沒无無未别勿非]|ない|ません|なかった|않|없|ไม่""",
    re.VERBOSE | re.I,
)
CONDITION = re.compile(
    r"\b(?:wenn|falls|sofern|indien|jeśli|jeżeli|pokud|eğer|nếu|jika|если|якщо|अगर|إذا)\b"
    r"|^(?:si|se|als|om|hvis)\b|如果|假如|除非|もし|만약",
    re.I,
)
UNSPACED = re.compile(r"[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
CLAUSE = re.compile(r"[^,;，；、。]+")
_LAST_LATIN = "\u024f"
_SAMPLE = 80  # words


def is_english(words: list[str]) -> bool:
    """Text with no sign of any language, such as a line of keywords, counts as English."""
    words = words[:_SAMPLE]
    english = sum(map(_ONLY_ENGLISH.__contains__, words))
    if english > 0.2 * len(words):
        return True
    foreign = 0.0
    for word in words:
        if word in COMMON:
            foreign += 1
        elif not word.isascii():
            foreign += len(word) / 2 if max(word) > _LAST_LATIN else 0.6
    return foreign <= english + 0.04 * len(words) + 0.5
