"""Reads "two pizzas, one with ham and the other plain" as two pizzas, and not four."""

from handrail.dialogue.ordering.things import Phrase, Thing, is_required
from handrail.dialogue.ordering.vocabulary import OTHER, Role
from handrail.service.menus import Menu

SHARED_OUT = "shared-out"


def share_out(menu: Menu, phrases: list[Phrase], codes: str) -> list[Phrase]:
    for index, whole in enumerate(phrases):
        quantity = whole.new.quantity or 1
        if whole.verb != "add" or not whole.new.item or quantity < 2:
            continue
        parts = _parts(phrases[index + 1 :], quantity)
        if not parts:
            continue
        left, first = quantity - sum(share for _, share in parts), parts[0][0]
        between = codes[whole.end : first.end]
        # "Two with ham and one with olives" is three; a second size makes a thing of its own.
        apart = Role.AND in between.partition(Role.NUMBER)[0] and (left or len(parts) == 1)
        resized = _sized(menu, whole) and any(_sized(menu, part) for part, _ in parts)
        if apart or resized or (left and "nM" in between):
            continue
        for part, share in parts:
            wishes = whole.new.wishes + part.new.wishes
            part.verb, part.target = "add", None
            part.new = Thing(whole.new.item, share, wishes, besides=True)
        whole.verb, whole.new.quantity = "add" if left else SHARED_OUT, left
    return phrases


def _parts(following: list[Phrase], quantity: int) -> list[tuple[Phrase, int]]:
    parts: list[tuple[Phrase, int]] = []
    left = quantity
    for part in following:
        pointed = part.target and part.target.ordinal in (OTHER, len(parts)) and part.new.wishes
        counted = part.verb == "add" and part.new.quantity and not part.new.another
        share = (part.new.quantity or 1) if counted else 1
        if part.new.item or not (counted or pointed) or share > min(left, quantity - 1):
            break
        parts.append((part, share))
        left -= share
    return parts


def _sized(menu: Menu, phrase: Phrase) -> bool:
    return any(is_required(menu, wish) for wish in phrase.new.wishes)
