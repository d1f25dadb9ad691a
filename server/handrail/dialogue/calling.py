"""Starts tool calls and takes in their results. Running them is the caller's job."""

from handrail.dialogue import events as e
from handrail.dialogue.turn import Turn
from handrail.dialogue.values import supply

MOST_TRIES = 3


def start(turn: Turn, call: e.Change) -> None:
    tool, view = turn.service.tools[call.tool], turn.view
    turn.emit(
        e.CallStarted(
            **dict(call),
            key=f"{view.conversation}-{view.seq + 1}",
            changes=tool.changes,
            claim=f"{tool.claims}:{call.values[tool.claims]}" if tool.claims else None,
        )
    )


def start_consented(turn: Turn) -> None:
    """Start the next change that the customer agreed to, exactly as it was read back."""
    start(turn, turn.view.consented[0])


def settle(turn: Turn, call: e.CallStarted, result: e.CallFinished) -> None:
    status = result.receipt.status
    if status == "ok" and not turn.view.aside:
        supply(turn, result.values, call.step)
    if result.card:
        turn.emit(e.AgentSaid(card=result.card))
    if result.say:
        turn.say(result.say)
    note = f"{call.tool}: {result.note or status}"
    if status == "ok":
        turn.emit(e.StepEnded(step=call.step, used=call.used, changed=call.changes))
    elif status == "needs_approval":
        turn.hand_off("approval", result.note)
    elif status == "unknown":
        turn.hand_off("outcome_unknown", note)
    elif status == "failed" or turn.view.consented or (turn.view.aside and status == "mendable"):
        turn.hand_off("tool_failed", note)
    elif status == "denied":
        turn.emit(e.StepEnded(step=call.step, outcome="denied", used=call.used))
    elif turn.miss(f"tries:{call.step}") >= MOST_TRIES:
        turn.hand_off("missing_value", note)
    else:
        for slot in result.mend:
            turn.emit(e.ValueCleared(slot=slot, rejected=True))
