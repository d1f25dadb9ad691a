"""What the log tells of a workflow's run so far, for its card and its brief."""

from dataclasses import dataclass, field

from handrail.dialogue.desk_events.runs import NodeCall, NodeRun, Run

STATUSES = {
    "running": ("Running", "plain"),
    "done": ("Done", "good"),
    "failed": ("Failed", "bad"),
    "skipped": ("Skipped", "warn"),
    "stopped": ("Stopped", "warn"),
}
"""For each status of a node, a label and a tone."""

ENDINGS = {
    "failed": "The run ended with no answer.",
    "deadline": "The run ran out of time.",
    "budget": "The run used up its budget.",
    "cancelled": "The run was cancelled.",
}


@dataclass
class RunCard:
    nodes: list[NodeRun] = field(default_factory=list)
    """In the order that they started. A node in a loop is there once for each time."""
    ended: Run | None = None
    cancelled_by: str = ""

    def progress(self, run: NodeRun) -> None:
        starts = [(each.node, each.started) for each in self.nodes]
        at = starts.index(start) if (start := (run.node, run.started)) in starts else len(starts)
        self.nodes[at : at + 1] = [run]

    def end(self, run: Run | None) -> None:
        self.ended = run
        for node in run.nodes if run else ():
            self.progress(node)
        for node in [each for each in self.nodes if each.status == "running"]:
            self.progress(node.model_copy(update={"status": "stopped"}))

    @property
    def receipts(self) -> dict[str, NodeCall]:
        return {call.receipt.id: call for node in self.nodes for call in node.calls}

    @property
    def gaps(self) -> str:
        """Why the brief is partial, if it is."""
        latest = {node.node: node.status for node in self.nodes}
        ending = ENDINGS.get(self.ended.outcome, "") if self.ended else ""
        # A node that was stopped because the answer was already there is no gap.
        fine = ("done",) if ending else ("done", "stopped")
        silent = ", ".join(name for name, status in latest.items() if status not in fine)
        return f"{ending} {f'Nothing came from: {silent}.' if silent else ''}".strip()

    def status(self, node: NodeRun) -> tuple[str, str]:
        return STATUSES[node.status]
