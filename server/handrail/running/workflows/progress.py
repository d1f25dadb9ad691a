"""The event that tells of a node's start or end."""

from handrail.dialogue.desk_events.runs import NodeRun, Progressed
from handrail.dialogue.view import View
from handrail.service.lines import render
from handrail.service.services import CheckedService
from handrail.service.slots import base_name
from handrail.service.workflows.nodes import Node


def progress_events(
    service: CheckedService, view: View, key: str, node: Node, run: NodeRun
) -> list[Progressed]:
    """The customer gets a line only while the agent has their chat."""
    if key in view.beside:
        return [Progressed(call=key, run=run)]
    call = view.open_call.started if view.open_call else None
    if call is None or call.key != key:
        return []
    text = ""
    if node.progress and run.status == "running" and view.status == "agent":
        labels = {
            base_name(name): view.values[name].label for name in call.used if name in view.values
        }
        text = render(service.lines[node.progress], {**service.facts, **call.values, **labels})
    return [Progressed(call=key, run=run, text=text)]
