"""Finds the runs of words that name a thing, as "two large lattes" and "the second one" do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from handrail.dialogue.ordering.tokens import Sense, Token, roles
from handrail.dialogue.ordering.vocabulary import AGAIN, Role
from handrail.service.menus import Amount, Menu, item_named, kind_named

_DETERMINER = re.compile(r"(?:nt|e?t?o?n\+?|e?t?o|e?t|a\+?|e)$")
_WITHOUT_AN_ITEM = re.compile(
    r"""(?P<pointer>np|nt[Mx]*1|(?<=C)n(?=[Mx])|(?:e?t|e)?o[Mx]*1?|[te][Mx&]*1|(?<=C)tM(?=[axM])|(?<=M@)tM+(?![Mx])|p(?:M+1)?|e)
    |(?P<counted>(?:n\+?|a)x?M(?:x?M)*1?|n\+|n(?=[wN0]))""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Wish:
    """A modifier, before it is known which item it is for."""

    senses: tuple[Sense, ...]
    amount: Amount = ""
    without: bool = False

    def sense_for(self, menu: Menu, item: str) -> Sense | None:
        return next((s for s in self.senses if s.kind in item_named(menu, item).takes), None)


@dataclass
class Thing:
    item: str | None = None
    quantity: int | None = None
    wishes: list[Wish] = field(default_factory=list)
    determiner: str = ""
    """The roles of the words that lead it, such as those of "the second"."""
    ordinal: int | None = None
    section: str = ""
    plural: bool = False
    another: bool = False
    """As in "one more", which is like the last."""
    besides: bool = False
    """As in "also a pizza", which is not the one being asked about."""
    only: bool = False
    """As in "just one cola", which says how many there should be in all."""

    @property
    def points(self) -> bool:
        """Whether it speaks of something that is already ordered."""
        return bool(set(self.determiner) & set("tope"))

    @property
    def is_pronoun(self) -> bool:
        return self.determiner == Role.PRONOUN and not self.wishes


@dataclass
class Phrase:
    verb: str
    """`add`, `change`, `remove` or a command. Blank when the words do not say."""
    start: int
    end: int
    """Its tokens."""
    target: Thing | None = None
    """The record that it is about."""
    new: Thing = field(default_factory=Thing)
    replaced: list[Wish] = field(default_factory=list)

    @property
    def is_loose(self) -> bool:
        """Whether it is modifiers with nothing yet to put them on."""
        return self.verb == "change" and self.target is None and self.new.item is None


def find_things(menu: Menu, tokens: Sequence[Token]) -> dict[int, range]:
    """The spans that may name a thing, by where they start."""
    codes = roles(tokens)
    spans: list[range] = []
    for found in re.finditer("I+", codes):
        start = found.start()
        # "Margherita pizza" is one thing, and "coke sprite" is two.
        for at in range(start, found.end()):
            item = item_named(menu, str(tokens[at].value))
            if at > start and item.usual:
                spans[-1] = range(spans[-1].start, at + 1)
            else:
                floor = spans[-1].stop if spans else 0
                spans.append(range(_start_of(menu, tokens, codes, at, floor), at + 1))
    rest = list(codes)
    for span in spans:
        rest[span.start : span.stop] = "#" * len(span)
    spans += [range(*found.span()) for found in _WITHOUT_AN_ITEM.finditer("".join(rest))]
    return {span.start: _with_its_description(codes, span) for span in spans}


def _with_its_description(codes: str, span: range) -> range:
    """In "remove the one with ham", the ham says which one, and is not asked for."""
    before, after = codes[max(0, span.start - 3) : span.start], codes[span.stop :]
    if codes[span.start] != Role.THE:
        return span
    if re.search("(?:R|NW?|M[@>])$", before):
        described = re.match("wM(?:&M)*", after)
    else:
        described = re.match("wM(?=[Mx>])" if before[-1:] == Role.CHANGE else "wM(?=C)", after)
    return range(span.start, span.stop + described.end()) if described else span


def _start_of(menu: Menu, tokens: Sequence[Token], codes: str, at: int, floor: int) -> int:
    item, start, joined = str(tokens[at].value), at, False
    unjoined = at
    while start > floor:
        token = tokens[start - 1]
        if token.role in "&," and codes[start] in "Mx0?" and codes[start - 2 : start - 1] in "M,?":
            joined = True
        elif token.role == Role.MODIFIER:
            if joined and not Wish(token.senses).sense_for(menu, item):
                return unjoined
        elif token.role not in "x?" and not (token.role == Role.NO and codes[start] == "M"):
            break
        start -= 1
        unjoined = unjoined if joined else start
    if determiner := _DETERMINER.search(codes, max(floor, start - 5), start):
        return determiner.start()
    start = unjoined if floor else start
    return start + len(codes[start:at]) - len(codes[start:at].lstrip("&,?"))


def read_thing(menu: Menu, tokens: Sequence[Token]) -> Thing:
    thing = Thing()
    amount: Amount = ""
    without = False
    for token in tokens:
        match token.role:
            case Role.ITEM:
                thing.item = thing.item or str(token.value)
            case Role.MODIFIER:
                thing.wishes.append(Wish(token.senses, amount, without))
                amount, without = "", False
            case Role.AMOUNT:
                amount = amount_of(token)
            case Role.NO:
                without = True
            case Role.NUMBER:
                thing.quantity = int(token.value)
            case Role.ONE if isinstance(token.value, str):
                thing.section = str(token.value)
            case Role.ORDINAL:
                thing.ordinal = int(token.value)
        thing.another |= token.role == Role.MORE or token.words in AGAIN
        thing.determiner += token.role if token.role in "natope" else ""
    last = tokens[-1].words
    ends_in_s = tokens[-1].role in "I1" and last.endswith("s")
    thing.plural = last in ("them", "they") or (ends_in_s and not (thing.item or "").endswith("s"))
    return thing


def amount_of(token: Token) -> Amount:
    return "extra" if token.value == "extra" else "light"


def implied_item(menu: Menu, wishes: Sequence[Wish]) -> str | None:
    """The item meant by modifiers alone, as in "a large pepperoni"."""
    fitting = [i for i in menu.items if all(wish.sense_for(menu, i.name) for wish in wishes)]
    if len(fitting) > 1:
        fitting = [item for item in fitting if item.usual]
    return fitting[0].name if len(fitting) == 1 else None


def is_required(menu: Menu, wish: Wish) -> bool:
    return any(kind_named(menu, sense.kind).required for sense in wish.senses)
