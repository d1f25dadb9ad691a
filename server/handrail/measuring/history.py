"""The readings in stored conversations, each with its message and what came of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, select

from handrail.dialogue import events as e
from handrail.dialogue.questions import NONE
from handrail.dialogue.readings import Reading
from handrail.storage import log
from handrail.storage.tables import Conversation

LOOK_AHEAD = 200
"""Events. What happens later than this says little about a reading."""


@dataclass(frozen=True)
class PastReading:
    conversation: str
    reading: Reading
    message: str
    reply: str
    """What the customer wrote or pressed next, if anything."""
    right: bool | None
    """Whether its likeliest option was right, if the conversation tells."""


def latest_conversations(session: Session, store: str | None, most: int) -> list[str]:
    query = select(Conversation.id).order_by(col(Conversation.updated).desc()).limit(most)
    return list(session.exec(query.where(Conversation.store == store) if store else query))


def stored_readings(session: Session, conversation: str) -> list[PastReading]:
    events = [entry.event for entry in log.read(session, conversation).entries]
    return list(past_readings(conversation, events))


def past_readings(conversation: str, events: Sequence[e.Event]) -> Iterator[PastReading]:
    unread: list[str] = []
    heard = ""
    typed: list[str] = []
    for at, event in enumerate(events):
        if isinstance(event, e.CustomerSaid):
            unread.append(event.text)
            typed += [] if event.press else [event.text]
        elif isinstance(event, e.Heard):
            heard, unread = " / ".join(unread), []
        elif isinstance(event, e.HandedBack | e.Resolved):
            unread = []
        elif isinstance(event, e.RequestEnded) and event.outcome == "done":
            typed = typed[-1:]
        elif isinstance(event, e.Read) and event.reading.reader != "failed":  # That logs a cost.
            reading, later = event.reading, events[at + 1 : at + LOOK_AHEAD]
            reply = next((each.text for each in later if isinstance(each, e.CustomerSaid)), "")
            # A slot is read from the request's earlier messages too.
            message = " / ".join(typed[-3:]) if reading.slot else heard
            yield PastReading(conversation, reading, message, reply, _was_right(reading, later))


def _was_right(reading: Reading, later: Sequence[e.Event]) -> bool | None:
    """Only the customer's own later word counts. Going along with a guess proves nothing."""
    heard = [at for at, event in enumerate(later) if isinstance(event, e.Heard)]
    if not heard:
        return None
    this_turn, afterwards = later[: heard[0]], later[heard[0] :]
    next_turn = later[heard[0] : heard[1]] if len(heard) > 1 else afterwards
    if reading.slot:
        return _value_held(reading, this_turn, afterwards)
    asked = next((each.action for each in this_turn if isinstance(each, e.Asked)), None)
    if reading.question == "intent":
        if asked == "clarify":
            started = [each.intent for each in next_turn if isinstance(each, e.RequestStarted)]
            return started[0] == reading.top if started else None
        taken_up = any(
            isinstance(x, e.RequestStarted) and x.intent == reading.top for x in this_turn
        )
        return _request_held(afterwards) if taken_up else None
    corrected = any(isinstance(each, e.ValueSet) for each in this_turn)
    if reading.question == "confirm" and asked == "confirm" and not corrected:
        return _second_answer(reading, next_turn)
    return None


def _request_held(afterwards: Sequence[e.Event]) -> bool | None:
    for event in afterwards:
        if isinstance(event, e.Consented):
            return True
        if isinstance(event, e.RequestEnded | e.HandedOff):
            break
    return None


def _value_held(
    reading: Reading, this_turn: Sequence[e.Event], afterwards: Sequence[e.Event]
) -> bool | None:
    if reading.top == NONE:
        return None  # A value given later does not show that it had been given before.
    in_use = any(isinstance(x, e.ValueSet) and x.slot == reading.slot for x in this_turn)
    for event in afterwards:
        if isinstance(event, e.ValueSet) and event.slot == reading.slot:
            return event.value == reading.top
        if isinstance(event, e.ValueCleared) and event.slot == reading.slot:
            # One that a look-up refused may still be what the customer meant.
            return False if event.rejected and not in_use else None
        if isinstance(event, e.Consented) and in_use:
            return True
        if isinstance(event, e.RequestEnded | e.HandedOff):
            break
    return None


def _second_answer(reading: Reading, next_turn: Sequence[e.Event]) -> bool | None:
    for event in next_turn if reading.top != "unclear" else ():
        if isinstance(event, e.Consented):
            return reading.top == "yes"
        if isinstance(event, e.StepEnded) and event.outcome == "declined":
            return reading.top == "no"
        if isinstance(event, e.ValueSet):
            return reading.top == "correction"
    return None
