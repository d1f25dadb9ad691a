"""Asks a paid service within a deadline and a daily cap, and accounts for the cost."""

import asyncio
import logging
import time
from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal
from typing import Any

import anyio

from handrail.dialogue.questions import Answer, Question, ReaderError, Utterance
from handrail.reading.deadline import seconds_left
from handrail.reading.hosted.api import Api, NotServed, Response, Usage
from handrail.reading.hosted.batch import Batch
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


class HostedReader:
    def __init__(self, api: Api, setup: Setup[Any]) -> None:
        self._api, self._today = api, setup.today
        self._settings: HostedSettings = setup.settings
        self._spending = Spending(setup.data)
        self._resting_until = 0.0

    def prepare(self, questions: Sequence[Question]) -> None:
        # The first client loads half of its SDK, which would stall the loop that serves.
        self._api.client()

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        if not questions:
            return []
        batch = Batch(transcript, questions)
        response = await self._ask_within_the_cap(batch)
        usage = response.usage or Usage()
        cost = usage.cost(self._api.prices)
        try:
            if response.fault:
                raise ReaderError(response.fault)
            answers = batch.probabilities(response.stated)
        except ReaderError as fault:
            message = f"The {self._api.name} reader's reply could not be used: {fault}."
            raise ReaderError(message, tokens=usage.tokens, cost=cost) from None
        shares = _shares(usage.tokens, cost, len(answers))
        return [Answer(each, self._api.name, *shares.pop()) for each in answers]

    async def _ask_within_the_cap(self, batch: Batch) -> Response:
        """The most that it can cost is counted first, and stands unless the true cost is learnt."""
        if time.monotonic() < self._resting_until:
            raise self._error("is waiting, as its service asked")
        day, cap = self._today(), self._settings.daily_cap
        held = self._api.most_usage(batch).cost(self._api.prices)
        if not cap or not await asyncio.to_thread(self._spending.hold, day, held, cap):
            raise self._error(f"has reached the store's daily cap of ${cap:f} for {day}")
        seconds = min(self._settings.timeout, seconds_left() - _TIME_TO_REPORT)
        try:
            with anyio.fail_after(seconds):
                response = await self._ask_and_retry(batch)
        except TimeoutError:
            raise self._error(f"got no reply in {max(0, seconds):.2g} seconds") from None
        except NotServed as refusal:
            await asyncio.to_thread(self._spending.settle, day, held, Decimal(0))
            raise self._error(self._explain(refusal)) from None
        if response.usage:
            cost = response.usage.cost(self._api.prices)
            try:
                await asyncio.to_thread(self._spending.settle, day, held, cost)
            except ReaderError as error:
                log.warning("%s", error)  # The reply is paid for, and more than that is held.
        return response

    async def _ask_and_retry(self, batch: Batch) -> Response:
        # The SDKs can retry, but Anthropic's sleeps through any Retry-After, however long.
        client, pauses = await client_for(self._api), list(PAUSES)
        while True:
            try:
                return await self._api.ask(client, batch)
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
        return ReaderError(f"The {self._api.name} reader {what}.")


def _shares(tokens: int, cost: Decimal, count: int) -> list[tuple[int, Decimal]]:
    """Even shares that add up exactly: the last takes what does not divide."""
    each = (tokens // count, (cost / count).quantize(Decimal("0.000001"), ROUND_DOWN))
    others = count - 1
    return [*[each] * others, (tokens - each[0] * others, cost - each[1] * others)]
