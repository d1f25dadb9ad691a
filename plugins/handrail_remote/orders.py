"""What the back ends of real shops do alike with an order."""

import re
from collections.abc import Iterable
from decimal import Decimal
from itertools import count

from handrail import BackEndError, Money, Order


def distinct_name(name: str, earlier: Iterable[str]) -> str:
    """A second "Cap" is "Cap (2)", in whatever case."""
    taken = {each.casefold() for each in earlier}
    names = (name if number == 1 else f"{name} ({number})" for number in count(1))
    return next(each for each in names if each.casefold() not in taken)


def tag_key(tag: str) -> str:
    """The same for "Final Sale", "final-sale" and "final_sale"."""
    return re.sub(r"[\s_-]", "", tag.casefold())


def refuse_above_read_back(shop: str, order: Order, refund: Decimal) -> None:
    """For a cancellation, which refunds by the shop's own sum. That may miss store credit."""
    left = order.left_to_refund()
    if refund > left.amount:
        raise BackEndError(
            f"Cancelling in {shop} would refund {Money(refund, left.currency)} {left.currency}, "
            f"and only {left} is left after what was paid back before. Nothing was changed."
        )
