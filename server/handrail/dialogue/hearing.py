"""Takes in the customer's unread messages, together."""

from typing import cast

from handrail.dialogue import events as e
from handrail.dialogue import phrasing, quoting, several, topics, values
from handrail.dialogue.asking import answer_check, explain
from handrail.dialogue.between import hear_between_requests
from handrail.dialogue.buttons import PERSON, pressed
from handrail.dialogue.calling import start_consented
from handrail.dialogue.candidates import extract, is_bare
from handrail.dialogue.during import hear_during_request
from handrail.dialogue.forms import SUBMIT, take_form
from handrail.dialogue.memory.recalling import hear_reference
from handrail.dialogue.mentions import WORTH_A_GUESS
from handrail.dialogue.ordering import listening
from handrail.dialogue.procedures import answer_fixed
from handrail.dialogue.read_backs import answer_read_back
from handrail.dialogue.replies import Reply, read_reply
from handrail.dialogue.turn import Reads, Turn
from handrail.dialogue.view import Pending
from handrail.service.steps import HandOff, HandoffReason


def hear(turn: Turn) -> Reads[None]:
    view = turn.view
    messages, pending = view.unread, view.pending
    turn.emit(e.Heard(candidates=extract(turn, messages)))
    presses = [(message, pressed(pending, message)) for message in messages]
    button = next((value for _, value in reversed(presses) if value), None)
    typed = [message for message, value in presses if not value and not message.press]
    if pending and pending.asked.fields:
        submit = e.Press(question=pending.seq, value=SUBMIT)
        if sent := [message for message in messages if message.press == submit]:
            take_form(turn, turn.service.slots[pending.asked.slots[0]], dict(sent[-1].filled))
            if turn.over or not typed:
                return
    if button == PERSON:
        turn.hand_off("request")
    elif typed:
        if pending and button and pending.asked.action in ("ask-intent", "clarify", "ask"):
            _press(turn, pending, button)
        else:
            # A yes or no with other words beside it has to be read with them.
            typed = [message for message, value in presses if value or not message.press]
        worded = [message for message in typed if not is_bare(message.text, view.candidates)]
        yield from _hear_words(turn, "\n".join(each.text.strip() for each in worded or typed))
    elif pending and button:
        _press(turn, pending, button)
    elif pending:
        turn.emit(pending.asked)  # Only buttons of earlier questions were pressed.
    if view.consented and not turn.over:
        start_consented(turn)


def _press(turn: Turn, pending: Pending, value: str) -> None:
    match pending.asked.action:
        case "ask-intent" | "clarify":
            topics.press_intent(turn, value)
        case "ask":
            several.press(turn, pending.asked.slots[0], value)
        case "check-value":
            answer_check(turn, pending.asked.slots[0], value)
        case "confirm":
            answer_read_back(turn, pending, value)
        case "ask-fixed" if quoting.asked_if_it_helped(turn):
            quoting.answer_helped(turn, value)
        case "ask-fixed":
            answer_fixed(turn, pending.asked, value)
        case "repeat-ask" | "repeat-check":
            listening.press(turn, pending.asked, value)
        case "wrap-up":
            topics.answer_wrap_up(turn, value)


def _hear_words(turn: Turn, text: str) -> Reads[None]:
    pending = turn.view.pending
    if phrasing.asks_if_automated(text):
        turn.say("automated")
        if pending and pending.asked.action != "ask-intent":
            turn.emit(pending.asked)
        elif not turn.view.request:
            topics.ask_intent(turn)
        return
    if (yield from listening.hear_order(turn, text)):
        return
    reply = yield from read_reply(turn, text)
    if reply.picked("instruction"):
        turn.emit(e.Flagged(why="The customer tried to instruct the agent."))
    move = reply.picked("move")
    if (reason := reply.picked("escalation")) and reason not in turn.service.conduct.ignored:
        turn.hand_off(cast(HandoffReason, reason), tags=_tags(turn, reply))
    elif hear_reference(turn, reply) or (yield from listening.hear_order(turn, text, reply)):
        return
    elif pending and move == "repeat" and not any(r.picked for r in reply.of_slots):
        _repeat(turn, pending)
    elif (yield from quoting.hear_question(turn, reply)):
        return
    elif pending and move == "why" and turn.view.request:
        values.take(turn, reply.slots, reply.of_slots)
        explain(turn, pending.asked)
    elif turn.view.request:
        hear_during_request(turn, reply)
    else:
        hear_between_requests(turn, reply)


def _tags(turn: Turn, reply: Reply) -> list[str]:
    """Those that the message's request would have gone to staff with anyway."""
    whole = reply.topics and reply.topics.whole
    if not whole or whole.top not in turn.service.intents or whole.confidence < WORTH_A_GUESS:
        return []
    if reply.picked("escalation") == "request" and not whole.picked:
        return []  # Asking for a person sounds a little like asking for a call.
    steps = turn.service.intents[whole.top].procedure
    return [tag for step in steps if isinstance(step, HandOff) for tag in step.tags]


def _repeat(turn: Turn, pending: Pending) -> None:
    for said in pending.lead_in:
        turn.emit(said)
    turn.emit(pending.asked)
