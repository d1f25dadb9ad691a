"""Derives the inbox's rows, search, the review queue and reports afresh from the log."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from sqlmodel import Session

from handrail.desk.reports import counting
from handrail.desk.review import doubts
from handrail.desk.search import reindex
from handrail.desk.state import State
from handrail.storage import log, rows
from handrail.storage.database import Database

AT_ONCE = 25
"""Conversations in a transaction. Few, since a running server's writes wait for it."""


async def rebuild(db: Database) -> int:
    """Gives the number of conversations."""
    ids = await db.read(log.conversation_ids)
    for start in range(0, len(ids), AT_ONCE):
        await db.write(partial(_derive, conversations=ids[start : start + AT_ONCE]))
    return len(ids)


def _derive(session: Session, conversations: Sequence[str]) -> None:
    for conversation in conversations:
        tail, state = log.read(session, conversation), State(conversation)
        reindex(session, conversation, tail.entries)
        counting.forget(session, conversation)
        doubts.forget(session, conversation)
        # The events of one commit share its time.
        for _, commit in groupby(tail.entries, lambda entry: entry.at):
            state = state.after(tail.store, entries := list(commit))
            for write in filter(None, [counting.follow(state), doubts.follow(state, entries)]):
                write(session)
        rows.save(session.connection(), [state.row])
