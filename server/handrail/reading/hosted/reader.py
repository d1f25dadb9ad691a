"""Reads with a paid service, and shares the cost among the answers."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal
from functools import partial
from typing import Any

from handrail.dialogue.questions import Answer, Question, ReaderError, Utterance
from handrail.reading.hosted.api import Api, Usage
from handrail.reading.hosted.batch import Batch
from handrail.reading.hosted.meter import Meter
from handrail.service.hooks import Setup


class HostedReader:
    def __init__(self, api: Api, setup: Setup[Any]) -> None:
        self._api, self._meter = api, Meter(api, setup, "reader")

    def prepare(self, questions: Sequence[Question]) -> None:
        # The first client loads half of its SDK, which would stall the loop that serves.
        self._api.client()

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        if not questions:
            return []
        batch = Batch(transcript, questions)
        send, most = partial(self._api.ask, batch=batch), self._api.most_usage(batch)
        response = await self._meter.ask(send, most, self._api.prices)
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
        return [
            Answer(each, self._api.name, tokens=tokens, cost=share)
            for each, (tokens, share) in zip(answers, reversed(shares), strict=True)
        ]


def _shares(tokens: int, cost: Decimal, count: int) -> list[tuple[int, Decimal]]:
    """Even shares that add up exactly: the last takes what does not divide."""
    each = (tokens // count, (cost / count).quantize(Decimal("0.000001"), ROUND_DOWN))
    others = count - 1
    return [*[each] * others, (tokens - each[0] * others, cost - each[1] * others)]
