"""A workflow, and the tool that stands for it in a procedure."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from pydantic import BaseModel

from handrail.service.problems import DefinitionError
from handrail.service.tools import Call, Level, Result, Tool
from handrail.service.workflows.briefs import Brief
from handrail.service.workflows.graph import Graph
from handrail.service.workflows.nodes import Node
from handrail.service.workflows.observers import Observer


@dataclass(frozen=True)
class Workflow:
    """Raises `DefinitionError` with every problem in its nodes and routes."""

    name: str
    description: str
    _: KW_ONLY
    state: type[BaseModel]
    nodes: Sequence[Node]
    needs: Sequence[str] = ()
    """The slots that fill the state's fields of the same names."""
    start: Sequence[str] = ()
    """By default, every node that no route leads to."""
    result: Callable[[Any], Result] | None = None
    """Makes a tool's result of what was delivered. Without it, that becomes a fact."""
    gives: Sequence[str] = ()
    brief: Callable[[Any], Brief] | None = None
    """Is given the state however the run ends, so any field may still be unset."""
    identity: Level = "anyone"
    staff_only: bool = False
    deadline: float = 20
    rounds: int = 10
    """The longest chain of nodes, each waiting for the last."""
    model_calls: int = 8
    observers: Sequence[Observer] = ()

    def __post_init__(self) -> None:
        graph = graph_of(self)
        if problems := list(graph.problems(f"workflow {self.name!r}", self.state, self.needs)):
            raise DefinitionError(problems)


def graph_of(workflow: Workflow) -> Graph:
    return Graph(workflow.nodes, workflow.start)


@dataclass(frozen=True, kw_only=True)
class WorkflowTool(Tool):
    """So a workflow is collected for, authorized, logged and recovered like any look-up."""

    workflow: Workflow


def as_tool(workflow: Workflow) -> WorkflowTool:
    def run(call: Call) -> Result:
        raise TypeError("A workflow is run by the pipeline, which alone can call its tools")

    return WorkflowTool(
        workflow.name,
        workflow.description,
        run=run,
        workflow=workflow,
        needs=workflow.needs,
        gives=workflow.gives if workflow.result else graph_of(workflow).delivered,
        identity=workflow.identity,
        staff_only=workflow.staff_only,
    )
