"""Runs a workflow by itself."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from handrail.desk.stores import load_store
from handrail.dialogue.events import CallStarted
from handrail.dialogue.view import OpenCall
from handrail.running.calls import reach_of
from handrail.running.identity import Page
from handrail.running.workflows.engine import Ending, Engine, Oversight
from handrail.service.agents.models import Model
from handrail.service.workflows.observers import Observer
from handrail.service.workflows.workflow import Workflow
from handrail.testing.reader import ScriptedReader


async def run_workflow(
    workflow: Workflow,
    store: str | Path,
    values: Mapping[str, Any],
    *,
    observers: Sequence[Observer] = (),
    model: Model | None = None,
) -> Ending:
    """Its nodes call the store's tools, on a fresh sandbox, as a customer's chat would."""
    service = load_store(store, None, ScriptedReader(), model).service
    call = OpenCall(CallStarted(step="0", tool=workflow.name, values={}, key="test"), False)
    reach = reach_of(service, "rehearsal", call, Page())
    return await Engine(workflow, values, reach, Oversight(observers=observers)).run()
