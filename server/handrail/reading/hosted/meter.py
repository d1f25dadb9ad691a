"""Asks a paid service within a deadline and a daily cap, and accounts for the cost."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from decimal import Decimal
from typing import Any, Protocol, TypeVar

import anyio

from handrail.dialogue.questions import ReaderError
from handrail.reading.deadline import seconds_left
from handrail.reading.hosted.api import Api, NotServed, Prices, Usage
from handrail.reading.hosted.clients import client_for
from handrail.reading.hosted.settings import HostedSettings
from handrail.reading.hosted.spending import Spending
from handrail.service.hooks import Setup

log = logging.getLogger(__name__)
PAUSES = (0.25, 1.0)
"""Seconds before each retry, unless the service says how long to wait."""
LONGEST_REST = 300
DETAIL_LENGTH = 300
_TIME_TO_REPORT = 0.1


class PaidFor(Protocol):
    @property
    def usage(self) -> Usage | None: ...


Got = TypeVar("Got", bound=PaidFor)


class Meter:
    def __init__(self, api: Api, setup: Setup[Any], noun: str) -> None:
        self._api, self._today, self._noun = api, setup.today, noun
        self._settings: HostedSettings = setup.settings
        self._spending = Spending(setup.data)
        self._resting_until = 0.0

    async def ask(self, send: Callable[[Any], Awaitable[Got]], most: Usage, prices: Prices) -> Got:
        """The most that it can cost is counted first, and stands unless the true cost is learnt."""
        if time.monotonic() < self._resting_until:
            raise self._error("is waiting, as its service asked")
        day, cap = self._today(), self._settings.daily_cap
        held = most.cost(prices)
        if not cap or not await asyncio.to_thread(self._spending.hold, day, held, cap):
            raise self._error(f"has reached the store's daily cap of ${cap:f} for {day}")
        seconds = min(self._settings.timeout, seconds_left() - _TIME_TO_REPORT)
        try:
            with anyio.fail_after(seconds):
                response = await self._ask_and_retry(send)
        except TimeoutError:
            raise self._error(f"got no reply in {max(0, seconds):.2g} seconds") from None
        except NotServed as refusal:
            await asyncio.to_thread(self._spending.settle, day, held, Decimal(0))
            raise self._error(self._explain(refusal)) from None
        if response.usage:
            cost = response.usage.cost(prices)
            try:
                await asyncio.to_thread(self._spending.settle, day, held, cost)
            except ReaderError as error:
                log.warning("%s", error)  # The reply is paid for, and more than that is held.
        return response

    async def _ask_and_retry(self, send: Callable[[Any], Awaitable[Got]]) -> Got:
        # The SDKs can retry, but Anthropic's sleeps through any Retry-After, however long.
        client, pauses = await client_for(self._api), list(PAUSES)
        while True:
            try:
                return await send(client)
            except NotServed as refusal:
                if not refusal.may_pass:
                    raise
                if not pauses or (pause := refusal.retry_after or pauses[0]) * 2 > seconds_left():
                    rest = min(refusal.retry_after or 0, LONGEST_REST)
                    self._resting_until = max(self._resting_until, time.monotonic() + rest)
                    raise
            del pauses[0]
            await anyio.sleep(pause)

    def _explain(self, refusal: NotServed) -> str:
        if refusal.status is None:
            return "could not reach its service"
        if refusal.status in (401, 403):
            return f"got HTTP {refusal.status}: check the key in {self._settings.key_env}"
        detail = " ".join(refusal.detail.replace(self._api.key, "[key]").split())
        return f"got HTTP {refusal.status}: {detail[:DETAIL_LENGTH].rstrip('.')}"

    def _error(self, what: str) -> ReaderError:
        return ReaderError(f"The {self._api.name} {self._noun} {what}.")
