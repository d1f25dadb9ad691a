"""Lets the live version and the draft share their readings, and counts what those cost."""

from collections.abc import Sequence
from decimal import Decimal

from handrail.dialogue.questions import (
    Answer,
    Question,
    Reader,
    ReaderError,
    Utterance,
    kinds_refused,
)


class SharedReader:
    """A hosted reader may answer one question in two ways, which would pass for a difference."""

    def __init__(self, reader: Reader) -> None:
        self._reader, self.cannot_answer = reader, kinds_refused(reader)
        self.with_articles = getattr(reader, "with_articles", True)
        self._answers: dict[tuple[tuple[str, ...], Question], Answer] = {}
        self.cost, self.failure = Decimal(0), ""

    def prepare(self, questions: Sequence[Question]) -> None:
        self._reader.prepare(questions)

    async def read(
        self, transcript: Sequence[Utterance], questions: Sequence[Question]
    ) -> Sequence[Answer]:
        # The agent's own lines are left out of the key, since the draft may word them otherwise.
        so_far = tuple(each.text for each in transcript if each.speaker != "agent")
        if new := [each for each in questions if (so_far, each) not in self._answers]:
            try:
                answers = await self._reader.read(transcript, new)
            except ReaderError as error:
                self.failure = str(error)
                raise
            self.cost += sum(answer.cost for answer in answers)
            self._answers |= {(so_far, q): a for q, a in zip(new, answers, strict=True)}
        return [self._answers[so_far, question] for question in questions]
