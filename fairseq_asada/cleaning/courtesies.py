"""Greetings, small talk, stock phrases and legal notices: sentences that any message could have."""

import re

from fairseq_asada.cleaning.words import denies
from fairseq_asada.text.english import FUNCTION_WORDS, NEGATIONS

# Small talk has one of these words, and otherwise only fillers.
_POLITE = frozenset(
    """gm brb favor
    hi hello hey hiya howdy yo greetings dear good great nice lovely wonderful morning afternoon
    evening everyone everybody ok okay yes yeah yep sure oh ah hmm ugh lol haha wow cool awesome
    perfect alright fine thanks thank thx ty cheers bye goodbye welcome please pls sorry apologies
    apologize apologise hope hoping help helps assist assistance appreciate appreciated advice
    ideas idea suggestions thoughts anyone anybody let hesitate forward moment glad understand fyi
    regards worries pleasure you question questions hallo guten moin danke dank bonjour bonsoir
    salut merci bom boa hola buenos buenas gracias olá obrigado obrigada ciao buongiorno grazie
    привет здравствуйте спасибо добрый 你好 您好 大家好 谢谢 在吗 こんにちは お世話になっております
    いつもお世話になっております お疲れ様です ありがとうございます 안녕하세요 감사합니다""".split()
)
_SMALL_TALK = (
    _POLITE
    | (FUNCTION_WORDS - NEGATIONS)
    | frozenset(
        """night day days week weekend today team folks guys sir madam right well much lot many
        again advance inconvenience trouble bother hear doing going greatly really someone anything
        else know need further feel free contact reach out look looking hearing soon minute sec
        second one hold wait check happy see got here below attached kindly best time patience quick
        that's it's what's how's let's you've you'll you'd we'll talk later care take too around
        waiting asking completely totally frustrating annoying certainly absolutely course meet
        getting grabbing coffee lunch un momento por favor einen bitte instant
        loud clear give start started begin joining ready mute back
        monday friday tag morgen zusammen vielen im voraus à tous beaucoup d'avance días tardes
        muchas dia tarde день""".split()
    )
)
_STOCK = re.compile(
    r"""(?:\w+[,!]\ |(?:hiya|hey|hi)\ )?(?:
      (?:(?:many\ )?thanks?(?:\ you)?(?:\ \w+\ much|\ a\ lot|\ again)?\ for\ (?:\w+ing\b
        |(?:your|the|this|all)\ (?:\w+\ ){0,2}(?:reply|response|answer|e?-?mail|message|note|call
          |update|help|time|patience|work|support|project|interest|attention))
      | (?:vielen\ |herzlichen\ )?danke?\ für | merci\ (?:beaucoup\ )?(?:pour|de) | bedankt\ voor
      | (?:muchas\ )?gracias\ por | (?:muito\ )?obrigad[oa]\ p | grazie\ (?:mille\ )?per
      | спасибо\ за)
        (?:(?!\ but\ )[^,;:–—]){0,60}$
    | (?:i\ |we\ )?(?:hope|trust)\ (?:that\ )?(?:this|my)\ (?:[\w-]+\ )?finds[^,]{0,40}$
    | (?:i\ )?hope\ (?:that\ )?(?:you|all|every\w+)(?:'re|\ (?:all\ )?(?:had|have|are|is|enjoyed))\b
        (?:(?!\ but\ )[^,]){0,70}$
    | (?:i\ )?hope\ your\ \w+\ (?:is|was|went)\ (?:going\ )?(?:well|good)\W*$
    | how(?:'s|\ was|\ is|\ are)\ (?:the|your)
        \ (?:holidays?|vacation|weekend|trip|break|day|family|kids)\W*$
    | (?:you're|just|no)\ kidding\W*$ | (?:a\ )?(?:human|agent|real\ person)\ please\W*$
    | (?:sorry|apologies)\ for\ (?:the|my|any)\ (?:late|delay|slow|long|bad|poor|mass|cross|spam)
        [^,]{0,30}(?:,\ and\ for\ [^,]{0,30})?$
    | my\ name\ is\ \S+(?:\ \S+)?
        (?:\W*$|\ and\ i(?:'ll|\ will|(?:'m|\ am|\ have\ been)\ an?\ [^,]{0,40}$))
    | happy\ (?:\w+day|new\ year|holidays)(?:\ to\ [^,]{0,12})?\W*$
    | (?:das|es)\ tut\ mir\ leid\W*$ | (?:thanks|thank\ you|cheers),?\ \w+[.!]$
    | (?:h+i+|he+y+|hello+|omg|brb\ ?\w*|o+h+\ no+)\W*$
    | are\ you\ (?:a\ )?(?:real|human|bot|there)\b[^,]{0,10}$ | welcome\ to\ [^,]{0,30}$
    | no\ (?:problem|worries)\W*$ | (?:please\ )?(?:do\ not|don't)\ hesitate\ to
    | (?:can|could|may)\ (?:i|you)\ (?:please\ )?(?:have|get|provide|confirm|give\ me)\ your
        \ (?:full\ )?(?:name|e-?mail|(?:order|account|phone)\ number)[^,]{0,20}$
    | sent\ from\ (?:my|mail|outlook|yahoo)[^,]{0,30}$ | get\ outlook\ for
    | \W?(?:caution|warning|external)\b.{0,30}\b(?:e-?mail|message)\b
        .{0,30}\b(?:outside|external)
    | do\ not\ click\ (?:on\ )?(?:any\ )?links,?\ (?:o|unless)
    | (?:did\ )?(?:any\w+|you)\ (?:catch|watch|see)\ the\ (?:match|game|football|final)[^,]{0,15}$
    | (?:don't\ remind\ me|tell\ me\ about\ it)\W*(?:ha)*$
    | ¿?(?:en\ qué|cómo)\ (?:le\ |te\ )?puedo\ ayudar | wie\ kann\ ich\ (?:\w+\ ){0,2}helfen
    | comment\ puis-je\ vous\ aider | como\ posso\ (?:\w+\ )?ajud | come\ posso\ aiutar
    | (?:resolves|fixes|closes|see(?:\ also)?|testing|refs?|(?:relate[sd]|follow-?up)(?:\ to)?
        |part\ of):?(?:,?\ (?:and\ )?(?:\#\d+|\S+\.\w+/\S+))+\.?$
    | your\ (?:request|ticket|case)\ \(?\#?\d+\)?\ has\ been\ (?:updated|received|created)\W*$
    | to\ add\ (?:\w+\ )?comments?,\ (?:please\ )?reply\ to | (?:delivered|powered)\ by\ \w+\W*$
    | replying\ to\ \[?(?:comment|ticket):\d+[^:]{0,40}:$
    | (?:\w+\ ){0,2}\w+,\ \w{3}\ \d\d?,\ \d{4},\ \d\d?:\d\d(?:\ [a-z+\d]{2,6}){0,2}$
    | originally\ posted\ by\ @\S+(?:\ in(?:\ \S+)?)?$
    | please\ consider\ the\ environment
    | (?:to\ unsubscribe(?:\ from\ \w+\ \w+)?,|click\ here\ to\ unsubscribe)
    | you\ (?:are\ receiving|received)\ this | you\ don't\ often\ get\ e-?mail\ from
    | learn\ why\ this\ is\ important | view\ (?:this\ \w+\ )?in\ (?:your\ )?browser
    | (?:please\ )?do\ not\ reply\ to\ this | (?:©|copyright\ |\(c\)).{0,80}rights\ reserved
    | this\ (?:chat|call)\ (?:may|will)\ be\ (?:recorded|monitored)
    | this\ e-?mail\ (?:is\ a\ service\ from|(?:has\ been|was)\ scanned\ (?:for|by))
    | (?:ich\ hoffe,?\ (?:es\ geht|(?:sie|du|ihr)\ hatte)
        |j'espère\ que\ (?:vous|tu)\ (?:allez|vas|a)|ik\ hoop\ dat\ (?:het|alles))[^,]{0,40}$
    | (?:espero\ que|spero\ che)\ (?:\w+\ ){1,3}(?:bien|bem|bene)\W*$
    | (?:can|could)\ (?:you|every\w+)\ (?:all\ )?(?:hear\ me|see\ my\ screen)
    | (?:i\ am|i'm)\ (?:\w+\ )?sorry\ to\ (?:bother|trouble|disturb|hear)[^,]{0,20}$
    )""",
    re.VERBOSE,
)
# Two of these in a paragraph make it a notice.
_LEGAL = re.compile(
    r"confiden[tc]i[ae]l|privileged|intended (?:only|solely|recipient|for the)|addressee|prohibited"
    r"|received this \S+ (?:in error|by mistake)|notify the sender|disclaimer|no liability"
    r"|any attachments|unauthori[sz]ed (?:use|review|disclosure)|views (?:or opinions|expressed)"
    r"|vertraulich|adressat|irrtümlich|destinata(?:ire|rio)|par erreur|por error"
)
_NOTICE_START = re.compile(
    r"confidentiality|disclaimer|(?:(?:important |legal )?notice: )?"
    r"(?:this|the (?:information|contents?) (?:\w+ ){1,2}this|diese|ce|este) "
    r"(?:e-?mail|message|communication|transmission|nachricht|courriel|mensaje|correo)\b"
    r"|if you (?:are not|(?:have )?received)",
    re.I,
)
_ADDRESSEE = r"""(?:(?-i:[A-ZА-Я][\w.'/&-]{0,20})|@[\w.-]{1,30}|there|all|team|everyone|everybody
    |guys|folks|again|support|customer|service|sirs?|madam|colleagues|friends|and|or|und|zusammen|à|a
    |tous|todos|equipo|коллеги|heer|mevrouw|damen|herren|señor(?:es|as?)?|senhor(?:es|as?)?
    |signor[aei]|państwo)"""
_GREETING = re.compile(
    rf"""(?:(?:hi|hello(?!\ world)|hey|dear|greetings|good\ (?:morning|afternoon|evening|day)|hallo
        |liebe[rs]?|sehr\ geehrte[rs]?|guten\ (?:tag|morgen)|bonjour|chère?|hola|estimad[oa]s?|olá
        |buen[oa]s\ (?:días|tardes)|prezad[oa]s?|ciao|buongiorno|gentile|beste|geachte|hej|yo
        |bom\ dia|boa\ tarde|dzień\ dobry|здравствуйте|добрый\ день|привет)\b
      (?:,\ (?:all|everyone|team|guys)[,.!] | (?:[,/]?\ {_ADDRESSEE}){{0,4}}[,.:!]?$ | \ \w+[,!]*$
        | (?:\ {_ADDRESSEE}){{0,4}}?\ ?(?:[,，:!]+|\ [-–—]\ )
        |(?:\ (?:there|all|team|everyone|guys|folks))?(?=\ (?:i|we|my|our|the)\b))
    | to\ whom\ it\ may\ concern[,:]? | (?:madame|monsieur)(?:,\ monsieur)?, | (?:你好|您好)[，,！]
    | (?-i:[A-Z][a-z]{{1,12}})(?:,|\ -)$
    | (?:@[\w.-]{{1,40}}[,:]?\ ){{1,9}}(?=(?:i|we|my|our|the|can|could|please|do|any\w*|hi|hey)\b)
    )\ *""",
    re.VERBOSE | re.I,
)
_WORD = re.compile(r"\w[\w']*")
_MAX_SMALL_TALK = 120  # characters


def without_greeting(sentence: str) -> str:
    greeting = _GREETING.match(sentence)
    return sentence[greeting.end() :] if greeting and not denies(greeting[0]) else sentence


def is_courtesy(sentence: str) -> bool:
    lower = sentence[:300].lower().replace("’", "'")
    if _is_courteous(lower):
        return True
    first, comma, rest = lower.replace(", and ", ", ").partition(", ")
    return (
        bool(comma)
        and len(lower) <= _MAX_SMALL_TALK
        and _is_courteous(first)
        and _is_courteous(rest)
    )


def _is_courteous(lower: str) -> bool:
    if _STOCK.match(lower):
        return True
    # Most sentences are ruled out by a plain word, at less cost than finding all of their words.
    if len(lower) > _MAX_SMALL_TALK or any(
        w.isalpha() and w not in _SMALL_TALK for w in lower.split()
    ):
        return False
    words = _WORD.findall(lower)
    return not words or (_SMALL_TALK.issuperset(words) and not _POLITE.isdisjoint(words))


def may_open_notice(sentence: str) -> bool:
    """A legal notice runs from such a sentence to the end of its paragraph."""
    return bool(_NOTICE_START.match(sentence))


def is_notice(paragraph: str) -> bool:
    return len(set(_LEGAL.findall(paragraph[:2000].lower()))) >= 2
