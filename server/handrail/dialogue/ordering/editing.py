"""Carries phrases out on a copy of the records, noting whatever it has to leave."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from handrail.dialogue.ordering.finding import Finder
from handrail.dialogue.ordering.things import Thing, Wish, implied_item, is_required
from handrail.dialogue.ordering.tokens import Sense
from handrail.service.menus import Chosen, MenuRecord, item_named, kind_named, kinds_lacking

Notice = tuple[str, dict[str, object]]
"""A line to say, with its values."""


@dataclass
class Editor(Finder):
    notices: list[Notice] = field(default_factory=list)

    def note(self, line: str, **values: object) -> None:
        if (f"repeat.{line}", values) not in self.notices:
            self.notices.append((f"repeat.{line}", values))

    def add(self, thing: Thing, words: str) -> None:
        if (at := self._being_described(thing)) is not None:
            self.change(at, thing)
            return
        if thing.another and not thing.item and not thing.wishes and self.records:
            more = self.records[self.focus].quantity + (thing.quantity or 1)
            self.change(self.focus, Thing(quantity=more))
            return
        item = thing.item or self._item_of(thing)
        if item is None:
            self.note("which-item", words=words)
            return
        record = self._changed(MenuRecord(item=item), thing)
        if record is None:
            return
        same = [at for at, each in enumerate(self.records) if self._repeats(record, each, thing)]
        if same and not self.touched:
            more = record.quantity + (0 if thing.only else self.records[same[-1]].quantity)
            self.change(same[-1], Thing(quantity=more))
        elif len(self.records) >= self.menu.most_records:
            self.note("too-long", most=self.menu.most_records, words=words)
        else:
            self.records.append(record)
            self._touch(len(self.records) - 1)

    def _repeats(self, new: MenuRecord, old: MenuRecord, thing: Thing) -> bool:
        if new.item != old.item or kinds_lacking(self.menu, old):
            return False
        like_before = (thing.only or thing.another) and not thing.wishes
        return like_before or set(new.modifiers) == set(old.modifiers)

    def _item_of(self, thing: Thing) -> str | None:
        """In "two large cokes and one small", the item is the one before."""
        sizes_only = all(is_required(self.menu, wish) for wish in thing.wishes)
        if self.records and sizes_only and self.takes(self.focus, thing.wishes):
            return self.records[self.focus].item
        return implied_item(self.menu, thing.wishes) if thing.wishes else None

    def _being_described(self, thing: Thing) -> int | None:
        """After "a pizza" and "which size?", "a large pepperoni" is that same pizza."""
        at = next(
            (at for at, each in enumerate(self.records) if kinds_lacking(self.menu, each)), None
        )
        if at is None or self.touched or thing.besides:
            return None
        record = self.records[at]
        blank = (
            item_named(self.menu, record.item).usual
            and not record.modifiers
            and record.quantity == 1
        )
        if thing.item and not self.fits(record, Thing(thing.item)):
            kin = self.fits(MenuRecord(item=thing.item), Thing(record.item))
            return at if blank and kin else None
        answers = self.awaited([at], thing.wishes) and thing.quantity in (None, record.quantity)
        return (
            at if self.takes(at, thing.wishes) and (answers or (blank and thing.wishes)) else None
        )

    def change(
        self, at: int, new: Thing, replaced: Sequence[Wish] = (), some: int | None = None
    ) -> None:
        """`some` is how many of the record's quantity are meant, if not all."""
        old = self.records[at]
        kept = [c for c in old.modifiers if not any((c.kind, c.name) in w.senses for w in replaced)]
        record = self._changed(old.model_copy(update={"modifiers": tuple(kept)}), new)
        if record is None:
            return
        if some and some < old.quantity:
            if len(self.records) >= self.menu.most_records:
                self.note("too-long", most=self.menu.most_records, words=record.item)
                return
            self.records[at] = old.model_copy(update={"quantity": old.quantity - some})
            self.records.append(record.model_copy(update={"quantity": some}))
            at = len(self.records) - 1
        else:
            self.records[at] = record
        self._touch(at)

    def remove(self, at: int, some: int | None = None) -> None:
        left = self.records[at].quantity - some if some else 0
        if left > 0:
            self.change(at, Thing(quantity=left))
        else:
            del self.records[at]
            self.touched = [each - (each > at) for each in self.touched if each != at]
            self.focus = max(0, len(self.records) - 1)

    def _touch(self, at: int) -> None:
        self.focus = at
        self.touched.append(at)

    def _changed(self, record: MenuRecord, new: Thing) -> MenuRecord | None:
        item = new.item or record.item
        if new.item and self.fits(record, Thing(new.item)):
            item = record.item
        quantity = record.quantity if new.quantity is None else new.quantity
        if not 0 < quantity <= self.menu.most_of_one:
            self.note("too-many", most=self.menu.most_of_one, item=item)
            return None
        chosen: list[Chosen] = []
        carried = [self._as_wish(each) for each in record.modifiers]
        for wish in (*carried, *new.wishes):
            if sense := wish.sense_for(self.menu, item):
                asked = Chosen(**sense._asdict(), amount=wish.amount, without=wish.without)
                chosen = self._with(chosen, asked)
                if asked.amount and not kind_named(self.menu, asked.kind).several:
                    self.note("nearest", words=str(asked), taken=asked.name)
            elif not wish.without:
                self.note("not-with", item=item, modifier=wish.senses[0].name)
        return MenuRecord(item=item, quantity=quantity, modifiers=tuple(chosen))

    def _as_wish(self, chosen: Chosen) -> Wish:
        """By name, so that a large coffee can become a large tea of another kind of size."""
        kinds = [k.name for k in self.menu.kinds if any(m.name == chosen.name for m in k.modifiers)]
        return Wish(
            tuple(Sense(kind, chosen.name) for kind in kinds), chosen.amount, chosen.without
        )

    def _with(self, chosen: list[Chosen], asked: Chosen) -> list[Chosen]:
        kind = kind_named(self.menu, asked.kind)
        same = [each for each in chosen if (each.kind, each.name) == (asked.kind, asked.name)]
        rest = [each for each in chosen if each not in same]
        if not kind.several:
            asked = asked.model_copy(update={"amount": ""})
            if not asked.without:
                return [*(each for each in rest if each.kind != kind.name), asked]
            if kind.required or any(not each.without for each in same):
                return rest
        elif same and asked.without and asked.amount and not same[0].without:
            return [*rest, same[0].model_copy(update={"amount": ""})]
        return [*rest, asked]
