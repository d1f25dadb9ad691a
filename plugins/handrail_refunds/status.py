"""The `refund-status` intent: where a return or a refund stands."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from babel.dates import format_date

from handrail import (
    Call,
    Card,
    Choose,
    HandOff,
    Intent,
    Money,
    Order,
    Record,
    Result,
    Return,
    Rule,
    Say,
    Tool,
    Use,
)
from handrail_refunds.opening import goods
from handrail_refunds.till import TIMEOUT, Till

DAYS_TO_SHOW = 14
"""After this long a refund should be on the customer's statement."""
DAYS_TO_ARRIVE = 21
SETTLED = ("expected", "pending", "paid", "credited", "turned-away")
LINES = {
    "refund-status.expected": (
        "We haven't marked your return as received yet. It is paid once we have. If your tracking "
        "shows that it reached us some days ago, please ask for a person."
    ),
    "refund-status.pending": (
        "Your refund is with the payment provider, who hasn't confirmed it yet. "
        "It can take a few days to show."
    ),
    "refund-status.paid": (
        "Your refund has gone to your original payment method. "
        "Banks can take up to ten working days to show it."
    ),
    "refund-status.credited": "That was paid as store credit, so it won't show on your statement.",
    "refund-status.turned-away": (
        "That return was closed with nothing paid. If that seems wrong, please ask for a person."
    ),
    "refund-status.passed-on": (
        "I can't settle that from our records, so I've passed it to our team with your order's "
        "details."
    ),
    "refund-status.task": (
        "Asks where a return or refund of order {{ order_id }} stands. {{ refund_doubt }} "
        "{{ refund_history }}"
    ),
}
STATES = {
    "expected": "not received yet",
    "owed": "received, not paid yet",
    "paid": "received and paid",
    "refused": "refused",
    "cancelled": "cancelled",
}


def intent(examples: Sequence[str]) -> Intent:
    def answer(standing: str) -> Rule:
        return Rule(Say(f"refund-status.{standing}"), when=lambda k: k["standing"] == standing)

    by_staff = HandOff("refund-status.task", say="refund-status.passed-on", tags=["refund-status"])
    return Intent(
        "refund-status",
        "Check on a return or refund",
        description="Ask where a refund or a return stands that was already asked for or sent.",
        not_for="Starting a return or asking for a refund, or asking where an order is.",
        examples=examples,
        procedure=[
            Use("look-up-order"),
            Use("look-up-returns"),
            Choose([*map(answer, SETTLED), Rule(by_staff)]),
        ],
        offered=False,
        kin="returns",
    )


@dataclass(frozen=True)
class Status:
    till: Till
    locale: str
    today: Callable[[], date]

    def tool(self) -> Tool:
        return Tool(
            "look-up-returns",
            "Find an order's returns and refunds, and where each stands.",
            run=self.look_up,
            needs=["order_id", "email"],
            gives=["returns", "amount", "standing", "refund_doubt", "refund_history"],
            identity="claimed",
            timeout=TIMEOUT,
        )

    async def look_up(self, call: Call) -> Result:
        order = await self.till.order_of(call)
        returns = [x for x in call.returns if x.email.casefold() == call["email"].casefold()]
        # Staff must be able to cancel a return whose order the shop has since deleted.
        if order is None and not (call.staff and returns):
            return Result(ok=False, say="order.not-found", mend=["order_id", "email"])
        records = []
        for each in (x for x in returns if x.is_open):
            nothing = Money(Decimal(0), each.amount.currency)
            due = await self.till.due(order, each) if order else nothing
            records.append(Record(each.reference, values={"amount": due}))
        rows = tuple(self._rows(order, returns))
        standing, doubt = standing_of(order, returns, self.today()) if order else ("", "")
        history = " ".join(f"{what}: {how}." for what, how in rows)
        return Result(
            records={"returns": records},
            facts={"standing": standing, "refund_doubt": doubt, "refund_history": history},
            card=Card(title="Returns and refunds", rows=rows) if rows else None,
            note=history,
        )

    def _rows(self, order: Order | None, returns: Sequence[Return]) -> Iterator[tuple[str, str]]:
        def on(day: date | None) -> str:
            return f" on {format_date(day, locale=self.locale)}" if day else ""

        for each in returns:
            how = f"{goods(each)}, {STATES[each.state]}{on(each.settled_on)}"
            yield f"Return {each.reference}", f"{how}: {each.why}" if each.why else how
        for payout in order.payouts if order else ():
            how = f"{payout.amount.format(self.locale)}, {payout.status}{on(payout.on)}"
            yield "Store credit" if payout.credit else "Refund", how


def standing_of(order: Order, returns: Sequence[Return], today: date) -> tuple[str, str]:
    """One of `SETTLED`, or else why it takes a person."""
    states = {each.state for each in returns}
    waits = [(today - each.opened_on).days for each in returns if each.state == "expected"]
    last = max(reversed(order.payouts), key=lambda each: each.on or date.min, default=None)
    age = (today - last.on).days if last and last.on else None
    if "owed" in states:
        return "", "A return was received, and is still to be paid by hand."
    if last and last.status == "failed":
        return "", "The last refund failed."
    if waits and max(waits) > DAYS_TO_ARRIVE:
        return "", f"A return was opened {max(waits)} days ago, and is not marked received."
    if waits:
        return "expected", ""
    latest = returns[-1] if returns else None
    paid_since = last and latest and (last.on or date.max) >= (latest.settled_on or today)
    if latest and latest.state != "paid" and not paid_since:
        return "turned-away", ""
    if last is None:
        paid = order.paid_back() or "paid" in states
        return "", "The shop gives no date for what was paid." if paid else "None is on record."
    if last.credit and last.status == "paid":
        return "credited", ""
    if age is None or age > DAYS_TO_SHOW:
        return "", "The refund is old enough to have shown, or has no date."
    return last.status, ""
