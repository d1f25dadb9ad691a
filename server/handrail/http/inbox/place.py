"""Where in the inbox a page is. All of it is in the address, so a reload keeps it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import urlencode

from handrail.desk.search import QUERY_LIMIT, words_of
from handrail.desk.triage import TAG_LENGTH, tag_of
from handrail.http.inbox.words import VIEWS
from handrail.storage.queues import QueueView, Selection
from handrail.storage.tables import Staff


@dataclass(frozen=True)
class Place:
    conversation: str | None = None
    view: QueueView = "waiting"
    q: str = ""
    tag: str = ""
    page: int = 1

    @classmethod
    def of(cls, conversation: str | None, query: Mapping[str, str]) -> Self:
        page = query.get("page", "")
        return cls(
            conversation,
            view=next((view for view in VIEWS if view == query.get("view")), "waiting"),
            # One over each limit is enough to tell that it is too long.
            q=query.get("q", "").strip()[: QUERY_LIMIT + 1],
            tag=tag_of(query.get("tag", ""))[: TAG_LENGTH + 1],
            page=int(page) if re.fullmatch("[1-9][0-9]{0,5}", page) else 1,
        )

    @property
    def searching(self) -> bool:
        return bool(self.q or self.tag)

    def selection(self, staff: Staff) -> Selection:
        """Raises `Refused` for a search that cannot be run."""
        return Selection(self.view, words_of(self.q), self.tag, self.page, staff.id, staff.stores)

    def url(self, suffix: str = "", **changes: Any) -> str:
        parts, usual = vars(self) | changes, vars(Place())
        conversation = parts.pop("conversation")
        path = f"/inbox/conversations/{conversation}" if conversation else "/inbox"
        query = urlencode({name: value for name, value in parts.items() if value != usual[name]})
        return path + suffix + (f"?{query}" if query else "")

    def list_url(self, **changes: Any) -> str:
        """The start of another list. It closes the conversation, which on a phone would hide it."""
        return Place().url(**changes)
