"""All that a customer may see of a conversation. Whatever goes to one is built from this alone."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from handrail.dialogue import events as e
from handrail.dialogue.view import Status, View
from handrail.service.cards import Card


@dataclass(frozen=True)
class Shown:
    """An event, cut down to the fields that are the customer's to see."""

    seq: int
    kind: Literal[
        "customer", "agent", "read-back", "staff", "handoff", "joined", "handed-back", "ended"
    ]
    text: str = ""
    cards: tuple[Card, ...] = ()
    choices: tuple[e.Choice, ...] = ()
    fields: tuple[e.FormField, ...] = ()
    submit: str = ""
    staff_name: str = ""
    client_id: str = ""


@dataclass(frozen=True)
class Standing:
    """Who has the conversation now."""

    status: Status
    staff_name: str
    agent_working: bool
    question: int | None
    """The sequence number of the one question whose buttons still work."""


def shown(events: Iterable[tuple[int, e.Event]]) -> list[Shown]:
    """The customer's share of some events, each given with its sequence number."""
    return [part for seq, event in events if (part := _allowed(seq, event))]


def _allowed(seq: int, event: e.Event) -> Shown | None:
    match event:
        case e.CustomerSaid():
            return Shown(seq, "customer", event.text, client_id=event.client_id)
        case e.AgentSaid():
            return Shown(seq, "agent", event.text, (event.card,) if event.card else ())
        case e.Asked(action="confirm"):
            return Shown(seq, "read-back", event.text, event.cards, event.choices)
        case e.Asked() if event.fields:
            return Shown(seq, "agent", event.text, fields=event.fields, submit=event.submit)
        case e.Asked():
            return Shown(seq, "agent", event.text, event.cards, event.choices)
        case e.StaffSaid():
            return Shown(seq, "staff", event.text, staff_name=event.name)
        case e.HandedOff():
            return Shown(seq, "handoff")
        case e.Claimed():
            return Shown(seq, "joined", staff_name=event.name)
        case e.HandedBack():
            return Shown(seq, "handed-back", staff_name=event.name)
        case e.Ended() | e.Resolved():
            return Shown(seq, "ended")
    return None


def standing(view: View) -> Standing:
    working = view.status == "agent" and (view.needs_turn or view.open_call is not None)
    return Standing(
        status=view.status,
        staff_name=view.owner.name if view.owner else "",
        agent_working=working,
        question=view.pending.seq if view.pending and not working else None,
    )
