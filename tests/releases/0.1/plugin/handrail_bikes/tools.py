"""The workshop's look-ups and changes."""

from decimal import Decimal

from handrail import (
    AnyOf,
    BackEndError,
    Chat,
    Orders,
    Payments,
    Payout,
    Record,
    Result,
    Tool,
    Verdict,
    units_held,
)
from handrail_bikes.diagnosis import MECHANIC

ORDER = ["order_id", "email"]


def order_tools(setup):
    orders, payments = setup.back_end(Orders), setup.back_end(Payments)

    async def find_parts(call):
        if not (order := await orders.find_order(call["order_id"], call["email"])):
            return Result(ok=False, say="parts.none", mend=ORDER)
        parts = [Record(x.name, values={"price": order.left_to_refund(x)}) for x in order.items]
        return Result(records={"parts": parts}, note=f"It has {len(parts)} parts.")

    async def part_of(call):
        order = await orders.find_order(call["order_id"], call["email"])
        return order, next(each for each in order.items if each.name == call["part"])

    async def may_refund(call):
        order, item = await part_of(call)
        if item.kept <= units_held(call.returns, item):
            return Verdict.deny("refund.gone", "It is back already.")
        due = order.left_to_refund(item)
        dear = due.amount > setup.settings.ceiling and call.staff is None
        return Verdict.allow().unless(dear and "It is a dear part.", order.warning).paying(due)

    async def refund(call):
        order, item = await part_of(call)
        due = order.left_to_refund(item)
        assert due.amount == Decimal(call["price"])
        payout = Payout(
            kind="refund", order=order.number, item=item.name, quantity=1, amount=due, key=call.key
        )
        await payments.pay(order, payout)
        return Result(say="refund.done", refunded=due)

    async def recover(call):
        order, _ = await part_of(call)
        return Result(say="refund.done") if await payments.find_payout(order, call.key) else None

    return [
        Tool(
            "find-parts",
            "Lists an order's parts.",
            run=find_parts,
            needs=ORDER,
            gives=["parts", "price"],
        ),
        Tool(
            "refund-part",
            "Pays a part back.",
            run=refund,
            needs=[*ORDER, "part", "price"],
            authorize=may_refund,
            recover=recover,
            changes=True,
            pays=True,
            read_back="refund.read-back",
            claims="order_id",
            key_lasts=payments.key_lasts,
        ),
    ]


def workshop_tools(setup, menu):
    def book(call):
        if call["brand"] == "Phantom":
            raise BackEndError("The diary did not answer.", unsure=True)
        return Result(say="booked", card=setup.cards["ticket"](call["brand"], call["day"]))

    def change(name, run, needs, allows=lambda call: True):
        def authorize(call):
            return Verdict.allow() if allows(call) else Verdict.needs_approval("It is unusual.")

        more = {"changes": True, "read_back": f"{name}.read-back", "claims": "frame"}
        return Tool(
            name, "A change.", run=run, needs=["frame", *needs], authorize=authorize, **more
        )

    async def judge(call):
        exchange = call.agents.talk_to(MECHANIC, Chat(last=4), context="Be careful.")
        return Result(facts={"safe": await exchange.confirm("Is it safe to ride?")})

    return [
        change("book", book, ["brand", "job", "day"]),
        change("collect", lambda call: Result(say="collected"), ["pickup"]),
        change(
            "buy",
            lambda call: Result(say="bought"),
            ["basket", "total"],
            lambda call: menu.offers(call["basket"]),
        ),
        Tool("judge", "Asks the mechanic.", run=judge, gives=["safe"]),
        Tool("oil", "A fix.", run=lambda call: Result(), instruction="oil.do"),
        Tool("note", "Takes a name.", run=lambda call: Result(), needs=[AnyOf("email", "frame")]),
    ]
