"""Reads locally first, and asks a hosted reader only about what stays in doubt."""

import logging
from collections.abc import Sequence
from dataclasses import replace

import anyio
from pydantic import BaseModel, Field

from handrail.dialogue.questions import (
    Answer,
    Question,
    Reader,
    ReaderError,
    Utterance,
    can_answer,
    kinds_refused,
)
from handrail.dialogue.readings import judge_all
from handrail.reading.deadline import seconds_left
from handrail.service.gates import Gates
from handrail.service.hooks import Provider, Setup, SetupError, hookimpl

log = logging.getLogger(__name__)
TIME_KEPT_BACK = 3
"""Seconds of the turn that the second reader may not use, so that the first can finish it."""


class Settings(BaseModel):
    first: str = "local"
    second: str = "claude"
    timeout: float = Field(5, gt=0, le=20)


class Cascade:
    def __init__(self, first: Reader, second: Reader, gates: Gates, timeout: float) -> None:
        self._first, self._second, self._gates, self._timeout = first, second, gates, timeout
        self.cannot_answer = kinds_refused(first) & kinds_refused(second)

    def prepare(self, questions: Sequence[Question]) -> None:
        for reader in (self._first, self._second):
            reader.prepare([each for each in questions if can_answer(reader, each.kind)])

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        easy = {n: each for n, each in enumerate(questions) if can_answer(self._first, each.kind)}
        asked = list(easy.values())
        given = await self._first.read(transcript, asked) if asked else []
        readings = judge_all(asked, given, self._gates)
        answers = dict(zip(easy, given, strict=True))
        sure = {n for n, reading in zip(easy, readings, strict=True) if reading.outcome != "unsure"}
        hard = {
            n: each
            for n, each in enumerate(questions)
            if n not in sure and can_answer(self._second, each.kind)
        }
        try:
            better = await self._ask_second(transcript, list(hard.values())) if hard else []
        except ReaderError as error:
            if not hard.keys() <= answers.keys():
                error.tokens += sum(answer.tokens for answer in given)
                error.cost += sum(answer.cost for answer in given)
                raise
            log.warning("The first reader's answers stand: %s", error)
            answers |= {n: replace(answers[n], note=str(error)) for n in hard}
            answers[min(hard)] = _charged(answers[min(hard)], error)
        else:
            for n, answer in zip(hard, better, strict=True):
                answers[n] = _charged(answer, answers[n]) if n in answers else answer
        return [answers[n] for n in sorted(answers)]

    async def _ask_second(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        """However it fails, it raises `ReaderError`."""
        seconds = min(self._timeout, seconds_left() - TIME_KEPT_BACK)
        if seconds <= 0:
            raise ReaderError("The turn had no time left for the second reader.")
        try:
            with anyio.fail_after(seconds):
                answers = await self._second.read(transcript, questions)
            judge_all(questions, answers, self._gates)
        except ReaderError:
            raise
        except TimeoutError:
            raise ReaderError("The second reader ran out of time.") from None
        except Exception as error:
            log.exception("The second reader failed")
            raise ReaderError(f"The second reader failed with {type(error).__name__}.") from None
        return answers


def _charged(answer: Answer, unused: Answer | ReaderError) -> Answer:
    return replace(answer, tokens=answer.tokens + unused.tokens, cost=answer.cost + unused.cost)


def _build(setup: Setup[Settings]) -> Cascade:
    settings = setup.settings
    if settings.first == settings.second:
        raise SetupError("Name two different readers as first and second.")
    first, second = setup.build_reader(settings.first), setup.build_reader(settings.second)
    return Cascade(first, second, setup.gates, settings.timeout)


@hookimpl
def handrail_reader() -> Provider[object]:
    return Provider(_build, settings=Settings)
