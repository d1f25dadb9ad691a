"""Whether a typed reply holds nothing but agreement.

A classifier hears "sure, if it goes back to my card" as a yes. No list of conditions, hedges and
details could be complete, so this lists what a plain yes may hold and refuses everything else.
"""

import re
import unicodedata

LENGTH_LIMIT = 200

_ASSENT = """yes yeah yea yeh yep yup ya yah y aye ok okay k alright sure correct right exactly
    precisely absolutely definitely certainly indeed affirmative confirm confirmed agree agreed
    approve approved accept proceed good great fine perfect perfectly excellent lovely brilliant
    wonderful awesome fantastic cool nice super ideal terrific splendid true accurate works work
    suits suit deal happy accepted acceptable continue positive totally"""
_COURTESY = "please pls plz thanks thank thx cheers appreciate appreciated sir madam mate"
_GLUE = """i im id me you youve we it its that thats thatll thatd this these those they is are am
    be will would do does have has got sounds sound looks look seems all everything the details a
    to for with of and very much so really just quite totally completely well lot many now want
    wanted need like lets go one oh youre by can information info answer from most appears"""
_AGREEING = frozenset(_ASSENT.split())
_ALLOWED = _AGREEING | frozenset(f"{_COURTESY} {_GLUE}".split())

# Sayings that agree, although their words could do otherwise apart.
_SAYINGS = re.compile(
    r"\b(?:go (?:right )?ahead|go for it|go on|carry on|(?<!i )do (?:it|that|so)|please do"
    r"|(?:works|sounds|thats|that is) (?:much )?better"
    r"|of course|sure thing|spot on|uh huh|by all means|(?:got|nailed) it|(?:thats|that is) it"
    r"|(?:thats|that is) the one|(?:that will|thatll) do"
    r"|(?:is|thats|was)(?: exactly| just)? what i (?:want|wanted|need|said|asked for|meant))\b"
)
_CLAUSE_END = re.compile(r"[.,;:!\n]| - ")
# Allowed words can still ask ("is that right"), put off ("I will confirm") or ask for more.
_NOT_PLAIN = re.compile(
    r"(?:^|\b(?:and|so|ok|okay|yes|yeah) )(?:is|are|am|does|do|will|would|has|have|can) "
    r"(?:i|you|we|it|that|this|they|these|those|the|everything)\b"
    r"|\b(?:i|we) (?:will|would|(?:just )?(?:need|want|have) to|(?:would )?like to) "
    r"(?:confirm|look|be|go|work)\b|\b(?:need|want|like|just) (?:a|one|all|the|those|these)\b"
    r"|\b(?:for|to) now\b"
    r"|\b(?:im|i am|we are) (?:all )?(?:good|fine|ok|okay|alright)\b(?! with| to)"
    r"|\b(?:please confirm|confirm the|works now|i will)\b|\b(?:and|so|the|a|of)$"
    r"|\b(?:details|info|information)\b(?! (?:is|are|look|looks|you)\b)"
    r"|\byeah right\b|\byou sure\b|\b(?:all of|this one|a one|be sure)\b"
)
_PUNCTUATION = frozenset(" \n\t.,;:!-\u2013\u2014\U0001f642\U0001f60a")


def is_plain(text: str) -> bool:
    """False if a reply holds a condition, question, negation, hedge or new detail."""
    if len(text) > LENGTH_LIMIT:
        return False
    text = re.sub("['\u2019]", "", unicodedata.normalize("NFKC", text).lower())
    text = text.replace("\U0001f44d", " yes ")
    if ".." in text or any(not (char.isalpha() or char in _PUNCTUATION) for char in text):
        return False
    agrees = False
    for clause in _CLAUSE_END.split(text):
        spoken = " ".join(re.findall(r"\w+", clause))
        spoken = _SAYINGS.sub("agreed", spoken).removesuffix(" then")
        # "yesss" is "yes".
        words = {w if w in _ALLOWED else re.sub(r"(.)\1+$", r"\1", w) for w in spoken.split()}
        if not words <= _ALLOWED or _NOT_PLAIN.search(spoken):
            return False
        agrees = agrees or bool(words & _AGREEING)
    return agrees
