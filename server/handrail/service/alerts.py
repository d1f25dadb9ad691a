"""What a notifier is given to send, and how it says that it could not."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Literal, Protocol, runtime_checkable

from pydantic import JsonValue

AlertType = Literal[
    "conversation.handed_off",
    "conversation.requeued",
    "conversation.unanswered",
    "conversation.resolved",
    "change.made",
]
CALLS_FOR_STAFF: tuple[AlertType, ...] = (
    "conversation.handed_off",
    "conversation.requeued",
    "conversation.unanswered",
)


@dataclass(frozen=True, kw_only=True)
class Alert:
    id: str
    """The same on every attempt."""
    type: str
    at: datetime
    title: str
    """One line, with none of the customer's words."""
    text: str
    """Plain text that may quote the customer, so it needs escaping."""
    url: str
    data: Mapping[str, JsonValue]


class DeliveryError(Exception):
    """It was not sent. Admins read the message, so it must hold no secret."""

    def __init__(self, cause: str, *, permanent: bool = False, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.permanent, self.retry_after = permanent, retry_after


@runtime_checkable
class Notifier(Protocol):
    @property
    def types(self) -> Collection[str]:
        """The alerts that it gets unless the store chooses others."""

    async def send(self, alert: Alert) -> None:
        """Raises `DeliveryError`."""
