"""Greetings, small talk, stock phrases and legal notices: sentences that any message could have."""

import re

from fairseq_asada.text.english import FUNCTION_WORDS

_SMALL_TALK = (FUNCTION_WORDS - {"not", "cannot"}) | frozenset(
    """hi hello hey hiya howdy yo greetings dear good great nice lovely wonderful morning afternoon
    evening night day days week weekend today everyone everybody team folks guys sir madam ok okay
    yes yeah yep sure oh ah hmm ugh lol haha wow cool awesome perfect alright right well fine thanks
    thank thx ty much lot many again advance cheers bye goodbye welcome please pls sorry apologies
    apologize apologise inconvenience trouble bother hear hope hoping doing going help helps assist
    assistance appreciate appreciated greatly really advice ideas idea suggestions thoughts anyone
    someone anything else let know need questions question further feel free hesitate contact reach
    look looking forward hearing soon moment minute sec second one hold wait check happy glad
    understand see got here fyi below attached kindly regards best time patience quick worries
    that's it's what's how's let's you've you'll you'd we'll pleasure talk later care take hallo
    guten tag morgen danke vielen dank bonjour bonsoir salut merci beaucoup d'avance hola buenos
    buenas días tardes gracias muchas olá obrigado obrigada ciao buongiorno grazie привет
    здравствуйте спасибо добрый день 你好 您好 谢谢 こんにちは お世話になっております""".split()
)
_STOCK = re.compile(
    r"""(?:\w+[,!]\ )?(?:
      thanks?(?:\ you)?(?:\ \w+\ much|\ a\ lot)?\ for\ (?:contacting|reaching|getting|calling
        |choosing|waiting|holding|writing|taking|filing|reporting|reading|being
        |(?:your|the|this|all)\ (?:\w+\ ){0,2}(?:reply|response|e?-?mail|message|work|support|project))
    | (?:i\ |we\ )?(?:hope|trust)\ (?:that\ )?(?:this|my)\ \w+\ finds
    | (?:i\ )?hope\ (?:that\ )?(?:you|all|every\w+)(?:'re|\ (?:all\ )?(?:had|have|are|is|enjoyed))\b
        [^,]{0,40}$
    | (?:sorry|apologies)\ for\ (?:the|my)\ (?:late|delay|slow|long|bad|poor)[^,]{0,30}$
    | my\ name\ is\ [^,]{0,25}(?:$|\ and\ i(?:'ll|\ will)) | welcome\ to\ [^,]{0,30}$
    | (?:can|could|may)\ (?:i|you)\ (?:please\ )?(?:have|get|provide|confirm|give\ me)\ your\b
    | sent\ from\ (?:my|mail|outlook|yahoo) | get\ outlook\ for
    | (?:caution|warning|external)\b.{0,40}\b(?:originated|outside|external)
    | do\ not\ click\ (?:on\ )?(?:any\ )?links\ or | please\ consider\ the\ environment
    | (?:to\ |click\ here\ to\ )unsubscribe | you\ (?:are\ receiving|received)\ this
    | view\ (?:this\ \w+\ )?in\ (?:your\ )?browser | (?:please\ )?do\ not\ reply\ to\ this
    | (?:©|copyright\ ).{0,80}rights\ reserved
    )""",
    re.VERBOSE | re.I,
)
# Two of these in a paragraph make it a notice.
_LEGAL = re.compile(
    r"confidential|privileged|intended (?:only|solely|recipient|for the)|addressee|prohibited"
    r"|received this \S+ (?:in error|by mistake)|notify the sender|disclaimer|no liability"
    r"|any attachments|unauthori[sz]ed (?:use|review|disclosure)|views (?:or opinions|expressed)"
)
_NOTICE_START = re.compile(
    r"confidentiality|disclaimer|(?:this|the (?:information|contents?) \w+ (?:in )?this) "
    r"(?:e-?mail|message|communication|transmission)\b|if you (?:are not|(?:have )?received)"
)
_GREETING = re.compile(
    r"""(?:(?:hi|hello|hey|dear|greetings|good\ (?:morning|afternoon|evening|day)|hallo|liebe[rs]?
        |sehr\ geehrte[rs]?|guten\ (?:tag|morgen)|bonjour|chère?|hola|estimad[oa]s?|olá|ciao|beste
        |здравствуйте|добрый\ день|привет)\b
      (?:(?:\ [\w.'/&-]{1,20}){0,4}?\ ?(?:[,:!]+|\ [-–—]\ )|(?:\ [\w.'-]{1,20}){0,2}\.?$
        |(?:\ (?:there|all|team|everyone|guys|folks))?(?=\ (?:i|we|my|our|the)\b))
    | to\ whom\ it\ may\ concern[,:]? | (?:@[\w.-]+[,:]?\ )+ | (?:你好|您好)[，,！]) \ *""",
    re.VERBOSE | re.I,
)
_WORD = re.compile(r"\w[\w']*")
_MAX_SMALL_TALK = 120  # characters


def without_greeting(sentence: str) -> str:
    greeting = _GREETING.match(sentence)
    return sentence[greeting.end() :] if greeting else sentence


def is_courtesy(sentence: str) -> bool:
    if _STOCK.match(sentence):
        return True
    if len(sentence) > _MAX_SMALL_TALK:
        return False
    words = _WORD.findall(sentence.lower().replace("’", "'"))
    denies = any(word.endswith("n't") for word in words)
    return _SMALL_TALK.issuperset(words) and not denies


def opens_notice(sentence: str, paragraph: str) -> bool:
    """Whether a legal notice starts with this sentence. It runs to the end of its paragraph."""
    if not _NOTICE_START.match(sentence[:80].lower()):
        return False
    return len(set(_LEGAL.findall(paragraph[:2000].lower()))) >= 2
