"""What the changes to an order that has not left have in common."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from handrail import Call, Money, Order, Orders, Result, Rule, Say, Tool, Verdict

TIMEOUT = 30


def rules(too_late: str) -> list[Rule]:
    return [
        Rule(Say("order.cancelled"), when=lambda known: known["state"] == "cancelled"),
        Rule(Say(too_late), when=lambda known: known["state"] != "unshipped"),
    ]


@dataclass(frozen=True, kw_only=True)
class Change:
    """Its lines are `NAME.too-late`, `NAME.read-back` and `NAME.done`."""

    name: str
    orders: Orders
    make: Callable[[Order, Call], Awaitable[None]]
    is_made: Callable[[Order, Call], bool]
    objection: Callable[[Order, Call], Verdict | None]

    def tool(self, name: str, description: str, needs: list[str], **more: Any) -> Tool:
        return Tool(
            name,
            description,
            run=self._run,
            needs=["order_id", "email", *needs],
            authorize=self._authorize,
            changes=True,
            read_back=f"{self.name}.read-back",
            claims="order_id",
            recover=self._recover,
            timeout=TIMEOUT,
            **more,
        )

    async def _find(self, call: Call) -> Order | None:
        return await self.orders.find_order(call["order_id"], call["email"])

    async def _authorize(self, call: Call) -> Verdict:
        if (order := await self._find(call)) is None:
            return Verdict.deny("order.not-found")
        return self._judge(order, call)

    def _judge(self, order: Order, call: Call) -> Verdict:
        if order.state == "cancelled":
            return Verdict.deny("order.cancelled")
        if order.state != "unshipped":
            return Verdict.deny(f"{self.name}.too-late")
        return self.objection(order, call) or Verdict.allow()

    async def _run(self, call: Call) -> Result:
        if (order := await self._find(call)) is None:
            return Result(ok=False, note="The order can no longer be found.")
        if self._judge(order, call).outcome == "deny":
            return Result(ok=False, note="The order changed after its check. Nothing was done.")
        await self.make(order, call)
        return self._done(order, call)

    async def _recover(self, call: Call) -> Result | None:
        order = await self._find(call)
        return self._done(order, call) if order and self.is_made(order, call) else None

    def _done(self, order: Order, call: Call) -> Result:
        owed = call.values.get("refundable")
        refunded = Money(Decimal(owed), order.total.currency) if owed else None
        return Result(say=f"{self.name}.done", refunded=refunded)
