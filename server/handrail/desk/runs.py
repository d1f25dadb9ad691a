"""Logs a workflow's progress as it runs, and stops it when staff say so."""

from handrail.desk.journal import Decision, Journal
from handrail.desk.stores import Store
from handrail.dialogue.desk_events.runs import NodeRun
from handrail.running.workflows.engine import Oversight
from handrail.running.workflows.progress import progress_events
from handrail.service.workflows.nodes import Node


def oversight_of(journal: Journal, store: Store, conversation: str, key: str) -> Oversight:
    async def progress(node: Node, run: NodeRun) -> None:
        await journal.append(
            conversation,
            lambda view: Decision(progress_events(store.service, view, key, node, run)),
        )

    async def cancelled() -> None:
        with journal.feed.watching(conversation) as watcher:
            while (await journal.current(conversation)).view.cancelled_call != key:
                await watcher.take()

    return Oversight(progress, cancelled)
