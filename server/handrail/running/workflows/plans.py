"""A store's specialists, and the nodes and state that a plan for some of them comes to."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import BaseModel, create_model

from handrail.service.workflows.briefs import Brief
from handrail.service.workflows.nodes import Node
from handrail.service.workflows.workflow import Workflow

PLANNER, WRITER = "coordinator", "coordinator's brief"
QUESTION, BRIEF = "staff_question", "staff_brief"


class Pick(BaseModel):
    specialist: str
    after: list[str] = []


@dataclass(frozen=True)
class Member:
    node: Node
    workflow: Workflow


class Team:
    def __init__(self, workflows: Sequence[Workflow]) -> None:
        everyone = [Member(node, each) for each in workflows for node in each.nodes]
        taken = Counter([PLANNER, WRITER, *(each.node.name for each in everyone)])
        self._members = {
            f"{x.workflow.name}/" * (taken[x.node.name] > 1) + x.node.name: x for x in everyone
        }
        self.specialists = {
            name: x.node.description for name, x in self._members.items() if x.node.description
        }

    def chosen(self, picks: Sequence[Pick]) -> dict[str, Member]:
        """Those picked, and those that they cannot do without. Raises `ValueError`."""
        waits = {pick.specialist: pick.after for pick in picks}
        if not picks or not waits.keys() <= self.specialists.keys():
            raise ValueError(f"Pick one or more of {list(self.specialists)}")
        found, ahead = {}, list(waits)
        for name in ahead:
            if name not in found:
                found[name] = member = self._members[name]
                wanted = set(member.node.requires) - set(member.workflow.needs)
                ahead += [n for n, x in self._beside(member) if wanted & set(x.node.provides)]
        for name, member in found.items():
            own = [n for n, x in self._beside(member) if x.node.name in member.node.after]
            after = [*waits.get(name, ()), *(each for each in own if each in found)]
            node = replace(member.node, name=name, after=after, routes=(), progress=None)
            found[name] = replace(member, node=node)
        return found

    def _beside(self, member: Member) -> list[tuple[str, Member]]:
        return [(name, x) for name, x in self._members.items() if x.workflow is member.workflow]


def joint_state(members: Mapping[str, Member]) -> type[BaseModel]:
    """One state that is an instance of each of theirs. Raises `ValueError`."""
    states = list(dict.fromkeys(each.workflow.state for each in members.values()))
    kinds: dict[str, object] = {}
    for name, field in (item for state in states for item in state.model_fields.items()):
        if kinds.setdefault(name, field.annotation) != field.annotation:
            raise ValueError(f"They cannot work together: each means another thing by {name}")
    bases = [x for x in states if not any(y is not x and issubclass(y, x) for y in states)]
    own: dict[str, Any] = {QUESTION: (dict[str, str], {}), BRIEF: (Brief | None, None)}
    return create_model("Case", __base__=tuple(bases), **own)
