"""What waits for an admin's review, in groups."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from sqlmodel import Session, col, exists, select

from handrail.desk.review.grouping import Group, grouped
from handrail.desk.stores import Store, model_folder
from handrail.dialogue.questions import ReaderError
from handrail.reading.local.encoder import load_encoder
from handrail.reading.local.model_files import find_model
from handrail.storage.database import Database
from handrail.storage.review import Doubt, Reviewed

log = logging.getLogger(__name__)
MESSAGES_GROUPED = 500
# One thread, so that however many admins look, live chats keep the other cores.
_THREAD = ThreadPoolExecutor(1, "review")


@dataclass(frozen=True)
class Queue:
    groups: list[Group]
    full: bool
    """Whether older messages may be waiting behind these."""
    by_meaning: bool = True


def waiting(session: Session, store: str, agent: str) -> list[Doubt]:
    """The latest first."""
    reviewed = exists().where(
        col(Reviewed.conversation) == Doubt.conversation, col(Reviewed.seq) == Doubt.seq
    )
    query = select(Doubt).filter_by(store=store, agent=agent).where(~reviewed)
    return list(session.exec(query.order_by(col(Doubt.at).desc()).limit(MESSAGES_GROUPED)))


async def queue_of(db: Database, store: Store, agent: str) -> Queue:
    doubts = await db.read(lambda session: waiting(session, store.id, agent))
    return await asyncio.get_running_loop().run_in_executor(_THREAD, _queue, store, doubts)


def _queue(store: Store, doubts: Sequence[Doubt]) -> Queue:
    full = len(doubts) == MESSAGES_GROUPED
    folder = model_folder(store.folder, store.settings)
    try:
        embed = load_encoder(*find_model(folder)).embed if len(doubts) > 1 else None
    except ReaderError as error:
        log.warning("The review queue is not grouped by meaning. %s", error)
        return Queue(grouped(doubts, None), full, by_meaning=False)
    return Queue(grouped(doubts, embed), full)
