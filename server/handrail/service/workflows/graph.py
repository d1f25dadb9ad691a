"""Which of a workflow's nodes lead to which, and what is wrong with that."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

from pydantic import BaseModel

from handrail.service.problems import Problem, unknown
from handrail.service.workflows.nodes import Deliver, Node, Route


class Graph:
    def __init__(self, nodes: Sequence[Node], start: Sequence[str]) -> None:
        self._listed = nodes
        self.nodes = {node.name: node for node in nodes}
        targets = {route.to for node in nodes for route in _onward(node)}
        self.start = list(start) or [name for name in self.nodes if name not in targets]

    @property
    def delivered(self) -> list[str]:
        routes = (route for node in self._listed for route in node.routes)
        return list(dict.fromkeys(each.field for each in routes if isinstance(each, Deliver)))

    def reach(self, names: Iterable[str], avoiding: str = "") -> set[str]:
        """Those nodes, and all that their routes may lead to."""
        found, ahead = set(), list(names)
        while ahead:
            if (name := ahead.pop()) in self.nodes and name not in found and name != avoiding:
                found.add(name)
                ahead += [route.to for route in _onward(self.nodes[name])]
        return found

    def awaited_by(self, node: Node) -> set[str]:
        providers = (n.name for n in self._listed if set(n.provides) & set(node.requires))
        return {*node.after, *providers} - {node.name}

    def problems(
        self, place: str, state: type[BaseModel], needs: Sequence[str]
    ) -> Iterator[Problem]:
        fields = state.model_fields
        yield from (unknown(place, "field", name, fields) for name in needs if name not in fields)
        yield from (
            unknown(place, "node", x, self.nodes) for x in self.start if x not in self.nodes
        )
        for name, field in fields.items():
            if field.is_required() and name not in needs:
                what = f"the field {name!r} has no value at the start"
                yield Problem(place, what, "Give it a default, or add it to `needs`.")
        for name, count in Counter(node.name for node in self._listed).items():
            if count > 1:
                yield Problem(place, f"{count} nodes are called {name!r}", "Rename one.")
        if not self.delivered:
            yield Problem(place, "nothing is delivered", "Give a node a Deliver route.")
        for node in self._listed:
            yield from self._node_problems(f"{place}, node {node.name!r}", node, fields, needs)
        yield from self._loops(place)

    def _node_problems(
        self, place: str, node: Node, fields: Collection[str], needs: Sequence[str]
    ) -> Iterator[Problem]:
        for name in (*node.after, *(route.to for route in _onward(node))):
            if name not in self.nodes:
                yield unknown(place, "node", name, self.nodes)
        if node.name not in self.reach(self.start):
            yield Problem(place, "it cannot be reached", "Route to it, or add it to `start`.")
        delivers = [route.field for route in node.routes if isinstance(route, Deliver)]
        earlier = [self.nodes[name] for name in self.reach(self.start, avoiding=node.name)]
        at_start = {*needs, *(name for each in earlier for name in each.provides)}
        at_end = {*needs, *(name for each in self._listed for name in each.provides)}
        for names, provided in (
            (node.requires, at_start),
            (delivers, at_end),
            (node.provides, fields),
        ):
            for name in names:
                if name not in fields:
                    yield unknown(place, "field", name, fields)
                elif name not in provided:
                    what = f"nothing provides {name!r} before it"
                    yield Problem(
                        place, what, "Add it to `needs`, or to an earlier node's `provides`."
                    )

    def _loops(self, place: str) -> Iterator[Problem]:
        unbounded = {n.name: [r.to for r in _onward(n) if r.most is None] for n in self._listed}
        if loop := _cycle(unbounded):
            yield Problem(place, f"the loop {loop} has no end", "Give one of its routes `most`.")
        waits = {n.name: self.awaited_by(n) & self.reach(self.start, n.name) for n in self._listed}
        if loop := _cycle(waits):
            what = f"the nodes {loop} wait for each other"
            yield Problem(place, what, "Change their `after` or `requires`.")


def _onward(node: Node) -> list[Route]:
    return [route for route in node.routes if isinstance(route, Route)]


def _cycle(edges: Mapping[str, Iterable[str]]) -> str:
    try:
        TopologicalSorter(edges).prepare()
    except CycleError as error:
        return " > ".join(reversed(error.args[1]))
    return ""
