"""Takes the agent's turn, bringing a reader's answers to the dialogue's questions."""

import logging
import time
from collections.abc import Awaitable, Callable, Sequence
from datetime import date

import anyio

from handrail.dialogue.agent import fail, respond
from handrail.dialogue.desk_events.articles import Search, Searched
from handrail.dialogue.events import Event, Read
from handrail.dialogue.history import for_readers
from handrail.dialogue.memory.held import Memory
from handrail.dialogue.questions import Question, Reader, ReaderError, Utterance, can_answer
from handrail.dialogue.readings import Reading, judge_all, wasted
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import View
from handrail.service.gates import Gates
from handrail.service.services import CheckedService

log = logging.getLogger(__name__)
READER_TIMEOUT = 20
"""Seconds for all of a turn's readings together."""
CANNOT_JUDGE = "This store's reader cannot judge a written procedure."


async def take_turn(
    service: CheckedService,
    reader: Reader,
    view: View,
    today: date,
    memory: Memory | None = None,
    search: Callable[[str], Awaitable[Searched]] | None = None,
    *,
    staff_only: bool = False,
) -> list[Event]:
    """The events that follow `view.seq`. It leaves the view as it was, and never raises."""
    turn = Turn(service, view.fork(), today)
    turn.memory, turn.has_articles = memory, search is not None
    responding = respond(turn, staff_only=staff_only)
    deadline = anyio.current_time() + READER_TIMEOUT
    try:
        questions = next(responding)
        while True:
            if isinstance(questions, Search):
                assert search
                with anyio.fail_after(deadline - anyio.current_time()):
                    searched = await search(questions.question)
                questions = responding.send(searched)
                continue
            if not all(can_answer(reader, question.kind) for question in questions):
                return fail(turn, CANNOT_JUDGE, "low_confidence")
            transcript, left = for_readers(service, turn.view), deadline - anyio.current_time()
            readings = await read(reader, transcript, questions, service.gates, left)
            questions = responding.send(readings)
    except StopIteration:
        return turn.events
    except ReaderError as error:
        log.warning("The reader failed in conversation %s: %s", view.conversation, error)
        if (error.tokens or error.cost) and not isinstance(questions, Search):
            turn.emit(Read(reading=wasted(questions[0], error, service.gates)))
        return fail(turn, str(error))
    except Exception as error:
        log.exception("A turn failed in conversation %s", view.conversation)
        cause = "the reader ran out of time" if isinstance(error, TimeoutError) else repr(error)
        return fail(turn, cause)


async def read(
    reader: Reader,
    transcript: Sequence[Utterance],
    questions: Sequence[Question],
    gates: Gates,
    seconds: float = READER_TIMEOUT,
) -> list[Reading]:
    began = time.perf_counter()
    with anyio.fail_after(seconds):
        answers = await reader.read(transcript, questions)
    return judge_all(questions, answers, gates, (time.perf_counter() - began) * 1000)
