"""The agent's turn, from the top."""

from handrail.dialogue import events as e
from handrail.dialogue import topics, verifying
from handrail.dialogue.calling import settle, start_consented
from handrail.dialogue.desk_events.approvals import Decided
from handrail.dialogue.hearing import hear
from handrail.dialogue.ordering.questions import edit_question
from handrail.dialogue.procedures import run_procedure
from handrail.dialogue.questions import Question
from handrail.dialogue.slot_questions import option_question
from handrail.dialogue.stock import STOCK_KINDS, intent_question, stock_question
from handrail.dialogue.turn import Reads, Turn
from handrail.dialogue.view import View
from handrail.service.services import CheckedService
from handrail.service.steps import HandoffReason


def respond(turn: Turn, *, staff_only: bool = False) -> Reads[None]:
    """Take in what has happened, then go on until it is someone else's move.

    Nothing records a place in the procedure. The next question follows from the view, so after
    a correction, an aside or a restart the agent simply arrives at the right one again.
    """
    view, request = turn.view, turn.view.in_hand
    if request and request.shape not in ("", turn.service.shapes.get(request.intent)):
        turn.hand_off(
            "tool_failed",
            f"An upgrade changed the procedure of {request.intent!r} mid-chat.",
            owed=True,
        )
    elif view.finished:
        if not verifying.settled(turn, *view.finished):
            settle(turn, *view.finished)
    elif view.handed_back and not staff_only:
        turn.say("handed-back")
    if staff_only and not turn.over:
        _step_aside(turn)
    if view.consented and not turn.over:
        start_consented(turn)
    if view.unread and not turn.over:
        yield from hear(turn)
    while not turn.over:
        if view.in_hand:
            yield from run_procedure(turn)
        else:
            topics.move_on(turn)


def _step_aside(turn: Turn) -> None:
    """Nothing is read, so a yes is not taken. Staff and the customer both learn of that."""
    pending, note = turn.view.pending, ""
    if turn.view.consented or (pending and pending.asked.changes):
        turn.say("not-made")
        note = "A change had been read back, and was not made."
    turn.hand_off("staff_only", note, owed=True)


def fail(turn: Turn, cause: str, reason: HandoffReason = "tool_failed") -> list[e.Event]:
    """End a turn that broke. What it had done so far stands."""
    changed = bool(turn.view.finished and turn.view.finished[0].changes)
    owed = changed or bool(turn.view.approvals)
    return [*turn.events, *handoff_events(turn.service, reason, cause, owed=owed)]


def opening(service: CheckedService, conversation: str, instead: str = "") -> list[e.Event]:
    """`instead` names a line to greet with, and no buttons, when the agent will not answer."""
    turn = Turn(service, View())
    turn.emit(e.Opened(conversation=conversation))
    if instead:
        turn.emit(e.Asked(action="ask-intent", text=turn.line(instead)))
    else:
        topics.ask_intent(turn, "greeting")
    return turn.events


def handoff_events(
    service: CheckedService, reason: HandoffReason, note: str = "", *, owed: bool = True
) -> list[e.Event]:
    turn = Turn(service, View())
    turn.hand_off(reason, note, owed=owed)
    return turn.events


def refusal_events(service: CheckedService, view: View, refused: Decided) -> list[e.Event]:
    """Staff would not approve the change, which ends the request. The next turn goes on."""
    turn = Turn(service, view.fork())
    turn.emit(refused)
    turn.say("not-approved")
    if request := turn.view.in_hand:
        turn.emit(e.RequestEnded(intent=request.intent, outcome="done"))
    return turn.events


def fixed_questions(service: CheckedService) -> list[Question]:
    """The questions whose options never change, for a reader to learn at start-up."""
    return [
        intent_question(service.intents.values()),
        *map(stock_question, STOCK_KINDS),
        *(option_question(slot) for slot in service.slots.values() if slot.options),
        *(edit_question() for slot in service.slots.values() if slot.menu),
    ]
