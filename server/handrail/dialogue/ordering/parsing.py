"""What code alone makes of a message: its phrases, and the words that it could not place."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from handrail.dialogue.ordering.phrases import find_phrases
from handrail.dialogue.ordering.things import Phrase
from handrail.dialogue.ordering.tokens import Token, roles, tokenize
from handrail.dialogue.ordering.vocabulary import Role
from handrail.service.menus import Menu, kind_named

MOST_QUOTED = 60
_QUESTION = re.compile(r"Q.*?(?=\.|[,&b]f*[WACRna]|(?<=[^Q>])W+f*[an]|$)")
# A quantity and a name that ends in a strange word: "a chicken burger", "two large milkshakes".
_STRANGE_ITEM = re.compile(
    r"(?:[na][Mx?]*\?|(?<![wM&,/x0NRtaI@])M+\?+)(?![Mx?&,]*[MI]I|[Mx?]*[IM])"
)
_ITS_MODIFIERS = re.compile(r"(?:w(?:[xM?0N]|[&,](?=[xM0N]))*)?")
_ASKS_FOR = re.compile(r"(?:[wx0NRAW]t?|[MI][&,/]+|^&|C[pI1o>]+)$")


@dataclass(frozen=True)
class Stray:
    """Words that are in no phrase."""

    words: str
    clause: str
    at: int
    asked_for: bool = False
    """Whether they stand where the name of a dish would."""
    nearest: str = ""
    """The name beside them that was taken, as cheese is for "goat cheese"."""
    refused: bool = False
    """Whether they ask to go without something, as "no nuts" does."""


@dataclass(frozen=True)
class Parsed:
    text: str
    tokens: Sequence[Token]
    phrases: Sequence[Phrase]
    strays: Sequence[Stray]
    questions: Sequence[str]

    @property
    def is_plain(self) -> bool:
        """Whether it is about the order and nothing else, so that no reader need look for more."""
        return bool(self.phrases) and not (self.strays or self.questions)

    def quote(self, start: int, end: int) -> str:
        return shorten(self.text[self.tokens[start].start : self.tokens[end - 1].end])

    def clause_around(self, start: int, end: int) -> str:
        while start and self.tokens[start - 1].role not in ".,&":
            start -= 1
        while end < len(self.tokens) and self.tokens[end].role not in ".,&":
            end += 1
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]


def shorten(words: str) -> str:
    words = " ".join(words.split())
    return words if len(words) <= MOST_QUOTED else f"{words[:MOST_QUOTED]}\u2026"


def parse(menu: Menu, text: str, ordered: bool) -> Parsed:
    tokens = tokenize(menu, text)
    whole = Parsed(text, tuple(tokens), (), (), ())
    strays, questions = [], []

    def set_aside(start: int, end: int) -> None:
        tokens[start:end] = [replace(token, role=Role.STOP) for token in tokens[start:end]]

    def stray(start: int, end: int, asked_for: bool, nearest: str = "") -> None:
        clause, refused = whole.clause_around(start, end), whole.tokens[start].role in "0N"
        strays.append(Stray(whole.quote(start, end), clause, start, asked_for, nearest, refused))

    for found in _QUESTION.finditer(roles(tokens)):
        if Role.COMMAND not in found[0]:
            questions.append(whole.quote(*found.span()))
            set_aside(*found.span())
    codes = roles(tokens)
    for found in _STRANGE_ITEM.finditer(codes):
        start, end = found.span()
        if _names_an_item(menu, tokens[start:end], codes[:start], codes[end:]):
            stray(start + (codes[start] in "na"), end, True)
            modifiers = _ITS_MODIFIERS.match(codes, end)
            set_aside(start, modifiers.end() if modifiers else end)
    phrases = find_phrases(menu, tokens, ordered)
    codes = roles(tokens)
    for found in re.finditer(r"\?+", codes):
        start, end = found.span()
        before, following = codes[max(0, start - 4) : start], codes[end : end + 1]
        if following in ("M", "I") and (_ASKS_FOR.search(before) or before[-1:] in ("a", "n", "M")):
            name = tokens[end].value or tokens[end].senses[0].name
            stray(start, end + 1, True, str(name))
        elif before[-1:] in ("0", "N") and following in ("", *".,&/b@"):
            stray(start - 1, end, True)
        else:
            stray(start, end, bool(_ASKS_FOR.search(before)) and following in ("", *".,&/b@w+y"))
    for at, code in enumerate(codes):
        if code in "n*" and not any(phrase.start <= at < phrase.end for phrase in phrases):
            stray(at, at + 1, False)
    return Parsed(text, whole.tokens, phrases, sorted(strays, key=lambda s: s.at), questions)


def _names_an_item(menu: Menu, tokens: Sequence[Token], before: str, after: str) -> bool:
    several = [kind_named(menu, token.senses[0].kind).several for token in tokens if token.senses]
    if tokens[0].role not in "na":
        # Without a quantity, only "chicken wings" at the head of a wish; not "ham though".
        return bool(re.search(r"(?:^|[.WA])$", before)) and after[:1] in ("", *".,&w")
    # Modifiers that belong to the phrase before are followed by all sorts of chat.
    leads = re.search(r"(?:^|[.,&bWA+>wp])$", before)
    return bool(leads) and not (len(several) > 2 or re.search(r"f>$", before))
