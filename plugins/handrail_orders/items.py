"""An order's items as records to pick from."""

from collections.abc import Sequence

from handrail import Item, Order, Record, Return, units_held
from handrail_orders.parcels import Timetable

MOST_COUNTS = 100
"""Of a line with more units, the counts in between are left to staff."""


def item_records(order: Order, timetable: Timetable, returns: Sequence[Return]) -> list[Record]:
    return [
        Record(
            item.name,
            values={"amount": order.left_to_refund(item)},
            facts={
                "returned": not item.kept,
                "coming_back": 0 < item.kept == units_held(returns, item),
                **timetable.of_item(order, item),
                "final_sale": item.final_sale,
                "gift_card": item.gift_card,
            },
            records={"units": _counts(order, item, item.kept - units_held(returns, item))},
        )
        for item in order.items
    ]


def _counts(order: Order, item: Item, free: int) -> list[Record]:
    counts = dict.fromkeys([*range(1, min(free, MOST_COUNTS)), max(free, 1)])
    return [Record(str(n), values={"amount": order.left_to_refund(item, n)}) for n in counts]
