"""Cuts a message into phrases, each of which may add, change or remove one record.

The patterns here match the letters of `vocabulary.Role`, one for each token.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from handrail.dialogue.ordering.scope import Scope
from handrail.dialogue.ordering.sharing import share_out
from handrail.dialogue.ordering.things import (
    Phrase,
    Thing,
    Wish,
    find_things,
    is_required,
    read_thing,
)
from handrail.dialogue.ordering.tokens import Token, roles
from handrail.dialogue.ordering.vocabulary import Role
from handrail.service.menus import Menu, item_named, kind_named

_FOR_ANOTHER = re.compile("(?:@[te]?o?M*[I1p]?)?[>w]a?x?M")


def find_phrases(menu: Menu, tokens: Sequence[Token], ordered: bool) -> list[Phrase]:
    """`ordered` is whether there are records already."""
    return share_out(menu, _Cutter(menu, tokens, ordered).cut(), roles(tokens))


class _Cutter:
    def __init__(self, menu: Menu, tokens: Sequence[Token], ordered: bool) -> None:
        self.menu, self.tokens, self.codes, self.ordered = menu, tokens, roles(tokens), ordered
        self.phrases: list[Phrase] = []
        self.current: Phrase | None = None
        self.scope = Scope(tokens, self.codes)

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
        start = self.scope.verb_at if self.scope.verb or self.scope.negator else span.start
        start = max(start, self.phrases[-1].end if self.phrases else 0)
        self.current = Phrase(verb, min(start, span.start), span.stop, target)
        self.phrases.append(self.current)
        return self.current

    def take_word(self, at: int) -> None:
        token, role, current = self.tokens[at], self.codes[at], self.current
        if role == Role.MODIFIER:
            self.take_modifier(at)
        elif role in "0NRi":
            if current and current.new.wishes and self.scope.denies_what_came_before(at):
                current.new.wishes[-1] = replace(current.new.wishes[-1], without=True)
            elif not (self.scope.negator and self.scope.negated is None and role == Role.NO):
                self.scope.negator, self.scope.negated, self.scope.verb_at = role, None, at
        elif role == Role.COMMAND:
            self.phrases.append(Phrase(str(token.value), at, at + 1))
            self.scope.end_negation()
            self.current, self.scope.verb = None, ""
        elif role == Role.INSTEAD and current and current.verb == "add":
            if not any(phrase.verb == "remove" for phrase in self.phrases):
                current.verb, current.target = "change", Thing(determiner=Role.PRONOUN)
        elif role == Role.TIMES and current:
            current.new.quantity, current.end = int(token.value), at + 1
        elif role == Role.NUMBER and self.scope.states_quantity(at):
            phrase = current if current and current.target else self.begin("change", range(at, at))
            phrase.verb, phrase.new.quantity, phrase.end = "change", int(token.value), at + 1
        else:
            self.scope.pass_over(at)
            if current and not current.is_loose and self.scope.turns_to_another(at):
                self.current = None

    def take_modifier(self, at: int) -> None:
        senses, before = self.tokens[at].senses, self.codes[max(0, at - 4) : at]
        wish = self.scope.reach(self.menu, at)
        phrase = self.current
        item = phrase and (phrase.new.item or (phrase.target and phrase.target.item))
        unfit = phrase and item and not wish.sense_for(self.menu, item)
        if phrase is None or phrase.verb == "remove" or (unfit and before[-1:] != Role.WITH):
            phrase = self.begin("change", range(at, at))
        phrase.verb = phrase.verb or "change"
        swaps = self.scope.verb == Role.CHANGE and _FOR_ANOTHER.match(self.codes, at + 1)
        if self.scope.negator == Role.INSTEAD_OF or (swaps and re.search("Ct?x?$", before)):
            phrase.replaced.append(Wish(senses))
        else:
            phrase.new.wishes.append(wish)
        phrase.end = at + 1

    def take_thing(self, span: range) -> bool:
        """False if, where it stands, it is only modifiers of the phrase in hand."""
        thing = read_thing(self.menu, self.tokens[span.start : span.stop])
        before, after = self.codes[max(0, span.start - 3) : span.start], self.codes[span.stop :]
        current = self.current
        negator = "" if self.scope.negated else self.scope.negator
        if self.scope.negated and thing.item and before[-1:] == Role.OR:
            negator = self.scope.negator
        if thing.determiner == Role.NUMBER and before[-1:] == Role.CHANGE and not thing.item:
            thing.determiner += Role.PRONOUN  # "Make one large" is one of them.
        thing.only = bool(span.start) and self.tokens[span.start - 1].words in ("just", "only")
        if thing.is_pronoun and not (negator == Role.REMOVE and before[-1:] == negator):
            if self.scope.verb == Role.CHANGE and before[-1:] == Role.CHANGE:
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
            # "I don't want the pizza to have ham" keeps the pizza.
            if negator == Role.NOT and thing.points and re.match("[@>wWf]*M", after):
                self.begin("change", span, thing)
                return True
            self.begin("remove", span, thing)
        elif current and self.is_replacement(current, thing, before):
            current.verb, current.new = "change", thing
        elif thing.points or (self.scope.verb == Role.CHANGE and re.match("[>w][an]", after)):
            self.begin({"A": "add", "C": "change"}.get(self.scope.verb, ""), span, thing)
        else:
            self.add(thing, span, before)
        assert self.current
        self.current.end, self.scope.amount = span.stop, ""
        # "Remove the cola and the salad" goes on; "no cola and a salad" does not.
        if not (negator and re.match("[&/,]+[to]|/", after)):
            self.scope.end_negation()
        elif after[0] != Role.OR:
            self.scope.negator, self.scope.negated = Role.REMOVE, None
        return True

    def is_replacement(self, current: Phrase, thing: Thing, before: str) -> bool:
        """As in "change the coke to a sprite" and "make that two teas"."""
        untouched = current.target and current.new == Thing() and not thing.points
        return bool(untouched and self.scope.verb == "C" and re.search("[>wpI1oM]$", before))

    def stands_alone(self, thing: Thing, span: range) -> bool:
        """Whether "a large ham" or "one with ham" is a thing of its own."""
        current, before = self.current, self.codes[max(0, span.start - 1) : span.start]
        after = self.codes[span.stop : span.stop + 1]
        if self.scope.negator and not self.scope.negated:
            return thing.determiner == Role.NUMBER and self.scope.negator == Role.REMOVE
        if current and self.is_replacement(current, thing, before):
            return True
        if current and current.replaced:
            return False
        if thing.determiner == Role.NUMBER:
            return True
        sized = any(is_required(self.menu, wish) for wish in thing.wishes)
        if current is None or current.verb == "remove":
            several = any(kind_named(self.menu, w.senses[0].kind).several for w in thing.wishes)
            # Once there is an order, "I'd like a medium" corrects its size.
            alone = len(thing.wishes) == 1 and after not in ("w", "0")
            if self.ordered and sized and alone and not re.search("[&+A]", self.codes):
                return False
            return (sized or several) and before not in ("w", "@", "C")
        item = current.new.item
        if item and not all(wish.sense_for(self.menu, item) for wish in thing.wishes):
            return True
        has_size = any(is_required(self.menu, wish) for wish in current.new.wishes)
        more_follows = len(thing.wishes) > 1 or after == Role.WITH
        return sized and (has_size or (more_follows and before == Role.AND))

    def add(self, thing: Thing, span: range, before: str) -> None:
        current = self.current
        thing.besides = thing.another or self.scope.verb == "A" or bool(re.search(r"\+|^&", before))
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
        if thing.determiner or not thing.item or not item_named(self.menu, thing.item).usual:
            return False
        earlier = phrase.target or phrase.new
        if not (phrase.verb == "add" or earlier.item):
            return False
        sizes = [any(is_required(self.menu, w) for w in each.wishes) for each in (earlier, thing)]
        listed = not earlier.determiner and before[-1:] in ("&", ",")
        return earlier.item in (None, thing.item) and not all(sizes) and not listed
