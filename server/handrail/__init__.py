"""What a plugin author imports, and no more."""

from handrail.dialogue.questions import Answer, Question, Reader, ReaderError, Utterance
from handrail.service.agents.agent import Agent, Chat
from handrail.service.agents.models import ModelError, Prompt, Reply
from handrail.service.alerts import Alert, DeliveryError, Notifier
from handrail.service.cards import Card
from handrail.service.hooks import Provider, Setup, SetupError, hookimpl
from handrail.service.intents import Intent
from handrail.service.menus import Menu, MenuItem, Modifier, ModifierKind
from handrail.service.money import Money
from handrail.service.orders import (
    Address,
    Item,
    Order,
    Parcel,
    PastPayout,
    Payout,
    PayoutKind,
    PayoutStatus,
)
from handrail.service.products import Product, Variant
from handrail.service.receipts import Receipt
from handrail.service.returns import Return, units_held
from handrail.service.services import Service
from handrail.service.shop import (
    Accounts,
    Addresses,
    BackEndError,
    Cancellations,
    Catalogue,
    Finding,
    OrderHistory,
    Orders,
    Payments,
    Returns,
    SelfCheck,
    Shipping,
    SignInPage,
)
from handrail.service.slots import Field, Option, Slot
from handrail.service.steps import Choose, HandOff, Repeat, Rule, Say, Together, Try, Use
from handrail.service.tools import Actor, AnyOf, Call, Record, Result, Tool, Verdict
from handrail.service.workflows.briefs import Brief, Point
from handrail.service.workflows.nodes import Deliver, Node, Route, Work
from handrail.service.workflows.observers import Observation, Observer
from handrail.service.workflows.workflow import Workflow

__all__ = [
    "Accounts",
    "Actor",
    "Address",
    "Addresses",
    "Agent",
    "Alert",
    "Answer",
    "AnyOf",
    "BackEndError",
    "Brief",
    "Call",
    "Cancellations",
    "Card",
    "Catalogue",
    "Chat",
    "Choose",
    "Deliver",
    "DeliveryError",
    "Field",
    "Finding",
    "HandOff",
    "Intent",
    "Item",
    "Menu",
    "MenuItem",
    "ModelError",
    "Modifier",
    "ModifierKind",
    "Money",
    "Node",
    "Notifier",
    "Observation",
    "Observer",
    "Option",
    "Order",
    "OrderHistory",
    "Orders",
    "Parcel",
    "PastPayout",
    "Payments",
    "Payout",
    "PayoutKind",
    "PayoutStatus",
    "Point",
    "Product",
    "Prompt",
    "Provider",
    "Question",
    "Reader",
    "ReaderError",
    "Receipt",
    "Record",
    "Repeat",
    "Reply",
    "Result",
    "Return",
    "Returns",
    "Route",
    "Rule",
    "Say",
    "SelfCheck",
    "Service",
    "Setup",
    "SetupError",
    "Shipping",
    "SignInPage",
    "Slot",
    "Together",
    "Tool",
    "Try",
    "Use",
    "Utterance",
    "Variant",
    "Verdict",
    "Work",
    "Workflow",
    "hookimpl",
    "units_held",
]
