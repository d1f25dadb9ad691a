"""Finds the records that words such as "it" and "the large one" may mean."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from handrail.dialogue.ordering.things import Phrase, Thing, Wish
from handrail.dialogue.ordering.vocabulary import LAST, OTHER, Role
from handrail.service.menus import Menu, MenuRecord, item_named, kinds_lacking


@dataclass
class Finder:
    menu: Menu
    records: list[MenuRecord]
    focus: int
    """The record last spoken of, which "it" means."""
    touched: list[int] = field(default_factory=list)
    """The records that this message has spoken of."""

    def candidates(self, phrase: Phrase) -> list[int]:
        """The records that a phrase may be about."""
        target, everyone = phrase.target or Thing(), range(len(self.records))
        found = [at for at in everyone if self.fits(self.records[at], target)]
        if target.ordinal == OTHER:
            return [at for at in found if at != self.focus]
        if target.ordinal is not None:
            return found[-1:] if target.ordinal == LAST else found[target.ordinal :][:1]
        fitting = [at for at in found if phrase.new.item or self.takes(at, phrase.new.wishes)]
        found = fitting or (found if phrase.target else [])
        if target.is_pronoun and phrase.new.item:
            found = self._most_like(phrase.new.item, found)
        if Role.EVERY in target.determiner:
            return found
        unwanted = [*phrase.replaced, *(wish for wish in phrase.new.wishes if wish.without)]
        having = [at for at in found if any(_has(self.records[at], wish) for wish in unwanted)]
        if just_now := [at for at in self.touched if at in found]:
            return just_now[-1:]
        if target.item or target.wishes or target.section:
            return having or found
        if target.plural and found and self.records[self.focus].quantity == 1:
            return found
        if phrase.target is None and (asked := self.awaited(found, phrase.new.wishes)):
            return asked
        if having and self.focus not in having and phrase.target is None:
            return having
        return [self.focus] if self.focus in found else found[-1:]

    def _most_like(self, item: str, among: list[int]) -> list[int]:
        """In "make that two colas", a drink is meant even if a pizza came after it."""
        section = item_named(self.menu, item).section
        kin = [
            at for at in among if item_named(self.menu, self.records[at].item).section == section
        ]
        same = [at for at in kin if self.records[at].item == item]
        return same or kin or among

    def fits(self, record: MenuRecord, thing: Thing) -> bool:
        if thing.item and thing.item != record.item:
            named = item_named(self.menu, thing.item)
            if not (named.usual and named.section == item_named(self.menu, record.item).section):
                return False
        in_section = thing.section in ("", item_named(self.menu, record.item).section)
        return in_section and all(_has(record, wish) for wish in thing.wishes)

    def takes(self, at: int, wishes: Sequence[Wish]) -> bool:
        return all(wish.sense_for(self.menu, self.records[at].item) for wish in wishes)

    def awaited(self, among: Sequence[int], wishes: Sequence[Wish]) -> list[int]:
        """The first record that lacks a required kind which the wishes supply."""
        kinds = {sense.kind for wish in wishes for sense in wish.senses}
        lacking = (
            at
            for at in among
            if kinds & {k.name for k in kinds_lacking(self.menu, self.records[at])}
        )
        return list(lacking)[:1]


def _has(record: MenuRecord, wish: Wish) -> bool:
    return any((c.kind, c.name) in wish.senses and not c.without for c in record.modifiers)
