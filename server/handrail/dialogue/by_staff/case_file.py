"""What the copilot may read of a conversation besides its messages. It is an allow-list."""

from collections.abc import Iterable

from handrail.dialogue import events as e
from handrail.dialogue.desk_events.copilot import CopilotAnswered, CopilotAsked
from handrail.dialogue.desk_events.triage import Noted

ENTRIES_KEPT = 30
FINDINGS = {"tool", "values", "records", "facts", "note", "card"}


def case_file(log: Iterable[e.Event], *, with_notes: bool) -> list[dict[str, object]]:
    """The latest receipts, handoffs and answers. No form's fields, and nothing of the page."""
    entries: list[dict[str, object]] = []
    probes: set[str] = set()
    asked: dict[str, str] = {}
    for event in log:
        match event:
            case e.CallStarted(probe=True):
                probes.add(event.key)
            case e.CallFinished() if event.key not in probes:
                found = event.model_dump(mode="json", include=FINDINGS, exclude_defaults=True)
                if event.run and (brief := event.run.brief):
                    points = (*brief.decision, *brief.actions, *brief.evidence)
                    found["proposed"] = [point.text for point in points]
                entries.append({"receipt": event.receipt.status, **found})
            case e.HandedOff():
                entries.append({"handed_to_staff": event.reason, "note": event.note})
            case Noted() if with_notes:
                entries.append({"private_note": event.text, "by": event.name})
            case CopilotAsked():
                asked[event.key] = event.text or event.task
            case CopilotAnswered() if with_notes and event.text:
                entries.append({"you_were_asked": asked.get(event.key), "you_wrote": event.text})
    return entries[-ENTRIES_KEPT:]
