"""Notes the messages that the agent was unsure of or handed off, as their turns are committed."""

from collections.abc import Sequence

from sqlalchemy import bindparam, delete, insert, update
from sqlmodel import Session

from handrail.desk.parts import Part
from handrail.desk.state import State
from handrail.dialogue import events as e
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.quoting import UNHELPED
from handrail.storage.appends import Write
from handrail.storage.log import Entry
from handrail.storage.review import Doubt
from handrail.storage.tables import table_of

NOT_ABOUT_WORDS = (
    "approval",
    "missing_value",
    "outcome_unknown",
    "tool_failed",
    "unverified",
    "staff_only",
)
"""Handoffs that no example would have prevented."""

_doubts = table_of(Doubt)
_ADD = insert(_doubts)
_PICK = update(_doubts).where(
    _doubts.c.conversation == bindparam("chat"), _doubts.c.question == bindparam("answered")
)


class Doubts(Part):
    def follow(self, state: State, entries: Sequence[Entry]) -> Write | None:
        return follow(state, entries)

    def erase(self, session: Session, conversation: str) -> None:
        forget(session, conversation)


def follow(state: State, entries: Sequence[Entry]) -> Write | None:
    events = [entry.event for entry in entries]
    if isinstance(events[-1], Erased):  # For a rebuild, which meets the blanked messages.
        return lambda session: forget(session, state.conversation)
    if not (state.view.latest and any(isinstance(event, e.Heard) for event in events)):
        return None
    if doubt := _doubt(state, entries):
        return lambda session: session.connection().execute(_ADD, doubt)
    if pick := _pick(state, events):
        return lambda session: session.connection().execute(_PICK, pick)
    return None


def forget(session: Session, conversation: str) -> None:
    session.connection().execute(delete(_doubts).filter_by(conversation=conversation))


def _doubt(state: State, entries: Sequence[Entry]) -> dict[str, object] | None:
    pinned, messages = state.view.pinned, state.view.latest
    missed = read = False
    reason = question = None
    for entry in entries:
        match entry.event:
            case e.Read():
                read = True
            case e.Missed(about="intent"):
                missed = True
            case e.Asked(action="clarify"):
                question = entry.seq
            case e.HandedOff() if entry.event.note.startswith(UNHELPED):
                # What is worth teaching is the question, and not the "No" that followed it.
                reason, messages = entry.event.reason, state.view.searched_for
            case e.HandedOff() if read and entry.event.reason not in NOT_ABOUT_WORDS:
                reason = entry.event.reason
    typed = [each for each in messages if not each.press]
    if not (typed and pinned and (missed or reason)):
        return None
    return {
        "conversation": state.conversation,
        "seq": typed[-1].seq,
        "store": state.store,
        "agent": pinned.agent,
        "at": entries[0].at,
        "text": " ".join(each.text for each in typed),
        "reason": reason,
        "question": question,
    }


def _pick(state: State, events: Sequence[e.Event]) -> dict[str, object] | None:
    """A request that starts with nothing read was picked: by its button, its label or its place."""
    first = next((x for x in events if isinstance(x, e.Read | e.RequestStarted)), None)
    if not isinstance(first, e.RequestStarted):
        return None
    message = state.view.latest[0]
    answered = message.press.question if message.press else message.seq - 1
    return {"chat": state.conversation, "answered": answered, "picked": first.intent}
