"""What a hosted reader needs from the code that knows one vendor's SDK."""

from collections.abc import Mapping
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Protocol

from handrail.reading.hosted.batch import Batch, Stated


@dataclass(frozen=True)
class Prices:
    """US dollars for a million tokens."""

    input: Decimal
    output: Decimal = Decimal(0)


@dataclass(frozen=True)
class Usage:
    input: int = 0
    output: int = 0

    @property
    def tokens(self) -> int:
        return self.input + self.output

    def cost(self, prices: Prices) -> Decimal:
        return (self.input * prices.input + self.output * prices.output) / 1_000_000


@dataclass(frozen=True)
class Response:
    """A reply that has to be paid for, whether or not it is of any use."""

    usage: Usage | None
    stated: Stated = field(default_factory=dict)
    fault: str = ""


class NotServed(Exception):
    """The service could not be reached or turned the request away, which costs nothing."""

    def __init__(
        self, status: int | None = None, detail: str = "", headers: Mapping[str, str] | None = None
    ) -> None:
        self.status, self.detail = status, detail
        wait = (headers or {}).get("retry-after", "")
        self.retry_after = float(wait) if wait.replace(".", "", 1).isdecimal() else None

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status in (408, 429) or self.status >= 500


class Api(Protocol):
    name: str
    key: str
    prices: Prices

    def client(self) -> AbstractAsyncContextManager[Any]:
        """A new SDK client, with its own retries turned off."""

    def most_usage(self, batch: Batch) -> Usage:
        """A ceiling on what asking can use."""

    async def ask(self, client: Any, batch: Batch) -> Response:
        """Send one request. Raises `NotServed`."""
