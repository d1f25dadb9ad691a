"""Takes the agent's turn, bringing a reader's answers to the dialogue's questions."""

import asyncio
import logging
import time
from collections.abc import Sequence
from datetime import date

from handrail.dialogue.agent import fail, respond
from handrail.dialogue.events import Event
from handrail.dialogue.questions import Question, Reader, ReaderError, Utterance, can_answer
from handrail.dialogue.readings import Reading, judge
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import View
from handrail.service.gates import Gates
from handrail.service.services import CheckedService

log = logging.getLogger(__name__)
READER_TIMEOUT = 20
CANNOT_JUDGE = "This store's reader cannot judge a written procedure."


async def take_turn(
    service: CheckedService, reader: Reader, view: View, today: date
) -> list[Event]:
    """The events that follow `view.seq`. It leaves the view as it was, and never raises."""
    turn = Turn(service, view.fork(), today)
    responding = respond(turn)
    try:
        questions = next(responding)
        while True:
            if not all(can_answer(reader, question.kind) for question in questions):
                return fail(turn, CANNOT_JUDGE, "low_confidence")
            readings = await read(reader, turn.view.transcript, questions, service.gates)
            questions = responding.send(readings)
    except StopIteration:
        return turn.events
    except Exception as error:
        log.exception("A turn failed in conversation %s", view.conversation)
        cause = "the reader ran out of time" if isinstance(error, TimeoutError) else repr(error)
        return fail(turn, cause)


async def read(
    reader: Reader, transcript: Sequence[Utterance], questions: Sequence[Question], gates: Gates
) -> list[Reading]:
    began = time.perf_counter()
    async with asyncio.timeout(READER_TIMEOUT):
        answers = await reader.read(transcript, questions)
    if len(answers) != len(questions):
        raise ReaderError(f"{len(questions)} questions got {len(answers)} answers")
    each = (time.perf_counter() - began) * 1000 / len(questions)
    return [judge(q, answer, gates, each) for q, answer in zip(questions, answers, strict=True)]
