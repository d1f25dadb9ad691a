"""Every setting that the builder offers, by tab. The server accepts no other key."""

from decimal import Decimal
from typing import Literal, get_args, get_origin

from handrail.desk.config.behaviour import BehaviourSettings, HandoffSettings
from handrail.desk.config.copilot import CopilotSettings
from handrail.desk.config.knowledge import KnowledgeSettings
from handrail.desk.config.memory import MemorySettings
from handrail.desk.config.persona import PersonaSettings
from handrail.desk.plugins import load_plugin
from handrail.desk.stores import Store
from handrail.desk.versions import checking
from handrail.desk.versions.differences import Flat, settings_in
from handrail.http.builder import reader_tab, service_tabs, wording_tab
from handrail.http.builder.fields import (
    Control,
    Field,
    Row,
    Section,
    Tab,
    fields_of,
    in_words,
    several,
)
from handrail.service.cards import STOCK_CARDS
from handrail.service.gates import Gates

GATES = {
    "intent": "What the customer came for",
    "value": "A detail that they gave",
    "policy": "A judgement under the policy",
    "confirm": "A yes to a read-back",
    "repeat": "An item of an order being taken",
    "yes_no": "Any other yes or no",
}
POLICIES = {
    ("refunds", "window_days"): ("Return window", "In days after delivery."),
    ("refunds", "ceiling"): ("Ceiling", "Above this much on one order, staff must approve."),
    ("refunds", "transit_days"): (
        "Days in transit",
        "If no delivery is reported, the window starts this long after shipping.",
    ),
    ("refunds", "damaged"): ("Damaged or faulty", "What must come before the customer is paid."),
    ("refunds", "wrong_item"): ("Wrong item sent", ""),
    ("refunds", "other"): ("Another reason", ""),
    ("refunds", "return_address"): ("Return address", "Where goods that come back first are sent."),
    ("refunds", "return_instructions"): (
        "Return instructions",
        "Such as how to pack, or who pays.",
    ),
    ("orders", "order_hint"): ("Hint for the order number", "It follows “The order number…”."),
    ("orders", "dispatch_days"): ("Days to ship", "An order that has not left by then is late."),
    ("orders", "transit_days"): ("Days to arrive", "A parcel with no expected day is then late."),
    ("shopinfo", "hours"): ("Opening hours", "It follows “We're open…”."),
}
PLAIN: dict[object, Control] = {int: "number", float: "number", Decimal: "money", bool: "switch"}
"""A plugin's other text may be an address, a path or a secret's name, so it is not offered."""


def tabs_for(base: Store, text: str) -> list[Tab]:
    values, stock = settings_in(text), checking.untuned(base, text)
    service = stock.service
    persona = fields_of(
        PersonaSettings, ("persona",), ("name", "Name", "text"), ("tone", "Tone", "one")
    )
    copilot = fields_of(CopilotSettings, ("copilot",), ("instructions", "Instructions", "prose"))
    knowledge = fields_of(
        KnowledgeSettings,
        ("knowledge",),
        ("folder", "The store's own articles", "switch"),
        ("uploads", "Uploaded articles", "switch"),
        ("top_k", "Passages to try", "number"),
        ("minimum_score", "Minimum score", "number"),
    )
    uploads = f"/admin/knowledge?store={base.id}", "See and upload articles"
    return [
        Tab(
            "persona",
            "Persona",
            [
                Section("Persona", persona),
                wording_tab.first_lines(service),
                Section("Copilot", copilot, "How it drafts replies for staff. It needs a model."),
            ],
        ),
        Tab("lines", "Lines", wording_tab.sections(service)),
        Tab("intents", "Intents", service_tabs.intents(service, values)),
        Tab("policies", "Policies", _policies(stock)),
        Tab("reader", "Reader and model", reader_tab.sections(values)),
        Tab("tools", "Tools", service_tabs.tools(service)),
        Tab("workflows", "Workflows and teams", service_tabs.workflows(service, values)),
        Tab("knowledge", "Knowledge", [Section("Help articles", knowledge, link=uploads)]),
        Tab("cards", "Cards and links", _cards(values)),
        Tab("behaviour", "Behaviour", _behaviour(stock, values)),
    ]


def _policies(stock: Store) -> list[Section]:
    sections = []
    for name in stock.settings.plugins:
        plugin, fields = load_plugin(name), []
        if plugin.back_end or not plugin.service:
            continue
        for key, info in plugin.service.settings.model_fields.items():
            literal = get_origin(info.annotation) is Literal
            choices = {x: in_words(x) for x in get_args(info.annotation)} if literal else {}
            other: Control | None = (
                "one" if choices else "text" if (name, key) in POLICIES else None
            )
            if control := PLAIN.get(info.annotation, other):
                label, hint = POLICIES.get((name, key), (in_words(key), info.description or ""))
                default = None if info.is_required() else info.default
                fields.append(
                    Field(
                        ("plugins", name, key),
                        label,
                        control,
                        hint,
                        default=default,
                        choices=choices,
                    )
                )
        if fields:
            sections.append(Section(in_words(name), fields, plugin.summary))
    limits = "The main agent's limits in production hold for every agent, and for open chats."
    return [*sections, Section("Limits", [], limits)]


def _cards(values: Flat) -> list[Section]:
    kinds = {kind: in_words(kind) for kind in STOCK_CARDS}
    off = several(("cards", "off"), "Say these as plain text instead", kinds, values)
    hint = "Such as www.example.com. Links and pictures from elsewhere are not shown."
    return [
        Section("Cards", [off], "A read-back is always a card."),
        Section("Links", [Field(("widget", "link_hosts"), "Hosts allowed", "list", hint)]),
    ]


def _behaviour(stock: Store, values: Flat) -> list[Section]:
    gates = fields_of(Gates, ("gates",), *((key, label, "number") for key, label in GATES.items()))
    limits = fields_of(
        BehaviourSettings,
        ("behaviour",),
        ("retries", "Retries", "number"),
        ("history", "History window", "number"),
        ("step_limit", "Step limit", "number"),
    )
    reasons: list[Row] = [(key, in_words(key), "one") for key in HandoffSettings.model_fields]
    handoffs = fields_of(HandoffSettings, ("behaviour", "handoffs"), *reasons)
    where = "With Nowhere, the agent says that nobody will follow up. With Off, it carries on."
    hint = "Lines and staff may see these. All else the page says reaches tools only."
    context = Field(("identity", "public_context"), "Public keys", "list", hint)
    memory = fields_of(
        MemorySettings,
        ("memory",),
        ("enabled", "Remember verified customers", "switch"),
        ("days", "Days to remember", "number"),
    )
    slots = {name: in_words(s.label) for name, s in stock.service.slots.items() if s.remember}
    if slots:
        memory.append(several(("memory", "slots"), "Details to remember", slots, values, [*slots]))
    return [
        Section("Gates", gates, "How sure the reader must be, from 0 to 1. Below it, it asks."),
        Section("Limits", limits),
        Section("Handoffs", handoffs, where),
        Section("Context from the page", [context]),
        Section("Memory", memory),
    ]
