"""The log's terms in plain words."""

from collections.abc import Mapping

from handrail.dialogue.desk_events.runs import NodeCall
from handrail.dialogue.events import CallFinished, CallStarted
from handrail.dialogue.phrasing import capitalised
from handrail.service.menus import MenuRecord
from handrail.service.receipts import CallStatus
from handrail.service.services import CheckedService
from handrail.service.slots import base_name
from handrail.storage.queues import QueueView
from handrail.storage.rows import Alert

REASONS = {
    "request": ("Asked for a person", "The customer asked to talk to a person."),
    "frustration": ("Upset", "The customer sounds angry or upset."),
    "payment_issue": ("Payment problem", "The customer reports a problem with a charge."),
    "legal": ("Legal threat", "The customer mentions legal action or a regulator."),
    "safety": ("Safety concern", "The customer reports harm or danger to someone."),
    "low_confidence": ("Not understood", "The agent could not tell what the customer meant."),
    "missing_value": ("Details missing", "The agent could not get a detail that it needs."),
    "tool_failed": ("Something failed", "Something that the agent relies on failed."),
    "approval": ("Needs approval", "The customer agreed to a change that staff must approve."),
    "outcome_unknown": (
        "Outcome unknown",
        "A change may or may not have gone through. Check in the shop before you repeat it.",
    ),
    "out_of_scope": ("Needs a person", "The agent cannot do this itself."),
    "staff_only": ("Agent off", "The store's mode sends every chat to staff."),
    "unverified": ("Not verified", "The agent could not confirm who the customer is."),
}
"""For each reason of a handoff, a label and a sentence."""

URGENT_REASONS = {"safety", "legal", "payment_issue", "outcome_unknown"}

SOURCES = {
    "typed": "From what they wrote",
    "button": "From a button they pressed",
    "form": "From a form they filled in",
    "checked": "They confirmed it",
    "tool": "From a tool",
    "verified": "Verified",
    "photo": "Sent in the chat",
    "doubted": "Not confirmed yet",
    "rejected": "Not accepted",
}

PROOFS = {"token": "by signing in to the shop", "code": "by an emailed code"}

PROGRESS = {
    "open": ("In progress", ""),
    "queued": ("Up next", "plain"),
    "paused": ("Paused", "plain"),
    "dropped": ("Dropped", "plain"),
    "done": ("Finished", "plain"),
    "staff": ("Handled by staff", "plain"),
}

RECEIPTS: Mapping[CallStatus, tuple[str, str]] = {
    "ok": ("Done", "good"),
    "mendable": ("Details not accepted", "warn"),
    "denied": ("Refused by policy", "warn"),
    "needs_approval": ("Needs approval", "warn"),
    "failed": ("Failed", "bad"),
    "unknown": ("Outcome unknown", "bad"),
}
"""For each status of a receipt, a label and a tone."""

VIEWS: Mapping[QueueView, tuple[str, str]] = {
    "waiting": ("Waiting", "Nobody is waiting."),
    "mine": ("Mine", "You have no conversations."),
    "everyone": ("Everyone's", "Nobody has claimed a conversation."),
    "snoozed": ("Snoozed", "Nothing is snoozed."),
    "agent": ("With the agent", "The agent has no conversations."),
    "resolved": ("Resolved", "Nothing has been resolved yet."),
}
"""For each view, its name and what it says when empty."""

ALERTS: Mapping[Alert, str] = {
    "handoff": "Now waiting",
    "released": "Back in the queue",
    "still-waiting": "Still waiting",
    "transfer": "Transferred to you",
    "message": "New message",
    "woke": "Snooze ended",
}


def plain(name: str) -> str:
    return name.replace("_", " ").replace("-", " ").capitalize()


def call_title(call: CallStarted) -> str:
    title = f"Policy check: {plain(call.tool).lower()}" if call.probe else plain(call.tool)
    return f"{title}, by {call.staff.name}" if call.staff else title


def record(ordered: MenuRecord) -> str:
    return plain(ordered.item)


def outcome(call: CallStarted, result: CallFinished | None) -> tuple[str, str]:
    """A label and a tone."""
    if result is None:
        return "Running", "plain"
    if call.probe and result.receipt.status == "ok":
        return "Would be allowed", "plain"
    return RECEIPTS[result.receipt.status]


class Names:
    """A store's labels. The log outlives plugins and stores, so any name may be unknown."""

    def __init__(self, service: CheckedService | None) -> None:
        self._intents = service.intents if service else {}
        self._slots = service.slots if service else {}

    def intent(self, name: str) -> str:
        return self._intents[name].label if name in self._intents else plain(name)

    def slot(self, name: str) -> str:
        label = self._slots[name].label if name in self._slots else plain(name.split("/")[-1])
        return capitalised(label)

    def given(self, call: CallStarted | NodeCall) -> list[tuple[str, object]]:
        """A call's values. Of a form, only the fields that are known to be no secret."""
        rows: list[tuple[str, object]] = []
        for name, value in call.values.items():
            if isinstance(value, dict):
                slot = self._slots.get(base_name(name))
                fields = [field for field in slot.form if not field.secret] if slot else []
                value = ", ".join(str(value[f.name]) for f in fields if f.name in value) or "Hidden"
            rows.append((self.slot(name), value))
        return rows

    def findings(self, call: CallStarted, result: CallFinished | None) -> list[tuple[str, object]]:
        """What a tool reported and, unless it was a look-up that worked, what it was given."""
        rows: list[tuple[str, object]] = []
        if call.changes or result is None or result.receipt.status != "ok":
            rows += self.given(call)
        if result:
            rows += [(self.slot(slot), value.label) for slot, value in result.values.items()]
            rows += [(plain(k), fact) for k, fact in result.facts.items() if fact not in (None, "")]
            for record in (record for found in result.records.values() for record in found):
                rows.append((record.name, ", ".join(v.label for v in record.values.values())))
        return rows
