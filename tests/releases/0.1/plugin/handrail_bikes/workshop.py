"""The service: each kind of step, and slots of most kinds."""

from decimal import Decimal

from handrail import (
    Choose,
    Field,
    HandOff,
    Intent,
    Menu,
    MenuItem,
    Modifier,
    ModifierKind,
    Option,
    Repeat,
    Rule,
    Say,
    Service,
    Slot,
    Together,
    Try,
    Use,
)
from handrail_bikes.diagnosis import DIAGNOSIS
from handrail_bikes.tools import order_tools, workshop_tools

SIZES = ModifierKind(
    "size", [Modifier("narrow"), Modifier("wide", price=Decimal(2))], required=True
)
ITEMS = [MenuItem("tube", Decimal(6), takes=["size"]), MenuItem("lamp", Decimal(15))]
JOBS = [Option("brakes", "Brakes", examples=["brake"]), Option("gears", "Gears", examples=["gear"])]
SLOTS = [
    Slot("order_id", "order number", pattern=r"7\d{3}", hint="has four digits", keep=True),
    Slot("email", "email address", pattern="email", why="It finds your order.", keep=True),
    Slot("part", "part", records="parts"),
    Slot("price", "price", system=True),
    Slot("frame", "frame number", pattern=r"FR\d{5}", remember=True),
    Slot("brand", "brand", names=["Phantom", "Velox"]),
    Slot("job", "job", options=JOBS),
    Slot("day", "day", date="future"),
    Slot(
        "pickup",
        "pickup address",
        form=[Field("street", "Street"), Field("bell", "Bell", optional=True)],
    ),
    Slot("total", "total", system=True),
]
LINES = {
    "parts.none": "I can't find that order.",
    "refund.read-back": "Refund {{ price }} for the {{ part }}",
    "refund.done": "{{ price }} is on its way back.",
    "refund.gone": "That part is back already.",
    "book.read-back": "Book a repair",
    "booked": "Booked, with {{ warranty_months }} months of warranty.",
    "collect.read-back": "Collect the bike",
    "collected": "We will collect it.",
    "buy.read-back": "Buy for {{ total }}",
    "bought": "Your spares are ready.",
    "oil.do": "Put some oil on the chain.",
    "diagnosis.looking": "Looking at order {{ order_id }}.",
    "diagnosis.done": "It looks {{ fault }}.",
    "ride.on": "You can ride on.",
    "ride.task": "Call them about an unsafe bike.",
    "prices": "These are our prices.",
}


def intent(name, label, example, *steps, aside=False):
    return Intent(name, label, description=label, examples=[example], procedure=steps, aside=aside)


def build_service(setup):
    menu = Menu(ITEMS, [SIZES], currency=setup.currency)
    ride = Choose(
        [
            Rule(Say("ride.on"), when=lambda known: known["safe"]),
            Rule(HandOff("ride.task", tags=["unsafe"])),
        ]
    )
    prices = Say("prices", card=lambda known: menu.cards(setup.locale)[0])
    return Service(
        intents=[
            intent("refund", "Refund a part", "money back", Use("find-parts"), Use("refund-part")),
            intent("repair", "Book a repair", "repair", Together([Use("book"), Use("collect")])),
            intent("spares", "Buy spares", "spares", Repeat("basket", total="total"), Use("buy")),
            intent("squeak", "Stop a squeak", "squeak", Use("note"), Try([Use("oil")])),
            intent("diagnose", "Find a fault", "rattle", Use("diagnosis"), Say("diagnosis.done")),
            intent("ride", "Can I ride it?", "safe", Use("judge"), ride),
            intent("prices", "Prices", "prices", prices, aside=True),
        ],
        slots=[*SLOTS, Slot("basket", "basket", menu=menu)],
        tools=[*order_tools(setup), *workshop_tools(setup, menu)],
        workflows=[DIAGNOSIS],
        lines=LINES,
        facts={"warranty_months": 6},
    )
