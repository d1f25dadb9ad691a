"""A reader's answer held against its gate."""

import math
from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict

from handrail.dialogue.questions import NONE, Answer, Question, QuestionKind, ReaderError
from handrail.service.gates import GateName, Gates

Outcome = Literal["act", "skip", "unsure"]


class Reading(BaseModel):
    model_config = ConfigDict(frozen=True)

    question: QuestionKind
    slot: str = ""
    probabilities: dict[str, float]
    gate: GateName
    level: float
    outcome: Outcome
    reader: str
    milliseconds: float = 0
    tokens: int = 0
    cost: Decimal = Decimal(0)
    note: str = ""

    @property
    def top(self) -> str:
        return max(self.probabilities, key=self.probabilities.__getitem__)

    @property
    def confidence(self) -> float:
        return confidence_of(self.probabilities)

    @property
    def picked(self) -> str | None:
        """The option to act on, if there is one."""
        return self.top if self.outcome == "act" else None

    @property
    def likeliest(self) -> list[str]:
        """The real options, the most probable first."""
        real = [key for key in self.probabilities if key != NONE]
        return sorted(real, key=self.probabilities.__getitem__, reverse=True)


def confidence_of(probabilities: dict[str, float]) -> float:
    chance = 1 / len(probabilities)
    if chance == 1:
        return 1.0
    # Rounded so that 0.9 of two options meets a gate of 0.8, as it does on paper.
    return round((max(probabilities.values()) - chance) / (1 - chance), 9)


def outcome_at(level: float, probabilities: dict[str, float]) -> Outcome:
    if confidence_of(probabilities) < level:
        return "unsure"
    return "skip" if max(probabilities, key=probabilities.__getitem__) == NONE else "act"


def narrowed(reading: Reading, keys: Collection[str]) -> Reading:
    """The reading as if only these options had been offered."""
    kept = {key: p for key, p in reading.probabilities.items() if key in keys}
    probabilities = {key: round(p / sum(kept.values()), 5) for key, p in kept.items()}
    return _restated(reading, probabilities)


def pooled(reading: Reading, keys: Collection[str]) -> Reading:
    """The reading as if the likeliest option stood for all of these."""
    total = round(sum(reading.probabilities.get(key, 0) for key in keys), 5)
    rest = {key: 0 if key in keys else p for key, p in reading.probabilities.items()}
    return _restated(reading, rest | {reading.top: total})


def _restated(reading: Reading, probabilities: dict[str, float]) -> Reading:
    outcome = outcome_at(reading.level, probabilities)
    unpaid = {"milliseconds": 0, "tokens": 0, "cost": Decimal(0)}
    return reading.model_copy(update={"probabilities": probabilities, "outcome": outcome} | unpaid)


def judge(question: Question, answer: Answer, gates: Gates, milliseconds: float = 0) -> Reading:
    """Hold an answer against its gate, refusing one that strays from the options."""
    keys = [option.key for option in question.options]
    if strays := set(answer.probabilities) - set(keys):
        raise ReaderError(f"{answer.reader} answered {sorted(strays)}; the options were {keys}")
    probabilities = {key: round(float(answer.probabilities.get(key, 0)), 5) for key in keys}
    total = sum(probabilities.values())
    if min(probabilities.values()) < 0 or not math.isclose(total, 1, abs_tol=0.02):
        raise ReaderError(f"{answer.reader} gave {probabilities}, which are not probabilities")
    level = gates.level(question.gate)
    return Reading(
        question=question.kind,
        slot=question.slot,
        probabilities=probabilities,
        gate=question.gate,
        level=level,
        outcome=outcome_at(level, probabilities),
        reader=answer.reader,
        milliseconds=round(milliseconds, 2),
        tokens=answer.tokens,
        cost=answer.cost,
        note=answer.note,
    )


def judge_all(
    questions: Sequence[Question], answers: Sequence[Answer], gates: Gates, milliseconds: float = 0
) -> list[Reading]:
    """Judge a batch, which shares the time. If it is refused, the error carries what it cost."""
    try:
        if len(answers) != len(questions):
            raise ReaderError(f"{len(questions)} questions got {len(answers)} answers")
        pairs = zip(questions, answers, strict=True)
        return [judge(q, answer, gates, milliseconds / len(questions)) for q, answer in pairs]
    except ReaderError as error:
        error.tokens = sum(answer.tokens for answer in answers)
        error.cost = sum((answer.cost for answer in answers), Decimal(0))
        raise


def wasted(question: Question, error: ReaderError, gates: Gates) -> Reading:
    """A reading with no confidence at all, to log the cost of a reply that could not be used."""
    even = {option.key: 1 / len(question.options) for option in question.options}
    answer = Answer(even, "failed", tokens=error.tokens, cost=error.cost, note=str(error))
    # Without its slot, so that the messages count as unread if staff hand the chat back.
    return judge(question, answer, gates).model_copy(update={"slot": "", "outcome": "unsure"})
