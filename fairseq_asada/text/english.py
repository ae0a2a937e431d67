"""The closed word classes of English.

FUNCTION_WORDS, DANGLING and ``stem`` are part of text layer 1, so stored models depend on them.
"""

from functools import lru_cache


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ARTICLES = _words("a an the")
DETERMINERS = ARTICLES | _words("my your our their its his every")
PREPOSITIONS = _words(
    "about above across after against among around as at before behind below between by despite "
    "during for from in inside into like near of off on onto over per since than through to "
    "toward towards under until upon using versus via vs with within without"
)
CONJUNCTIONS = _words("and or but nor because although though if unless whether while whereas so")
QUESTION_WORDS = _words("how what why when where which who whom whose")
AUXILIARIES = _words(
    "am is are was were be been being do does did has have had can could may might must shall "
    "should will would isn't aren't wasn't weren't don't doesn't didn't hasn't haven't can't "
    "cannot couldn't shouldn't won't wouldn't"
)
PRONOUNS = _words(
    "i me we us you he him she her it they them this that these those there i'm i've i'd i'll "
    "we're we've you're they're"
)
RELATIVES = _words("that which who when where")
NEGATIONS = _words("not no never without cannot") | {w for w in AUXILIARIES if w.endswith("n't")}
# Before "to", these say what the writer wants to do.
GOAL_WORDS = _words("trying attempting want wanted need like way")
WRITER = _words("i i'm we we're")
# After the writer, these open a complaint.
TROUBLE_WORDS = _words("cannot can't couldn't unable")
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | CONJUNCTIONS
    | QUESTION_WORDS
    | AUXILIARIES
    | PRONOUNS
    | _words("'s not no any some such all also just then very")
)
# Words that promise another one, so that no title can end in them.
DANGLING = (
    DETERMINERS | CONJUNCTIONS | _words("of than into via versus vs per at as very whose due")
)

STEM_LETTERS = 6


@lru_cache(maxsize=1 << 17)
def stem(folded: str) -> str:
    """A crude stem, enough to see that a document repeats a word in another form."""
    if not folded.isalpha() or len(folded) <= 3:
        return folded
    for ending in ("ing", "ed", "es", "s", "e"):
        if folded.endswith(ending) and len(folded) - len(ending) >= 3:
            return folded[: -len(ending)][:STEM_LETTERS]
    return folded[:STEM_LETTERS]
