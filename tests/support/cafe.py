"""A cafe, to show that a repeat step knows nothing of pizza."""

from decimal import Decimal

from handrail import Intent, Menu, MenuItem, Modifier, ModifierKind, Repeat, Say, Service, Slot

MENU = Menu(
    [
        MenuItem("latte", Decimal(4), takes=["size", "milk", "extras"], section="Drinks"),
        MenuItem("flat white", Decimal(4), takes=["milk", "extras"], section="Drinks"),
        MenuItem("tea", Decimal(3), takes=["size", "milk"], section="Drinks"),
        MenuItem("bagel", Decimal(2), takes=["fillings"], section="Food"),
        MenuItem("croissant", Decimal("2.50"), section="Food"),
    ],
    [
        ModifierKind(
            "size", [Modifier("small"), Modifier("large", price=Decimal(1))], required=True
        ),
        ModifierKind(
            "milk",
            [Modifier("oat milk", price=Decimal("0.50"), synonyms=["oat"]), Modifier("soy milk")],
        ),
        ModifierKind(
            "extras",
            [Modifier("vanilla", price=Decimal("0.25")), Modifier("foam", extra=Decimal("0.10"))],
            several=True,
        ),
        ModifierKind(
            "fillings", [Modifier("butter"), Modifier("salmon"), Modifier("capers")], several=True
        ),
    ],
    currency="USD",
    most_of_one=10,
    most_records=4,
)


def cafe(menu=MENU, after_each=(), tools=()):
    procedure = [Repeat("order", total="total", after_each=after_each), Say("thanks")]
    return Service(
        intents=[
            Intent("order", "Order", description="Order.", examples=["hi"], procedure=procedure),
            Intent("wifi", "Wifi", description="Wifi.", examples=["wifi"], procedure=[Say("wifi")]),
        ],
        slots=[Slot("order", "order", menu=menu), Slot("total", "total", system=True)],
        tools=tools,
        lines={"thanks": "That comes to {{ total }}.", "wifi": "There is no password."},
    )


def ordered(chat):
    """The records in short, without the multiplication sign."""
    return chat.view.values["order"].label.replace(" \u00d7", "")
