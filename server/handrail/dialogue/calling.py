"""Starts tool calls and takes in their results. Running them is the caller's job."""

from collections.abc import Mapping

from handrail.dialogue import events as e
from handrail.dialogue.turn import Turn
from handrail.dialogue.values import label_of, supply
from handrail.dialogue.view import View
from handrail.service.orders import order_key
from handrail.service.slots import base_name
from handrail.service.steps import HandoffReason
from handrail.service.tools import Tool

ALLOWED = "allowed"


def start(turn: Turn, call: e.Change, *, probe: bool = False) -> None:
    tool, limit = turn.service.tools[call.tool], turn.service.conduct.step_limit
    # What the customer has agreed to is never left half done.
    if turn.view.calls_in_a_row >= limit and call not in turn.view.consented:
        turn.hand_off("tool_failed", f"It reached its limit of {limit} tool calls in a row.")
        return
    turn.emit(
        e.CallStarted(
            **dict(call),
            key=key_after(turn.view),
            changes=tool.changes and not probe,
            probe=probe,
            claim=None if probe else claim_of(tool, call.values),
        )
    )


def key_after(view: View, earlier: int = 0) -> str:
    """The idempotency key of a call that comes next in the log, or after `earlier` events."""
    return f"{view.conversation}-{view.seq + earlier + 1}"


def claim_of(tool: Tool, values: Mapping[str, object]) -> str | None:
    """A back end finds one order under several spellings, so those must make one claim."""
    return tool.claims and f"{tool.claims}:{order_key(str(values[tool.claims]))}"


def start_consented(turn: Turn) -> None:
    """Start the next change that the customer agreed to, exactly as it was read back."""
    start(turn, turn.view.consented[0])


def settle(turn: Turn, call: e.CallStarted, result: e.CallFinished) -> None:
    status, view = result.receipt.status, turn.view
    if call.probe and status in ("ok", "denied", "needs_approval"):
        if status == "ok":
            turn.end_step(f"{call.step}.{ALLOWED}", "done", call.used)
        else:
            turn.end_step(call.step, "skipped", call.used)
        return
    if status == "ok" and not view.aside:
        supply(turn, result.values, call.step)
    if status == "ok" and call.approval:
        turn.say("approved")
    for card in filter(None, (result.card, *result.cards)):
        turn.emit(e.AgentSaid(card=card))
    if result.say:
        turn.say(result.say, **{**result.limits, **_as_called(turn, call)})
    if status == "ok":
        turn.emit(e.StepEnded(step=call.step, used=call.used, changed=call.changes))
    elif status == "denied" and not call.of_several:
        turn.end_step(call.step, "denied", call.used)
    elif status == "mendable" and not (call.of_several or view.aside):
        _mend(turn, call, result)
    else:
        _give_up(turn, call, result)


def _as_called(turn: Turn, call: e.CallStarted) -> dict[str, str]:
    """Labels for the values that the step fixed, or took from a slot in another role."""
    held = {base_name(name): turn.view.values.get(name) for name in call.used}
    return {
        name: each.label
        if (each := held.get(name)) and each.value == value
        else label_of(turn, name, str(value))
        for name, value in call.values.items()
    }


def _mend(turn: Turn, call: e.CallStarted, result: e.CallFinished) -> None:
    wrong = [name for name in call.used if base_name(name) in result.mend]
    if not wrong or turn.miss(f"tries:{call.step}") >= turn.service.conduct.most_misses:
        turn.hand_off("missing_value", f"{call.tool}: {result.note or 'it refused the values'}")
        return
    for name in dict.fromkeys(wrong):
        turn.emit(e.ValueCleared(slot=name, rejected=True))


def _give_up(turn: Turn, call: e.CallStarted, result: e.CallFinished) -> None:
    status = result.receipt.status
    note = f"{call.tool}: {result.note or status}"
    if call.of_several:
        read_with = f"{call.step.rpartition('.')[0]}."
        made = [r.tool for step, r in turn.request.results.items() if step.startswith(read_with)]
        turn.say("stopped", made=len(made), left=len(turn.view.consented))
        note += f" Already done: {', '.join(made) or 'nothing'}."
    if status == "needs_approval":
        turn.hand_off("approval", note)
    else:
        reason: HandoffReason = "outcome_unknown" if status == "unknown" else "tool_failed"
        turn.hand_off(reason, note, owed=call.of_several)
