"""Which events staff and other systems are told of, and in what words."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from pydantic import JsonValue, TypeAdapter
from sqlmodel import Session

from handrail.desk.state import State
from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.triage import ClosedIdle, Released
from handrail.service.alerts import Alert, AlertType
from handrail.storage import log
from handrail.storage.deliveries import Delivery

ALERT_JSON = TypeAdapter(Alert)
QUOTED = 500
NOT_QUEUED = "The chat has ended and is not in the queue. No reply was promised."
TITLES: Mapping[str, str] = {
    "conversation.handed_off": "A customer needs a person",
    "conversation.requeued": "A chat is back in the queue",
    "conversation.unanswered": "A customer is still waiting",
    "conversation.resolved": "A chat was resolved",
    "change.made": "A change was made",
    "test": "A test from Handrail",
}
RESOLVERS = {e.Resolved: "staff", e.Ended: "agent", ClosedIdle: "idle"}


def type_of(event: e.Event) -> AlertType | None:
    """A finished call is only a candidate: `details_of` tells whether it changed anything."""
    match event:
        case e.HandedOff(to="inbox" | "slack"):
            return "conversation.handed_off"
        case Released():
            return "conversation.requeued"
        case e.Resolved() | e.Ended() | ClosedIdle():
            return "conversation.resolved"
        case e.CallFinished() if event.receipt.status == "ok":
            return "change.made"
    return None


def details_of(session: Session, conversation: str, event: e.Event) -> dict[str, Any] | None:
    """What an alert says of its own event. None if it is not worth one."""
    if isinstance(event, Released):
        return {"why": event.why, "staff": event.name}
    if by := RESOLVERS.get(type(event)):
        return {"by": by, "staff": event.name if isinstance(event, e.Resolved) else None}
    if not isinstance(event, e.CallFinished):
        return {}
    for entry in reversed(log.read(session, conversation).entries):
        call = entry.event
        if isinstance(call, e.CallStarted) and call.key == event.key:
            # Forms are left out, since their fields may be secret.
            values = {name: v for name, v in call.values.items() if not isinstance(v, dict)}
            staff = call.staff and call.staff.name
            made = {"tool": call.tool, "values": values, "key": call.key, "staff": staff}
            return made if call.changes and not call.probe else None
    return None


def is_for_slack(event: e.Event) -> bool:
    """Then Slack gets it whatever its `types`, and no other destination does."""
    return isinstance(event, e.HandedOff) and event.to == "slack"


def is_wanted(store: Store, type: str) -> bool:
    return any(type in destination.types for destination in store.destinations.values())


def post(
    session: Session,
    store: Store,
    state: State,
    type: AlertType,
    at: datetime,
    details: Mapping[str, JsonValue],
    for_slack: bool = False,
) -> None:
    """Put one alert in the outbox for each destination that wants it."""
    view = state.view
    said = [each.text for each in view.transcript if each.speaker == "customer"]
    data: dict[str, JsonValue] = {
        "conversation": state.conversation,
        "reason": view.handoff.reason if view.handoff else None,
        "intent": state.row.get("intent"),
        "email": state.row.get("email"),
        "message": said[-1][:QUOTED] if said else None,
        **details,
    }
    text = _words(store, data) + (f"\n{NOT_QUEUED}" if for_slack else "")
    for name, destination in store.destinations.items():
        if destination.kind == "slack" if for_slack else type in destination.types:
            session.add(delivery_of(store, name, type, at, text, data))


def delivery_of(
    store: Store, destination: str, type: str, at: datetime, text: str, data: Mapping[str, Any]
) -> Delivery:
    delivery = Delivery(
        store=store.id,
        destination=destination,
        conversation=data.get("conversation"),
        type=type,
        body="",
        created=at,
        due=at,
    )
    title = f"{TITLES[type]} at {store.settings.name}"
    # The link gets its host when it is sent, so that a corrected address mends waiting alerts.
    path = f"/inbox/conversations/{delivery.conversation}" if delivery.conversation else "/inbox"
    data = {"store": store.id, **data}
    alert = Alert(id=delivery.id, type=type, at=at, title=title, text=text, url=path, data=data)
    delivery.body = ALERT_JSON.dump_json(alert).decode()
    return delivery


def _words(store: Store, data: Mapping[str, Any]) -> str:
    intent = store.service.intents.get(data["intent"])
    reason = "asked for a person" if data["reason"] == "request" else data["reason"]
    rows = {
        "Why": reason and reason.replace("_", " "),
        "About": intent and intent.label,
        "Change": data.get("tool"),
        "Email": data["email"],
        "They wrote": data["message"],
    }
    return "\n".join(f"{label}: {value}" for label, value in rows.items() if value)
