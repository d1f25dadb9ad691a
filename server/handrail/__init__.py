"""What a plugin author imports, and no more."""

from handrail.dialogue.questions import Answer, Question, Reader, ReaderError, Utterance
from handrail.service.alerts import Alert, DeliveryError, Notifier
from handrail.service.cards import Card
from handrail.service.hooks import Provider, Setup, SetupError, hookimpl
from handrail.service.intents import Intent
from handrail.service.menus import Menu, MenuItem, Modifier, ModifierKind
from handrail.service.money import Money
from handrail.service.services import Service
from handrail.service.shop import (
    Accounts,
    Item,
    Mail,
    Order,
    Orders,
    Payments,
    Payout,
    Shipping,
    ShopWindow,
    Showroom,
)
from handrail.service.slots import Field, Option, Slot
from handrail.service.steps import Choose, Repeat, Rule, Say, Together, Try, Use
from handrail.service.tools import Actor, AnyOf, Call, Record, Result, Tool, Verdict

__all__ = [
    "Accounts",
    "Actor",
    "Alert",
    "Answer",
    "AnyOf",
    "Call",
    "Card",
    "Choose",
    "DeliveryError",
    "Field",
    "Intent",
    "Item",
    "Mail",
    "Menu",
    "MenuItem",
    "Modifier",
    "ModifierKind",
    "Money",
    "Notifier",
    "Option",
    "Order",
    "Orders",
    "Payments",
    "Payout",
    "Provider",
    "Question",
    "Reader",
    "ReaderError",
    "Record",
    "Repeat",
    "Result",
    "Rule",
    "Say",
    "Service",
    "Setup",
    "SetupError",
    "Shipping",
    "ShopWindow",
    "Showroom",
    "Slot",
    "Together",
    "Tool",
    "Try",
    "Use",
    "Utterance",
    "Verdict",
    "hookimpl",
]
