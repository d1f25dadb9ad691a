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
    prompt = f"By this procedure, which step comes next?\n{step.policy}"
    [reading] = yield from turn.read(
        Question(
            kind="step",
            gate="policy",
            prompt=prompt,
            options=tuple(options),
            said=said,
            known=_known(turn),
        )
    )
    then = branches.get(reading.top)
    a_change = isinstance(then, Use) and turn.service.tool(then.tool).changes
    if not (reading.picked or (a_change and step.offer_when_unsure)):
        return False
    mark = "picked" if reading.picked else LEANED_TO
    # The reader saw every value, so correcting any of them reopens the choice.
    turn.end_step(f"{reading.top}.{mark}", "done", list(turn.view.values))
    return True


def _describe(turn: Turn, step: Step) -> str:
    return " ".join(
        turn.service.tool(inner.tool).description
        if isinstance(inner, Use)
        else f"Tell the customer: {turn.service.lines[inner.line]}"
        for inner in walk([step])
        if isinstance(inner, Use | Say)
    )


def _known(turn: Turn) -> tuple[str, ...]:
    """Kept apart from the prompt, since the customer typed some of it."""
    done = [f"Step done: {r.tool} ({r.note or 'ok'})" for r in turn.request.results.values()]
    return (*done, *(f"{name}: {value}" for name, value in turn.known().items()))
