"""Walks a procedure from its start, past the steps that have ended, to the one in hand."""

from collections.abc import Sequence

from handrail.dialogue import events as e
from handrail.dialogue.asking import collect
from handrail.dialogue.calling import start
from handrail.dialogue.read_backs import read_back
from handrail.dialogue.turn import Reads, Turn
from handrail.service.cards import Card
from handrail.service.steps import Choose, Say, Step, Use

Outcome = e.StepOutcome | None
"""None while the step waits for the customer or a tool."""


def run_procedure(turn: Turn) -> Reads[None]:
    intent = turn.request.intent
    for index, step in enumerate(turn.service.intents[intent].procedure):
        outcome = yield from run_step(turn, step, str(index))
        if outcome is None:
            return
        if outcome == "denied":
            break
    turn.emit(e.RequestEnded(intent=intent, outcome="done"))


def run_step(turn: Turn, step: Step, path: str, used: Sequence[str] = ()) -> Reads[Outcome]:
    """`used` are the slots that the way to this step rested on."""
    if ended := turn.request.steps.get(path):
        return ended.outcome
    match step:
        case Say():
            turn.say(step.line)
            turn.emit(e.StepEnded(step=path, used=tuple(used)))
            return "done"
        case Use():
            yield from _use(turn, step, path, used)
            return None
        case Choose():
            return (yield from _choose(turn, step, path, used))


def _use(turn: Turn, step: Use, path: str, used: Sequence[str]) -> Reads[None]:
    tool = turn.service.tools[step.tool]
    if not (yield from collect(turn, tool.needs)):
        return
    filled = {name: turn.view.values[name] for name in tool.needs}
    values = {name: value.value for name, value in filled.items()}
    call = e.Change(step=path, tool=tool.name, values=values, used=(*used, *filled))
    if tool.changes and tool.read_back:
        labels = {name: turn.service.slots[name].label for name in filled}
        rows = [(label[:1].upper() + label[1:], filled[n].label) for n, label in labels.items()]
        read_back(turn, [call], [Card(title=turn.line(tool.read_back), rows=tuple(rows))])
    else:
        start(turn, call)


def _choose(turn: Turn, step: Choose, path: str, used: Sequence[str]) -> Reads[Outcome]:
    outcome: Outcome = None
    for index, rule in enumerate(step.rules):
        branch, used = f"{path}.{index}", (*used, *rule.needs)
        if not _begun(turn, branch):
            if rule.needs and not (yield from collect(turn, rule.needs)):
                return None
            if rule.when and not rule.when(turn.known()):
                continue
        outcome = yield from run_step(turn, rule.then, branch, used)
        if outcome != "declined":
            return outcome
    if outcome is None and step.otherwise:
        turn.say(step.otherwise)
    turn.emit(e.StepEnded(step=path, outcome=outcome or "done", used=tuple(used)))
    return outcome or "done"


def _begun(turn: Turn, branch: str) -> bool:
    """A branch that has been taken stays taken, even if its result changed the facts."""
    return any(f"{step}.".startswith(f"{branch}.") for step in turn.request.steps)
