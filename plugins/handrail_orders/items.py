"""An order's items as records to pick from."""

from handrail import Item, Order, Record

MOST_COUNTS = 100
"""Of a line with more units, the counts in between are left to staff."""


def item_records(order: Order) -> list[Record]:
    return [
        Record(
            item.name,
            values={"amount": order.left_to_refund(item)},
            facts={
                "returned": not item.kept,
                "final_sale": item.final_sale,
                "gift_card": item.gift_card,
            },
            records={"units": _counts(order, item)},
        )
        for item in order.items
    ]


def _counts(order: Order, item: Item) -> list[Record]:
    counts = dict.fromkeys([*range(1, min(item.kept, MOST_COUNTS)), max(item.kept, 1)])
    return [Record(str(n), values={"amount": order.left_to_refund(item, n)}) for n in counts]
