"""Cuts a message into phrases, each of which may add, change or remove one record."""

import re
from collections.abc import Sequence
from dataclasses import replace

from handrail.dialogue.ordering.sharing import share_out
from handrail.dialogue.ordering.things import (
    Phrase,
    Thing,
    Wish,
    amount_of,
    find_things,
    is_required,
    read_thing,
)
from handrail.dialogue.ordering.tokens import Token, roles
from handrail.dialogue.ordering.vocabulary import Role
from handrail.service.menus import Amount, Menu

_ACCEPTED = re.compile(r"(?:is|are|would be|sounds) (?:fine|good|great|ok|okay)")


def find_phrases(menu: Menu, tokens: Sequence[Token], ordered: bool) -> list[Phrase]:
    """`ordered` is whether there are records already."""
    return share_out(menu, _Cutter(menu, tokens, ordered).cut(), roles(tokens))


class _Cutter:
    def __init__(self, menu: Menu, tokens: Sequence[Token], ordered: bool) -> None:
        self.menu, self.tokens, self.codes, self.ordered = menu, tokens, roles(tokens), ordered
        self.phrases: list[Phrase] = []
        self.current: Phrase | None = None
        self.verb, self.verb_at = "", 0
        self.amount: Amount = ""
        self.negator = ""
        self.negated: Wish | None = None
        """The last modifier that the negator has reached."""

    def cut(self) -> list[Phrase]:
        things, at = find_things(self.menu, self.tokens), 0
        while at < len(self.tokens):
            if at in things and self.take_thing(things[at]):
                at = things[at].stop
            else:
                self.take_word(at)
                at += 1
        return self.phrases

    def begin(self, verb: str, span: range, target: Thing | None = None) -> Phrase:
        start = self.verb_at if self.verb or self.negator else span.start
        start = max(start, self.phrases[-1].end if self.phrases else 0)
        self.current = Phrase(verb, min(start, span.start), span.stop, target)
        self.phrases.append(self.current)
        return self.current

    def end_negation(self) -> None:
        self.negator, self.negated = "", None

    def take_word(self, at: int) -> None:
        token, role, current = self.tokens[at], self.codes[at], self.current
        if role == Role.MODIFIER:
            self.take_modifier(at)
        elif role in "0NRi":
            if current and current.new.wishes and self.denies_what_came_before(at):
                current.new.wishes[-1] = replace(current.new.wishes[-1], without=True)
            elif not (self.negator and self.negated is None and role == Role.NO):
                self.negator, self.negated, self.verb_at = role, None, at
        elif role == Role.COMMAND:
            self.phrases.append(Phrase(str(token.value), at, at + 1))
            self.end_negation()
            self.current, self.verb = None, ""
        elif role == Role.INSTEAD and current and current.verb == "add":
            if not any(phrase.verb == "remove" for phrase in self.phrases):
                current.verb, current.target = "change", Thing(determiner=Role.PRONOUN)
        elif role == Role.TIMES and current:
            current.new.quantity, current.end = int(token.value), at + 1
        elif role == Role.NUMBER and self.states_quantity(at):
            phrase = current if current and current.target else self.begin("change", range(at, at))
            phrase.verb, phrase.new.quantity, phrase.end = "change", int(token.value), at + 1
        else:
            self.pass_over(at)

    def denies_what_came_before(self, at: int) -> bool:
        """As in "onions I don't want", "onion free" and "as for onions, leave them off"."""
        before, after = self.codes[:at], self.codes[at + 1 :]
        if self.codes[at] == Role.REMOVE:
            return bool(re.search("M[f?,]*$", before) and re.match("p", after))
        trailing = self.codes[at] == Role.NOT and re.match("Wp?f*(?:$|[.,])", after)
        return self.tokens[at].words == "free" or bool(trailing and re.search("Mf+$", before))

    def states_quantity(self, at: int) -> bool:
        """As in "make it two", or a number that is all the message says."""
        before, after = self.codes[:at], self.codes[at + 1 :]
        if self.negator or not re.match(r"$|[.,&yibfpN]", after):
            return False
        changing = self.verb == Role.CHANGE and re.search("[CpI1o>]b?$", before[-2:])
        return bool(changing or re.fullmatch("[fb,0]*(?:Wb)?", before))

    def pass_over(self, at: int) -> None:
        """A word that names nothing may still end a negation, or say what is to be done."""
        role = self.codes[at]
        if self.negated:
            ends = role in "wb.CAWx+>" or self.tokens[at].words in ("i", "we")
            ends = ends and self.codes[at - 1 : at + 1] != "/x"
        else:
            listing = self.codes[at - 1] in "I1o,"
            ends = (
                role == "."
                or (role in ",&" and not listing)
                or (self.negator == Role.NO and role not in "xtn?")
            )
        if ends:
            self.end_negation()
        if role not in "t@?":
            self.amount = amount_of(self.tokens[at]) if role == Role.AMOUNT else ""
        if role in "CAW" and not self.negator and not (role == "W" and self.verb == "C"):
            self.verb, self.verb_at = role, at
        elif role == Role.STOP:
            self.verb = ""
        # "... and no onions on the second one" is about another record than what came before.
        aimed_elsewhere = r"[^.,&b]*?M(?:[&/,]x?M)*[@>](?:[te]?o|[te]M*[I1]|e)"
        if role in ".,&b" and re.match(aimed_elsewhere, self.codes[at + 1 : at + 16]):
            in_a_list = self.codes[at - 1 : at + 2] in ("M&M", "M,M")
            if self.current and not self.current.is_loose and not in_a_list:
                self.current = None

    def take_modifier(self, at: int) -> None:
        senses, before = self.tokens[at].senses, self.codes[max(0, at - 4) : at]
        same_kind = self.negated and self.negated.senses[0].kind == senses[0].kind
        several = self.menu.kind(senses[0].kind).several
        if self.negated and not (same_kind and several) and Role.OR not in before[-2:]:
            self.end_negation()
        if self.negated and _ACCEPTED.match(
            " ".join(t.words for t in self.tokens[at + 1 : at + 4])
        ):
            self.end_negation()
        wish = Wish(senses, self.amount, bool(self.negator))
        phrase = self.current
        item = phrase and (phrase.new.item or (phrase.target and phrase.target.item))
        unfit = phrase and item and not wish.sense_for(self.menu, item)
        if phrase is None or phrase.verb == "remove" or (unfit and before[-1:] != Role.WITH):
            phrase = self.begin("change", range(at, at))
        phrase.verb = phrase.verb or "change"
        swaps = self.verb == Role.CHANGE and re.match(
            "(?:@[te]?o?M*[I1p]?)?[>w]a?x?M", self.codes[at + 1 :]
        )
        if self.negator == Role.INSTEAD_OF or (swaps and re.search("Ct?x?$", before)):
            phrase.replaced.append(Wish(senses))
        else:
            phrase.new.wishes.append(wish)
        phrase.end, self.amount = at + 1, ""
        self.negated = wish if self.negator else None

    def take_thing(self, span: range) -> bool:
        """False if, where it stands, it is only modifiers of the phrase in hand."""
        thing = read_thing(self.menu, self.tokens[span.start : span.stop])
        before, current = self.codes[max(0, span.start - 3) : span.start], self.current
        negator = "" if self.negated else self.negator
        if self.negated and thing.item and before[-1:] == Role.OR:
            negator = self.negator
        if thing.determiner == Role.NUMBER and before[-1:] == Role.CHANGE and not thing.item:
            thing.determiner += Role.PRONOUN  # "Make one large" is one of them.
        thing.only = bool(span.start) and self.tokens[span.start - 1].words in ("just", "only")
        if thing.is_pronoun and not (negator == Role.REMOVE and before[-1:] == negator):
            if self.verb == Role.CHANGE and before[-1:] == Role.CHANGE:
                self.begin("change", span, thing)
            elif current:
                current.end = span.stop if before[-1:] == Role.ON else current.end
            return True
        if not (thing.item or thing.points) and not self.stands_alone(thing, span):
            return False
        if current and negator == Role.INSTEAD_OF and not current.target:
            current.verb, current.target = "change", thing
        elif current and current.is_loose and thing.points and re.search("[@>]$", before):
            current.target = thing
        elif negator:
            changes = not thing.item and negator != Role.REMOVE and not thing.ordinal
            if changes and re.match("[@>wf]*M", self.codes[span.stop :]):
                self.begin("change", span, thing)
                return True
            self.begin("remove", span, thing)
        elif current and self.is_replacement(current, thing, before):
            current.verb, current.new = "change", thing
        elif thing.points or (
            self.verb == Role.CHANGE and re.match("[>w][an]", self.codes[span.stop :])
        ):
            self.begin({"A": "add", "C": "change"}.get(self.verb, ""), span, thing)
        else:
            self.add(thing, span, before)
        assert self.current
        self.current.end, self.amount = span.stop, ""
        # "Remove the cola and the salad" goes on; "no cola and a salad" does not.
        if not (negator and re.match("[&/,]+[to]|/", self.codes[span.stop :])):
            self.end_negation()
        elif self.codes[span.stop] != Role.OR:
            self.negator, self.negated = Role.REMOVE, None
        return True

    def is_replacement(self, current: Phrase, thing: Thing, before: str) -> bool:
        """As in "change the coke to a sprite" and "make that two teas"."""
        untouched = current.target and current.new == Thing() and not thing.points
        return bool(untouched and self.verb == "C" and re.search("[>wpI1oM]$", before))

    def stands_alone(self, thing: Thing, span: range) -> bool:
        """Whether "a large ham" or "one with ham" is a thing of its own."""
        current, before = self.current, self.codes[max(0, span.start - 1) : span.start]
        if self.negator and not self.negated:
            return thing.determiner == Role.NUMBER and self.negator == Role.REMOVE
        if current and self.is_replacement(current, thing, before):
            return True
        if current and current.replaced:
            return False
        if thing.determiner == Role.NUMBER:
            return True
        sized = any(is_required(self.menu, wish) for wish in thing.wishes)
        if current is None or current.verb == "remove":
            several = any(self.menu.kind(w.senses[0].kind).several for w in thing.wishes)
            # Once there is an order, "I'd like a medium" corrects its size.
            alone = len(thing.wishes) == 1 and self.codes[span.stop : span.stop + 1] not in (
                "w",
                "0",
            )
            if self.ordered and sized and alone and not re.search("[&+A]", self.codes):
                return False
            return (sized or several) and before not in ("w", "@", "C")
        item = current.new.item
        if item and not all(wish.sense_for(self.menu, item) for wish in thing.wishes):
            return True
        has_size = any(is_required(self.menu, wish) for wish in current.new.wishes)
        more_follows = len(thing.wishes) > 1 or self.codes[span.stop : span.stop + 1] == "w"
        return sized and (has_size or (more_follows and before == Role.AND))

    def add(self, thing: Thing, span: range, before: str) -> None:
        current = self.current
        thing.besides = thing.another or self.verb == "A" or bool(re.search(r"\+|^&", before))
        if current and current.is_loose and (not self.ordered or before[-1:] == Role.ON):
            thing.wishes[:0] = current.new.wishes
            current.verb, current.new = "add", thing
        elif current and current.verb != "remove" and self.goes_on(current, thing, before):
            current.new.item = None if current.target else current.new.item or thing.item
            current.new.wishes += thing.wishes
        else:
            self.begin("add", span).new = thing

    def goes_on(self, phrase: Phrase, thing: Thing, before: str) -> bool:
        """Whether it names the same item over again, as in "a pie with ham and olive pizza"."""
        if thing.determiner or not thing.item or not self.menu.item(thing.item).usual:
            return False
        earlier = phrase.target or phrase.new
        if not (phrase.verb == "add" or earlier.item):
            return False
        sizes = [any(is_required(self.menu, w) for w in each.wishes) for each in (earlier, thing)]
        listed = not earlier.determiner and before[-1:] in ("&", ",")
        return earlier.item in (None, thing.item) and not all(sizes) and not listed
