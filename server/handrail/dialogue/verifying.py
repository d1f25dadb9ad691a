"""Has the customer prove their email address, when a step needs that."""

from collections.abc import Sequence
from datetime import timedelta

from pydantic import JsonValue

from handrail.dialogue import events as e
from handrail.dialogue.asking import collect
from handrail.dialogue.calling import key_after
from handrail.dialogue.desk_events.identity import Lapsed, Verified
from handrail.dialogue.forms import ask_form
from handrail.dialogue.turn import Reads, Turn
from handrail.service.identity import CHECK_CODE, CODE, EMAIL, SEND_CODE
from handrail.service.tools import Tool

STEP = "code"
"""Both calls share it, so its result names an address only while a code is out."""
DOUBTED = "doubted"
"""Marks a step whose call was refused for want of proof."""
RESEND = "resend"


def prove(turn: Turn, tools: Sequence[Tool], path: str) -> Reads[bool]:
    """Whether the customer is known well enough for the tools. If not, the turn is over."""
    verified = turn.view.verified
    if any(tool.acts_as_user for tool in tools) and not (verified and verified.how == "token"):
        turn.say("sign-in")
        turn.hand_off("unverified", "The customer has to be signed in to the shop, and is not.")
        return False
    needed = any(tool.identity == "verified" for tool in tools) or turn.outcome(f"{path}.{DOUBTED}")
    if verified or not needed:
        return True
    if (yield from collect(turn, [EMAIL])):
        _go_on_with_code(turn, turn.view.values[EMAIL].value)
    return False


def _go_on_with_code(turn: Turn, email: JsonValue) -> None:
    last, typed = turn.request.results.get(STEP), turn.view.values.get(CODE.name)
    if typed:
        turn.emit(e.ValueCleared(slot=CODE.name))
    if not last or last.facts.get("sent_to") != email or (typed and typed.value == RESEND):
        _call(turn, SEND_CODE, {EMAIL: email})
    elif typed:
        _call(turn, CHECK_CODE, {EMAIL: email, CODE.name: typed.value})
    elif turn.view.missed(f"slot:{CODE.name}") >= turn.service.conduct.most_misses:
        turn.hand_off("unverified", "The customer did not give the emailed code.")
    else:
        if e.Missed(about=f"slot:{CODE.name}") in turn.events:
            turn.say("code.hint")
        ask_form(turn, CODE, {}, {}, turn.buttons(**{RESEND: "new-code", "person": "person"}))


def _call(turn: Turn, tool: str, values: dict[str, JsonValue]) -> None:
    turn.emit(e.CallStarted(step=STEP, tool=tool, values=values, key=key_after(turn.view)))


def settled(turn: Turn, call: e.CallStarted, result: e.CallFinished) -> bool:
    """Take in a result that is about who the customer is. False if it is about anything else."""
    if result.unverified and not call.of_several:
        if turn.view.verified:
            turn.emit(Lapsed())
        turn.end_step(f"{call.step}.{DOUBTED}", "done")
        return True
    if call.step != STEP:
        return False
    if result.say:
        turn.say(result.say, **result.facts)
    if result.receipt.status not in ("ok", "mendable"):
        turn.hand_off("unverified", result.note)
    elif EMAIL in result.mend:
        _call(turn, SEND_CODE, {EMAIL: call.values[EMAIL]})
    elif call.tool == CHECK_CODE and result.receipt.status == "ok":
        until = result.receipt.started + timedelta(minutes=int(result.facts["minutes"] or 0))
        turn.emit(Verified(email=str(call.values[EMAIL]), how="code", until=until))
    return True
