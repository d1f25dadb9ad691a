"""What an order's dates and parcels settle: whether it is late, and where each item is."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from babel.dates import format_date

from handrail import Call, Card, Item, Order, Orders, Parcel, Result, Tool

ORDER_FACTS = ("due_on", "days_late", "split")
ITEM_FACTS = ("item_state", "item_tracking", "item_due_on", "item_days_late")
Facts = dict[str, str | int | date | None]


@dataclass(frozen=True)
class Timetable:
    today: Callable[[], date]
    dispatch_days: int
    transit_days: int

    def of_order(self, order: Order) -> Facts:
        waiting = [self._parcel_due(each) for each in _on_the_way(order)]
        if order.state == "unshipped" or _unsent(order):
            waiting.append(_after(order.placed_on, self.dispatch_days))
        elif order.state == "shipped" and not order.parcels:
            waiting.append(_after(order.shipped_on, self.transit_days))
        due = min(filter(None, waiting), default=None)
        split = len(order.parcels) > 1 or bool(_unsent(order))
        return {"due_on": due, "days_late": self._days_late(order, due), "split": split}

    def of_item(self, order: Order, item: Item) -> Facts:
        """Of its units, the one that is furthest from the customer counts."""
        parcel = next((p for p in _on_the_way(order) if item.name in p.contents), None)
        state: str = order.state
        tracking, due = order.tracking, None
        if order.state == "unshipped" or item.name in _unsent(order):
            state, tracking, due = "unshipped", None, _after(order.placed_on, self.dispatch_days)
        elif parcel:
            state, tracking, due = "shipped", parcel.tracking, self._parcel_due(parcel)
        elif held := [each for each in order.parcels if item.name in each.contents]:
            state, tracking = "delivered", held[-1].tracking
        # Only a second parcel explains why one thing has come and another has not.
        if state == "shipped" and not self.of_order(order)["split"]:
            state = "with-the-rest"
        values = (state, tracking, due, self._days_late(order, due))
        return dict(zip(ITEM_FACTS, values, strict=True))

    def _parcel_due(self, parcel: Parcel) -> date | None:
        return parcel.expected_on or _after(parcel.shipped_on, self.transit_days)

    def _days_late(self, order: Order, due: date | None) -> int:
        """A copy of an order says nothing of the days since it was made."""
        return max(((order.as_of or self.today()) - due).days, 0) if due else 0


def _after(day: date | None, days: int) -> date | None:
    return day + timedelta(days) if day else None


def _on_the_way(order: Order) -> list[Parcel]:
    return [each for each in order.parcels if order.state == "shipped" and not each.delivered_on]


def _unsent(order: Order) -> Counter[str]:
    """The units that are in none of the parcels of an order that has partly left."""
    if order.state != "shipped" or not order.parcels:
        return Counter()
    owed = Counter({item.name: item.kept for item in order.items if not item.gift_card})
    return owed - sum((Counter(parcel.contents) for parcel in order.parcels), Counter[str]())


def list_tool(orders: Orders, locale: str) -> Tool:
    def named(units: Counter[str]) -> str:
        times = " \N{MULTIPLICATION SIGN} "
        return ", ".join(f"{n}{times}{name}" if n > 1 else name for name, n in units.items())

    def progress(parcel: Parcel) -> str:
        state = "Shipped"
        if parcel.delivered_on:
            state = f"Delivered {format_date(parcel.delivered_on, locale=locale)}"
        elif parcel.expected_on:
            state = f"Expected {format_date(parcel.expected_on, locale=locale)}"
        return f"{state} ({parcel.tracking})" if parcel.tracking else state

    async def run(call: Call) -> Result:
        if (order := await orders.find_order(call["order_id"], call["email"])) is None:
            return Result(ok=False, note="The order can no longer be found.")
        rows = [(named(Counter(each.contents)), progress(each)) for each in order.parcels]
        if unsent := _unsent(order):
            rows.append((named(unsent), "Not shipped yet"))
        return Result(say="track.split", card=Card(title="Parcels", rows=tuple(rows)))

    about = "List what is in each of an order's parcels, and where it is."
    needs = ["order_id", "email"]
    return Tool("list-parcels", about, run=run, needs=needs, identity="claimed", timeout=30)
