"""The `order` intent, its change `place-order`, and the `menu` aside."""

from collections.abc import Mapping, Sequence
from datetime import timedelta

from handrail import Call, Card, Intent, Repeat, Result, Service, Slot, Tool, Use, Verdict
from handrail_pizzeria.kitchen import Kitchen, Ticket

LINES = {
    "ask.phone": "What's the best phone number for this order?",
    "order.read-back": "Place this order for {{ total }}",
    "order.placed": "Order {{ ticket }} is with the kitchen. Pay {{ total }} when you collect it.",
    "order.outdated": "Sorry, our menu has just changed, so I haven't placed that order.",
}
PHONE = Slot(
    "phone",
    "phone number",
    pattern="phone",
    hint="needs its area code",
    why="The kitchen calls you if there's a question about your order.",
    keep=True,
    remember=True,
)


def service(kitchen: Kitchen, examples: Mapping[str, Sequence[str]], locale: str) -> Service:
    order = Intent(
        "order",
        "Place an order",
        description="Order food or drinks.",
        not_for="Asking what there is or what it costs, or about an order already placed.",
        examples=examples["order"],
        procedure=[Repeat("order", total="total"), Use("place-order")],
    )
    menu = Intent(
        "menu",
        "See the menu",
        description="Find out what there is to eat and drink, and what it costs.",
        not_for="Ordering something.",
        examples=examples["menu"],
        procedure=[Use("show-menu")],
        aside=True,
    )
    rows = tuple(row for card in kitchen.menu.cards(locale) for row in card.rows)
    show_menu = Tool(
        "show-menu", "Show the menu.", run=lambda _: Result(card=Card(title="Our menu", rows=rows))
    )
    why = "I need to know what the kitchen should make."
    return Service(
        intents=[order, menu],
        slots=[
            Slot("order", "order", menu=kitchen.menu, why=why),
            PHONE,
            Slot("total", "total", system=True),
        ],
        tools=[show_menu, place_order(kitchen, locale)],
        lines=LINES,
    )


def place_order(kitchen: Kitchen, locale: str) -> Tool:
    def authorize(call: Call) -> Verdict:
        menu, records = kitchen.menu, call["order"]
        if records and menu.offers(records) and str(menu.total(records)) == call["total"]:
            return Verdict.allow()
        return Verdict.deny("order.outdated", "The order or its total does not fit the menu.")

    def placed(ticket: Ticket) -> Result:
        return Result(say="order.placed", facts={"ticket": ticket.number})

    async def place(call: Call) -> Result:
        menu, records = kitchen.menu, call["order"]
        lines, total = menu.rows(records, locale), menu.total(records)
        return placed(await kitchen.place(call.key, call["phone"], lines, total))

    async def recover(call: Call) -> Result | None:
        ticket = await kitchen.find(call.key)
        return placed(ticket) if ticket else None

    return Tool(
        "place-order",
        "Send an order to the kitchen.",
        run=place,
        needs=["order", "total", "phone"],
        gives=["ticket"],
        authorize=authorize,
        changes=True,
        read_back="order.read-back",
        claims="phone",
        recover=recover,
        key_lasts=timedelta.max,  # The kitchen never forgets a key.
    )
