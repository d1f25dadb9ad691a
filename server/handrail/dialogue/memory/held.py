"""The memory that the caller brings to a turn, and how its events move the view."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Self

from handrail.dialogue.desk_events.memory import (
    ChatRecalled,
    Detail,
    DetailForgotten,
    DetailOffered,
    MemoryEvent,
    PastChat,
)
from handrail.dialogue.events import Event
from handrail.dialogue.view import View
from handrail.service.identity import CHECK_CODE, EMAIL

ORDER = "order_id"


@dataclass(frozen=True)
class Memory:
    email: str = ""
    details: tuple[Detail, ...] = ()
    chats: tuple[PastChat, ...] = ()
    """The latest last."""

    def is_for(self, view: View) -> bool:
        return view.verified is not None and view.verified.email == self.email

    @classmethod
    def used_in(cls, turn: Iterable[Event], view: View, slots: Collection[str]) -> Self:
        """As much of it as a logged turn drew on, which is enough to take that turn again."""
        details, chats = [], []
        for event in turn:
            match event:
                case DetailOffered(of_chat=False) if event.slot in slots:
                    details.append(Detail(slot=event.slot, value=event.value, label=event.label))
                case ChatRecalled(chat=PastChat() as chat):
                    chats.append(chat)
        return cls(proved_address(view), tuple(details), tuple(chats))


def proved_address(view: View) -> str:
    """Whose memory the next turn may use. A right code verifies them within that turn."""
    if view.finished:
        call, result = view.finished
        if call.tool == CHECK_CODE and result.receipt.status == "ok":
            return str(call.values[EMAIL])
    return view.verified.email if view.verified else ""


def apply(view: View, event: MemoryEvent) -> None:
    match event:
        case ChatRecalled():
            view.recalled_order = event.order
        case DetailOffered() if view.request:
            view.request.offered[event.slot] = event
            view.recalled_order = "" if event.of_chat else view.recalled_order
        case DetailForgotten() if view.request:
            view.request.offered[event.slot] = None
