"""Takes a stored conversation's turns again. No tool runs: results come from the log itself."""

import asyncio
from collections.abc import Iterator, Sequence
from typing import get_args

from handrail.desk.memory.rules import remembered_slots
from handrail.desk.stores import MAIN, Store
from handrail.desk.versions.replay_answers import Comparison, answer_in
from handrail.dialogue import events as e
from handrail.dialogue.agent import opening
from handrail.dialogue.desk_events import DeskEvent
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.desk_events.erasure import Erased
from handrail.dialogue.desk_events.versions import Pinned
from handrail.dialogue.event_parts import ByStaff
from handrail.dialogue.fold import apply, fold
from handrail.dialogue.memory.held import Memory
from handrail.dialogue.turn import ENDS_A_TURN
from handrail.dialogue.view import View
from handrail.running.turns import take_turn
from handrail.storage.log import Entry

MOST_TURNS = 100
_FROM_OUTSIDE = (e.CustomerSaid, e.CallFinished, ByStaff)


async def replay_log(
    live: Store, draft: Store, agent: str, conversation: str, entries: Sequence[Entry]
) -> Comparison:
    """The draft is held against the live version, since the log may be an older version's."""
    start = max((n for n, x in enumerate(entries, 1) if isinstance(x.event, Erased)), default=0)
    logged, before, after = (fold(entry.event for entry in entries[:start]) for _ in range(3))
    began = entries[min(start, len(entries) - 1)].at.astimezone(live.settings.time_zone)
    found = Comparison(f"Chat of {began.day} {began:%b, %H:%M}", conversation)
    by_step, said, unread = live.service.shapes == draft.service.shapes, list[str](), 0
    pins = (entry.event for entry in entries if isinstance(entry.event, Pinned))
    first_pinned = next(pins, Pinned(agent=MAIN, environment="production", number=0))
    for is_turn, stretch in _stretches(entries[start:], logged):
        events = [entry.event for entry in stretch]
        if not is_turn or (logged.pinned or first_pinned).agent != agent:
            for event in events:
                apply(before, event)
                apply(after, event)
                said += [event.text] if isinstance(event, e.CustomerSaid) else []
            unread = len(before.unread) or unread
            continue
        await asyncio.sleep(0)  # A turn that reads nothing would never let a live chat in.
        old, new = await _again(live, before, stretch), await _again(draft, after, stretch)
        heard = " / ".join(said[-unread:])
        found.add(len(said), heard, answer_in(old), answer_in(new), by_step=by_step)
        if found.turning:
            break
        if found.answers > MOST_TURNS or not answer_in(old).goes_like(answer_in(events)):
            found.partly = True
            break
        _take_in(before, old, stretch[-1])
        _take_in(after, new, stretch[-1])
    return found


async def _again(store: Store, view: View, logged: Sequence[Entry]) -> list[e.Event]:
    first, settings = logged[0], store.settings.memory
    if isinstance(first.event, e.Opened):
        return opening(store.service, first.event.conversation)
    day = first.at.astimezone(store.settings.time_zone).date()
    slots = remembered_slots(settings, store.service)
    memory = Memory.used_in((entry.event for entry in logged), view, slots)
    held = memory if settings.enabled else None
    return await take_turn(store.service, store.reader, view, day, held, store.search)


def _take_in(view: View, turn: Sequence[e.Event], logged_end: Entry) -> None:
    """The turn ends on the log's number and key, which later presses and receipts refer to."""
    *events, end = turn
    for event in events:
        apply(view, event)
    if isinstance(end, e.CallStarted) and isinstance(logged_end.event, e.CallStarted):
        end = end.model_copy(update={"key": logged_end.event.key})
    view.seq = logged_end.seq - 1
    apply(view, end)


def _stretches(entries: Sequence[Entry], view: View) -> Iterator[tuple[bool, Sequence[Entry]]]:
    """The log, cut into the agent's turns and what came between them. `view` follows it."""
    at = 0
    while at < len(entries):
        event = entries[at].event
        owed = view.needs_turn and not isinstance(event, get_args(DeskEvent))
        turn = _turn_length(entries, at) if owed or isinstance(event, e.Opened) else 0
        # A refusal comes with its line and the request's end. The agent's turn follows those.
        refused = isinstance(event, Decided) and event.resumes and not event.approved
        stretch = entries[at : at + (turn or (2 + bool(view.in_hand) if refused else 1))]
        for entry in stretch:
            apply(view, entry.event)
        yield bool(turn), stretch
        at += len(stretch)


def _turn_length(entries: Sequence[Entry], start: int) -> int:
    """0 if no turn of the agent's starts here."""
    for length, entry in enumerate(entries[start:], 1):
        event = entry.event
        by_staff = isinstance(event, e.CallStarted) and (event.staff or event.approval)
        if by_staff or isinstance(event, _FROM_OUTSIDE):
            break
        if isinstance(event, ENDS_A_TURN):
            return length
    return 0
