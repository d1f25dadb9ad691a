"""Puts a case to the agent as a customer's message, through the code that a live chat runs."""

import asyncio
import sys
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

from handrail.desk.stores import Store
from handrail.dialogue import events as e
from handrail.dialogue.fold import apply
from handrail.dialogue.hearing import hear
from handrail.dialogue.questions import QuestionKind, ReaderError
from handrail.dialogue.readings import Reading
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import View
from handrail.running.turns import read

Case = TypeVar("Case")
T = TypeVar("T")


def over_cases(cases: Sequence[Case], answer: Callable[[Case], Awaitable[T]]) -> list[T]:
    """Answer each in turn, with a progress bar on standard error."""

    async def answer_all() -> list[T]:
        seconds = 0.2 if sys.stderr.isatty() else 30  # A log keeps every redrawing.
        with tqdm(cases, unit="case", mininterval=seconds, maxinterval=2 * seconds) as progress:
            return [await answer(case) for case in progress]

    return asyncio.run(answer_all())


async def say(store: Store, view: View, text: str) -> list[e.Event]:
    """What the agent makes of a message, up to where a procedure would go on.

    A live turn hands off when the reader fails. Here that raises, so as never to count as a result.
    """
    view = view.fork()
    apply(view, e.CustomerSaid(text=text, client_id="case", seen=view.seq))
    turn = Turn(store.service, view, store.today())
    hearing = hear(turn)
    try:
        questions = next(hearing)
        while True:
            assert isinstance(questions, list), "a turn without articles searches none"
            readings = await read(store.reader, view.transcript, questions, store.service.gates)
            questions = hearing.send(readings)
    except StopIteration:
        return turn.events
    except TimeoutError:
        raise ReaderError("The reader ran out of time.") from None


def readings_of(kind: QuestionKind, events: Iterable[e.Event]) -> list[Reading]:
    readings = (event.reading for event in events if isinstance(event, e.Read))
    return [reading for reading in readings if reading.question == kind]
