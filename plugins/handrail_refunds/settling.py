"""What staff do with an open return: receive it, refuse it, cancel it, or mark it paid by hand."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from decimal import Decimal
from functools import partial
from typing import Any

from handrail import (
    BackEndError,
    Call,
    Money,
    Order,
    Payout,
    PayoutStatus,
    Result,
    Return,
    Returns,
    Tool,
    Verdict,
)
from handrail_refunds.opening import GIVES, told
from handrail_refunds.till import TIMEOUT, Till


@dataclass(frozen=True)
class Settling:
    till: Till
    shop: Returns | None
    today: Callable[[], date]

    def tools(self) -> list[Tool]:
        receive = _tool("receive-return", "Mark a return's goods received, and pay.", self.receive)
        return [
            replace(
                receive,
                needs=[*receive.needs, "amount"],
                authorize=self.authorize_receipt,
                recover=self.recover,
                key_lasts=self.till.key_lasts,
            ),
            _tool("refuse-return", "Refuse a return, and say why.", self.refuse, "refusal"),
            _tool("cancel-return", "Cancel a return that is not coming.", self.cancel),
            replace(
                _tool("mark-return-paid", "Note that a return was paid by hand.", self.mark_paid),
                authorize=partial(_in_state, ["owed"]),
            ),
        ]

    async def authorize_receipt(self, call: Call) -> Verdict:
        """The window and the limits were held when it was opened, and that promise stands."""
        if (verdict := _in_state(["expected", "owed"], call)).outcome != "allow":
            return verdict
        if (order := await self.till.order_of(call)) is None:
            return Verdict.deny("refund.out-of-date", "The order can no longer be found.")
        amount = await self.till.due(order, _return_of(call))
        if str(amount) != call["amount"]:
            return Verdict.deny("refund.out-of-date", f"It is now owed {amount}.")
        if not amount.amount:
            note = "Nothing is left to pay on it, so it has been paid some other way."
            return Verdict.deny("refund.out-of-date", note)
        return Verdict.allow()

    async def receive(self, call: Call) -> Result:
        # An earlier try, of unknown outcome, may have paid it.
        if paid := await self.recover(call):
            return paid
        order, return_ = await self.till.order_of(call), _return_of(call)
        if order is None or str(amount := await self.till.due(order, return_)) != call["amount"]:
            return Result(ok=False, note="The order changed after the read-back. Nothing was paid.")
        return_ = replace(return_, amount=amount)
        if order.risk == "disputed":
            return await self._leave_to_staff(order, return_, order.warning or "")
        if not (self.till.payments and self.till.can_pay(return_.kind)):
            return await self._leave_to_staff(order, return_, "The back end cannot pay it.")
        kept = next(item.kept for item in order.items if item.name == return_.item)
        payout = Payout(
            kind=return_.kind,
            order=order.number,
            item=return_.item,
            quantity=min(return_.quantity, kept),
            amount=amount,
            key=self.till.key_for(return_),
        )
        try:
            status = await self.till.payments.pay(order, payout)
        except BackEndError as error:
            if error.unsure:
                raise
            return await self._leave_to_staff(order, return_, str(error))
        return await self._paid(order, return_, status)

    async def recover(self, call: Call) -> Result | None:
        order, return_ = await self.till.order_of(call), _return_of(call)
        if order and (status := await self.till.paid_for(order, return_)):
            amount = Money(Decimal(call["amount"]), return_.amount.currency)
            return await self._paid(order, replace(return_, amount=amount), status)
        return None

    async def refuse(self, call: Call) -> Result:
        return await self._turn_away(call, state="refused", why=call["refusal"]["why"])

    async def cancel(self, call: Call) -> Result:
        return await self._turn_away(call, state="cancelled")

    async def mark_paid(self, call: Call) -> Result:
        paid = replace(_return_of(call), state="paid", settled_on=self.today())
        return told(paid, "return.paid")

    async def _turn_away(self, call: Call, **changes: Any) -> Result:
        order, return_ = await self.till.order_of(call), _return_of(call)
        if order and await self.till.paid_for(order, return_):
            return Result(ok=False, note="An earlier try has paid it. Mark it received.")
        ended = replace(return_, settled_on=self.today(), **changes)
        note = await self._close(order, return_) if order else ""
        return told(ended, f"return.{ended.state}", note)

    async def _paid(self, order: Order, return_: Return, status: PayoutStatus) -> Result:
        paid = replace(return_, state="paid", settled_on=self.today())
        result = told(paid, f"return.{status}", await self._close(order, return_))
        if paid.kind == "credit":
            return replace(result, credited=paid.amount)
        return replace(result, refunded=paid.amount)

    async def _leave_to_staff(self, order: Order, return_: Return, why: str) -> Result:
        task = f"{why} Nothing was paid: pay {return_.amount} in the shop, then mark it paid."
        if return_.state == "owed":
            return Result(ok=False, note=task)
        owed = replace(return_, state="owed", settled_on=self.today())
        return told(owed, "return.owed", f"{task} {await self._close(order, return_)}".strip())

    async def _close(self, order: Order, return_: Return) -> str:
        """A failure is only worth a note, since what has been paid stands."""
        try:
            if self.shop and return_.id:
                await self.shop.close_return(order, return_.id)
        except BackEndError as error:
            return f"Close the return in the shop by hand. {error}"
        return ""


def _tool(name: str, about: str, run: Callable[[Call], Awaitable[Result]], *needs: str) -> Tool:
    return Tool(
        name,
        about,
        run=run,
        needs=["order_id", "email", "reference", *needs],
        gives=GIVES,
        authorize=partial(_in_state, ["expected", "owed"]),
        staff_only=True,
        changes=True,
        read_back=f"{name}.read-back",
        claims="order_id",
        key_lasts=timedelta.max,
        timeout=TIMEOUT,
    )


def _in_state(states: list[str], call: Call) -> Verdict:
    theirs = (each for each in call.returns if each.email.casefold() == call["email"].casefold())
    state = next((each.state for each in theirs if each.reference == call["reference"]), "unknown")
    if state in states:
        return Verdict.allow()
    return Verdict.deny("refund.out-of-date", f"The return is {state}.")


def _return_of(call: Call) -> Return:
    return next(each for each in call.returns if each.reference == call["reference"])
