"""Has a reader pick the next step from a written procedure."""

from collections.abc import Mapping

from handrail.dialogue.questions import NONE, Question
from handrail.dialogue.turn import Reads, Turn
from handrail.dialogue.using import LEANED_TO
from handrail.service.slots import Option
from handrail.service.steps import Choose, Say, Step, Use, walk


def ask_policy(turn: Turn, step: Choose, branches: Mapping[str, Step]) -> Reads[bool]:
    """Whether one of the branches was picked. If so, it is marked as begun."""
    options = [Option(branch, _describe(turn, then)) for branch, then in branches.items()]
    options.append(Option(NONE, "None of these steps applies"))
    said = tuple(message.text for message in turn.request.messages)
    [reading] = yield from turn.read(
        Question("step", "policy", _prompt(turn, step.policy), tuple(options), said)
    )
    then = branches.get(reading.top)
    a_change = isinstance(then, Use) and turn.service.tools[then.tool].changes
    if not (reading.picked or (a_change and step.offer_when_unsure)):
        return False
    mark = "picked" if reading.picked else LEANED_TO
    # The reader saw every value, so correcting any of them reopens the choice.
    turn.end_step(f"{reading.top}.{mark}", "done", list(turn.view.values))
    return True


def _describe(turn: Turn, step: Step) -> str:
    return " ".join(
        turn.service.tools[inner.tool].description
        if isinstance(inner, Use)
        else f"Tell the customer: {turn.service.lines[inner.line]}"
        for inner in walk([step])
        if isinstance(inner, Use | Say)
    )


def _prompt(turn: Turn, policy: str) -> str:
    done = [f"{result.tool} ({result.note or 'ok'})" for result in turn.request.results.values()]
    known = [f"{name}: {value}" for name, value in turn.known().items()]
    return (
        f"By this procedure, which step comes next?\n{policy}\n"
        f"Steps done: {'; '.join(done) or 'none'}\nKnown: {'; '.join(known)}"
    )
