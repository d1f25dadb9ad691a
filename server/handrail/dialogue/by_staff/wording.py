"""A tool's own lines, filled from a call that staff made and not from the agent's request."""

from collections.abc import Mapping

from jinja2 import TemplateError

from handrail.dialogue import events as e
from handrail.dialogue.phrasing import capitalised
from handrail.service.cards import Card
from handrail.service.lines import render
from handrail.service.services import CheckedService
from handrail.service.tools import Tool


def title_of(tool: str) -> str:
    return capitalised(tool.replace("-", " ").replace("_", " "))


def read_back_card(service: CheckedService, tool: Tool, labels: Mapping[str, str]) -> Card:
    rows = tuple((capitalised(service.slots[name].label), label) for name, label in labels.items())
    return Card(title=_line(service, tool.read_back, labels) or title_of(tool.name), rows=rows)


def result_line(service: CheckedService, call: e.CallStarted, result: e.CallFinished) -> str:
    """What the agent would have said. A change that was made always has a line."""
    labels = call.staff.labels if call.staff else {}
    given = {name: value.label for name, value in result.values.items()}
    line = _line(service, result.say, {**result.facts, **given, **labels})
    if line or not (call.changes and result.receipt.status == "ok"):
        return line
    change = read_back_card(service, service.tools[call.tool], labels).title
    return _line(service, "done-by-staff", {"change": change})


def telling(service: CheckedService, call: e.CallStarted, result: e.CallFinished) -> list[e.Event]:
    """The message that tells the customer what a staff member has done, in that member's name."""
    acting = call.staff
    if acting is None or acting.quiet or result.receipt.status != "ok":
        return []
    if not (text := result_line(service, call, result)):
        return []
    return [
        e.StaffSaid(staff=acting.staff, name=acting.name, text=text, client_id=result.receipt.id)
    ]


def _line(service: CheckedService, name: str | None, values: Mapping[str, object]) -> str:
    """Empty if it rests on a value that only a procedure would have collected."""
    try:
        return render(service.lines.get(name or "", ""), {**service.facts, **values})
    except TemplateError:
        return ""
