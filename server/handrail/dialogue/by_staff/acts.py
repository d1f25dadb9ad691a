"""The events by which staff propose and start a call."""

from collections.abc import Mapping, Sequence

from pydantic import JsonValue

from handrail.dialogue import events as e
from handrail.dialogue.by_staff.wording import read_back_card
from handrail.dialogue.calling import claim_of, key_after
from handrail.dialogue.desk_events.approvals import Acting, Confirmed, Proposed
from handrail.dialogue.view import Proposal, View
from handrail.service.services import CheckedService
from handrail.service.tools import Tool

STEP = "staff"


def propose(
    service: CheckedService, acting: Acting, tool: Tool, filled: Mapping[str, e.Value]
) -> Proposed:
    values, labels = _apart(filled)
    card = read_back_card(service, tool, labels)
    who = {"staff": acting.staff, "name": acting.name}
    return Proposed.model_validate(
        who | {"tool": tool.name, "values": values, "labels": labels, "card": card}
    )


def start(view: View, acting: Acting, tool: Tool, filled: Mapping[str, e.Value]) -> e.CallStarted:
    """For a tool that changes nothing, and so has no read-back."""
    return _call(key_after(view), acting, tool, *_apart(filled))


def confirm(view: View, acting: Acting, tool: Tool, proposal: Proposal) -> list[e.Event]:
    """Start the change exactly as it was read back."""
    proposed = proposal.proposed
    return [
        Confirmed(staff=acting.staff, name=acting.name, read_back=proposal.seq),
        _call(key_after(view, earlier=1), acting, tool, proposed.values, proposed.labels),
    ]


def last_result(
    log: Sequence[e.Event], tool: Tool, filled: Mapping[str, e.Value]
) -> e.CallFinished | None:
    """What the tool last found for these very values, whoever ran it."""
    asked = (tool.name, _apart(filled)[0])
    keys = {c.key for c in log if isinstance(c, e.CallStarted) and (c.tool, c.values) == asked}
    results = (each for each in reversed(log) if isinstance(each, e.CallFinished))
    return next((r for r in results if r.key in keys and r.receipt.status == "ok"), None)


def _call(
    key: str, acting: Acting, tool: Tool, values: dict[str, JsonValue], labels: dict[str, str]
) -> e.CallStarted:
    return e.CallStarted(
        step=STEP,
        tool=tool.name,
        values=values,
        key=key,
        changes=tool.changes,
        claim=claim_of(tool, values),
        staff=acting.model_copy(update={"labels": labels}),
    )


def _apart(filled: Mapping[str, e.Value]) -> tuple[dict[str, JsonValue], dict[str, str]]:
    return {n: each.value for n, each in filled.items()}, {n: v.label for n, v in filled.items()}
