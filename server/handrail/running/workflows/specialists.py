"""Runs a node, whether it is code or an agent."""

from typing import Any

from pydantic import Field, create_model

from handrail.running.agents.answers import as_json
from handrail.running.invoking import invoke
from handrail.running.workflows.work import NodeWork
from handrail.service.agents.agent import Agent
from handrail.service.workflows.nodes import Update

TASK = "Look into the case in the material, and report what you find."


async def run_node(work: NodeWork) -> Update:
    node = work.node
    if not isinstance(node.run, Agent):
        return await invoke(node.run, work)
    # Without their defaults, or a field left unanswered would pass for a finding.
    fields: dict[str, Any] = {
        name: (field.rebuild_annotation(), Field(description=field.description))
        for name, field in type(work.state).model_fields.items()
        if name in node.provides
    }
    report = create_model("Report", **fields)
    case = {"known": work.state.model_dump(exclude_defaults=True), "failed": dict(work.failed)}
    return dict(await work.agents.talk_to(node.run, as_json(case)).ask(TASK, report))
