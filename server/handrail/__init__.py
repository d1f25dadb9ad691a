"""What a plugin author imports, and no more."""

from handrail.dialogue.questions import Answer, Question, Reader, ReaderError, Utterance
from handrail.service.alerts import Alert, DeliveryError, Notifier
from handrail.service.cards import Card
from handrail.service.hooks import Provider, Setup, SetupError, hookimpl
from handrail.service.intents import Intent
from handrail.service.menus import Menu, MenuItem, Modifier, ModifierKind
from handrail.service.money import Money
from handrail.service.orders import Address, Item, Order, Payout, PayoutKind, PayoutStatus
from handrail.service.services import Service
from handrail.service.shop import (
    Accounts,
    Addresses,
    BackEndError,
    Cancellations,
    Finding,
    Mail,
    OrderHistory,
    Orders,
    Payments,
    SelfCheck,
    Shipping,
    ShopWindow,
    Showroom,
    SignInPage,
)
from handrail.service.slots import Field, Option, Slot
from handrail.service.steps import Choose, HandOff, Repeat, Rule, Say, Together, Try, Use
from handrail.service.tools import Actor, AnyOf, Call, Record, Result, Tool, Verdict

__all__ = [
    "Accounts",
    "Actor",
    "Address",
    "Addresses",
    "Alert",
    "Answer",
    "AnyOf",
    "BackEndError",
    "Call",
    "Cancellations",
    "Card",
    "Choose",
    "DeliveryError",
    "Field",
    "Finding",
    "HandOff",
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
    "OrderHistory",
    "Orders",
    "Payments",
    "Payout",
    "PayoutKind",
    "PayoutStatus",
    "Provider",
    "Question",
    "Reader",
    "ReaderError",
    "Record",
    "Repeat",
    "Result",
    "Rule",
    "Say",
    "SelfCheck",
    "Service",
    "Setup",
    "SetupError",
    "Shipping",
    "ShopWindow",
    "Showroom",
    "SignInPage",
    "Slot",
    "Together",
    "Tool",
    "Try",
    "Use",
    "Utterance",
    "Verdict",
    "hookimpl",
]
