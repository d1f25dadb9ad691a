"""All that a customer may see of a conversation. Whatever goes to one is built from this alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.runs import Progressed
from handrail.dialogue.desk_events.triage import ClosedIdle, Released
from handrail.dialogue.desk_events.visitors import PhotoSent, Rated
from handrail.dialogue.desk_events.waiting import EmailAsked, EmailLeft
from handrail.dialogue.view import Status, View
from handrail.service.cards import Card
from handrail.storage.log import Entry


@dataclass(frozen=True)
class ShownPhoto:
    id: str
    width: int
    height: int


@dataclass(frozen=True)
class Shown:
    """An event, cut down to the fields that are the customer's to see."""

    seq: int
    kind: Literal["customer", "agent", "read-back", "staff", "progress", "milestone", "erased"]
    text: str = ""
    cards: tuple[Card, ...] = ()
    choices: tuple[e.Choice, ...] = ()
    fields: tuple[e.FormField, ...] = ()
    submit: str = ""
    staff_name: str = ""
    client_id: str = ""
    photo: ShownPhoto | None = None

    def as_text(self) -> str:
        cards = [card.as_text() for card in self.cards]
        parts = [*cards, self.text] if self.kind == "read-back" else [self.text, *cards]
        return "[Photo]" if self.photo else "\n".join(filter(None, parts))


@dataclass(frozen=True)
class Standing:
    """Who has the conversation now."""

    status: Status
    staff_name: str
    agent_working: bool
    question: int | None
    """The sequence number of the one question whose buttons still work."""


@dataclass(frozen=True)
class Offers:
    """The desk's own forms that the customer may fill in now."""

    email: tuple[str, str] | None = None
    """The labels of its field and its button."""
    rating: bool = False

    def after(self, events: Iterable[e.Event]) -> Self:
        email, rating = self.email, self.rating
        for event in events:
            match event:
                case EmailAsked():
                    email = (event.label, event.submit) if event.label else None
                case EmailLeft() | e.StaffSaid() | e.HandedBack():
                    email = None
                case e.Ended() | e.Resolved() | ClosedIdle():
                    email, rating = None, True
                case Rated() | e.CustomerSaid() | e.Claimed() | e.HandedOff() | Released():
                    rating = False
                case Erased():
                    email, rating = None, False
        return replace(self, email=email, rating=rating)


def shown(events: Iterable[tuple[int, e.Event]]) -> list[Shown]:
    """The customer's share of some events, each given with its sequence number.

    It starts at the last erasure among them, since only blanks are left before that.
    """
    parts = [part for seq, event in events if (part := _allowed(seq, event))]
    return parts[max((at for at, part in enumerate(parts) if part.kind == "erased"), default=0) :]


def _allowed(seq: int, event: e.Event) -> Shown | None:
    match event:
        case e.CustomerSaid():
            return Shown(seq, "customer", event.text, client_id=event.client_id)
        case e.AgentSaid():
            return Shown(seq, "agent", event.text, (event.card,) if event.card else ())
        case e.Asked(action="confirm"):
            return Shown(seq, "read-back", event.text, event.cards, event.choices)
        case e.Asked() if event.fields:
            return Shown(
                seq,
                "agent",
                event.text,
                (),
                event.choices,
                fields=event.fields,
                submit=event.submit,
            )
        case e.Asked():
            return Shown(seq, "agent", event.text, event.cards, event.choices)
        case EmailAsked() | EmailLeft():
            return Shown(seq, "agent", event.text)
        case e.StaffSaid():
            return Shown(seq, "staff", event.text, staff_name=event.name)
        case PhotoSent():
            photo = ShownPhoto(event.photo, event.width, event.height)
            if event.staff is None:
                return Shown(seq, "customer", client_id=event.client_id, photo=photo)
            return Shown(seq, "staff", staff_name=event.name, photo=photo)
        case Progressed() if event.text:
            return Shown(seq, "progress", event.text)
        case Erased():
            return Shown(seq, "erased", "Earlier messages were erased")
    return Shown(seq, "milestone", text) if (text := _milestone(event)) else None


def _milestone(event: e.Event) -> str | None:
    match event:
        case e.HandedOff():
            return "Passed to our team" if event.to == "inbox" else "Chat ended"
        case e.Claimed():
            return f"{event.name} joined the chat"
        case Released():
            return "Back in our team's queue"
        case e.HandedBack():
            return "Back with the automated agent"
        case e.Ended() | e.Resolved():
            return "Chat ended"
        case ClosedIdle():
            return "Chat ended after a quiet spell"
        case Rated():
            return f"You rated this chat {event.score} of 5. Thank you!"
    return None


def standing(view: View) -> Standing:
    calling = view.open_call is not None and not view.open_call.started.staff
    working = view.status == "agent" and (view.needs_turn or calling)
    return Standing(
        status=view.status,
        staff_name=view.owner.name if view.owner else "",
        agent_working=working,
        question=view.pending.seq if view.pending and not working else None,
    )


def transcript_text(entries: Sequence[Entry], store: Store) -> str:
    """The customer's share of some entries as plain text, with times in the store's zone."""
    times = {entry.seq: entry.at.astimezone(store.settings.time_zone) for entry in entries}
    speakers = {"customer": "You", "agent": "Automated agent", "read-back": "Automated agent"}
    paragraphs = []
    for part in shown((entry.seq, entry.event) for entry in entries):
        speaker = part.staff_name or speakers.get(part.kind)
        # Indented, so that no line of a message can pass for the start of another.
        text = "\n    ".join(part.as_text().splitlines())
        said = f"{speaker}: {text}" if speaker else f"({text})"
        paragraphs.append(f"[{times[part.seq]:%Y-%m-%d %H:%M %Z}] {said}\n")
    return "\n".join(paragraphs)
