"""What the desk's features are built on, and how each hooks into it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlmodel import Session

from handrail.desk.conversations import Conversations
from handrail.desk.journal import Journal
from handrail.desk.state import State
from handrail.desk.stores import Store
from handrail.desk.versions.hosting import Versions
from handrail.storage.appends import Write
from handrail.storage.database import Database
from handrail.storage.log import Entry


@dataclass(frozen=True)
class Core:
    data: Path
    stores: Mapping[str, Store]
    db: Database
    journal: Journal
    conversations: Conversations
    versions: Versions


class Part:
    """A feature of the desk. It overrides whichever of these it needs."""

    def __init__(self, core: Core) -> None:
        self.core = core

    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        """What to write in the same transaction as new entries, which `state` has taken in.

        It runs on every turn, so it returns None quickly when there is nothing to write.
        """
        return None

    def erase(self, session: Session, conversation: str) -> None:
        """Remove whatever personal data it keeps about a conversation."""

    async def tick(self) -> None:
        """Do whatever has fallen due. Other processes may be doing the same."""

    async def close(self) -> None:
        """Let go of what it holds open."""
