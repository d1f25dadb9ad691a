"""The little English that the dialogue knows: clauses, joining words, positions, capitals."""

import re

MOST_CLAUSES = 8

_BREAK = re.compile(
    r"(?<=[.?!;,])\s+|\s*\n\s*|\s+[-\u2013\u2014]+\s+"
    r"|(?<!\band)\s+(?=(?:and|but|also|plus|then|by the way|btw)\b)",
    re.IGNORECASE,
)
_ADDS = re.compile(
    r"\b(also|as well|plus|another thing|two things|second(ly)?|separately|additionally"
    r"|after that|afterwards|and then|while (you|i)('re|'m| are| am| have))\b|\btoo\W*$",
    re.IGNORECASE,
)
_JOINS = re.compile(r"\band\b|&|[,.] then\b|\?.+\?", re.IGNORECASE | re.DOTALL)
_AND_A_VERB = re.compile(
    r"and (?!(i|it|its|im|ive|we|you|your|he|she|they|my|our|the|an?|this|that|these|there|now"
    r"|still|no|not|nothing|one|\w+ed|\w+n't)\b)",
    re.IGNORECASE,
)
_ASKS = re.compile(
    r"\b((can|could|would|will) (you|u|i)|i('d| would)? (like|need|want)|please|pls)\b|\?",
    re.IGNORECASE,
)
_PIVOTS = re.compile(
    r"\b(actually|instead|rather|first|before|wait|hang on|hold on|forget|by the way|btw)\b|\?",
    re.IGNORECASE,
)
_CORRECTS = re.compile(r"\b(sorry|i meant?|no wait|instead|rather|scratch that)\b", re.IGNORECASE)
_IF_AUTOMATED = re.compile(
    r"\W*((hi|hey|hello|wait|so|sorry|um|ok)\W+)*"
    r"((are|r) (you|u)|is (this|that|it)|am i (talking|speaking|chatting) (to|with))"
    r"( (just|even|really|an?|some|or|actual|real|live)){0,4}"
    r"( (real|(chat ?|ro)?bot|ai|automated|machine|computer|human|person)( or)?( an?)?){1,4}\W*",
    re.IGNORECASE,
)
_ORDINALS = [
    ("first", "1st", "1", "top", "former"),
    ("second", "2nd", "2", "two"),
    ("third", "3rd", "3", "three"),
    ("fourth", "4th", "4", "four"),
    ("fifth", "5th", "5", "five"),
    ("sixth", "6th", "6", "six"),
]
_AROUND_AN_ORDINAL = re.compile(
    r"\b(the|one|option|choice|item|button|number|please|pls|thanks|i|i'll|i'd|it's|its|it|is"
    r"|that|that's|mean|meant|want|like|take|pick|choose|go|with|just|oh|um|ok|okay|yes|yeah"
    r"|sorry|on|in|list|of|those|them|these|you|listed|showed|think|my|most|order)\b(?!')"
)


def clauses(text: str) -> list[str]:
    """The clauses of a message. Past the limit, the rest stays together as the last."""
    return [part for part in _BREAK.split(text.strip(), maxsplit=MOST_CLAUSES - 1) if part]


def words(text: str) -> list[str]:
    return re.findall(r"[\w']+", text.casefold().replace("\u2019", "'"))


def adds(text: str) -> bool:
    """Whether it brings up something besides what is in hand, as "also" does."""
    return bool(_ADDS.search(text))


def asks_if_automated(text: str) -> bool:
    return bool(_IF_AUTOMATED.fullmatch(text))


def joins(text: str) -> bool:
    return bool(_JOINS.search(text))


def shares_a_subject(clause: str) -> bool:
    """As "and reset my password" does with the clause before it, and "and it is torn" does not."""
    return bool(_AND_A_VERB.match(clause))


def asks(text: str) -> bool:
    """Whether it is put as a request or a question, and does not only tell."""
    return bool(_ASKS.search(text))


def pivots(text: str) -> bool:
    """Whether it turns away from the agent's question."""
    return bool(_PIVOTS.search(text))


def corrects(text: str) -> bool:
    """Whether its later words take the place of its earlier ones."""
    return bool(_CORRECTS.search(text))


def names(text: str, *phrases: str) -> bool:
    """Whether it holds one of the phrases, word for word."""
    padded = f" {' '.join(words(text))} "
    return any(f" {' '.join(words(phrase))} " in padded for phrase in phrases)


def position(text: str, count: int) -> int | None:
    """The index among `count` things that "the second one" points at, if that is all it says."""
    match _AROUND_AN_ORDINAL.sub(" ", " ".join(words(text))).split():
        case ["last" | "latter" | "bottom" | "latest" | "newest" | "recent"] if count:
            return count - 1
        case ["oldest" | "earliest"] if count:
            return 0
        case ["middle"] if count == 3:
            return 1
        case [word]:
            return next((i for i, forms in enumerate(_ORDINALS[:count]) if word in forms), None)
    return None


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]
