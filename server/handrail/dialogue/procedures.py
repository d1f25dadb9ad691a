"""Walks a procedure from its start, past the steps that have ended, to the one in hand."""

from collections.abc import Sequence

from handrail.dialogue import events as e
from handrail.dialogue import using
from handrail.dialogue.asking import collect, gather
from handrail.dialogue.ordering import repeating
from handrail.dialogue.policies import ask_policy
from handrail.dialogue.turn import Reads, Turn
from handrail.service.steps import Choose, HandOff, Repeat, Say, Step, Together, Try, Use

Outcome = e.StepOutcome | None
"""None while the step waits for the customer or a tool."""


def run_procedure(turn: Turn) -> Reads[None]:
    intent = turn.request.intent
    if not turn.service.intents[intent].enabled:
        turn.hand_off("out_of_scope", f"The store has turned off the intent {intent}.")
        return
    for index, step in enumerate(turn.service.intents[intent].procedure):
        outcome = yield from run_step(turn, step, str(index))
        if outcome is None:
            return
        if outcome == "denied":
            break
    turn.emit(e.RequestEnded(intent=intent, outcome="done"))


def run_step(turn: Turn, step: Step, path: str, used: Sequence[str] = ()) -> Reads[Outcome]:
    """`used` are the slots that the way to this step rested on."""
    if outcome := turn.outcome(path):
        return outcome
    match step:
        case Say():
            turn.say(step.line)
            if step.card:
                turn.emit(e.AgentSaid(card=step.card(turn.known())))
            return turn.end_step(path, "done", used)
        case Use():
            return (yield from using.use(turn, step, path, used))
        case Together():
            return (yield from using.use_together(turn, step, path, used))
        case Choose():
            return (yield from _choose(turn, step, path, used))
        case Try():
            return (yield from _try(turn, step, path, used))
        case Repeat():
            return (yield from _repeat(turn, step, path, used))
        case HandOff():
            turn.say(step.say)
            turn.leave_to_staff("out_of_scope", turn.line(step.note), step.tags)
            return None


def _repeat(turn: Turn, step: Repeat, path: str, used: Sequence[str]) -> Reads[Outcome]:
    if (yield from repeating.take_stock(turn, step)):
        for index, inner in enumerate(step.after_each):
            if not (yield from run_step(turn, inner, f"{path}.{index}", (*used, step.slot))):
                return None
    return repeating.ask_or_end(turn, step, path, used)


def _choose(turn: Turn, step: Choose, path: str, used: Sequence[str]) -> Reads[Outcome]:
    declined, applying = False, {}
    for index, rule in enumerate(step.rules):
        branch, used = f"{path}.{index}", (*used, *rule.needs, *rule.listens)
        if not _begun(turn, branch):
            if rule.listens:
                yield from gather(turn, rule.listens)
            if rule.needs and not (yield from collect(turn, rule.needs)):
                return None
            if rule.when and not rule.when(turn.known()):
                continue
            if step.policy:
                applying[branch] = rule.then
                continue
        outcome = yield from run_step(turn, rule.then, branch, used)
        if outcome not in ("declined", "skipped"):
            return outcome
        declined |= outcome == "declined"
    if applying and (yield from ask_policy(turn, step, applying)):
        return (yield from _choose(turn, step, path, used))
    if step.otherwise and not declined:
        turn.say(step.otherwise)
    return turn.end_step(path, "declined" if declined else "done", used)


def _begun(turn: Turn, branch: str) -> bool:
    """A branch that has been taken stays taken, even if its result changed the facts."""
    return any(f"{step}.".startswith(f"{branch}.") for step in turn.request.steps)


def _try(turn: Turn, step: Try, path: str, used: Sequence[str]) -> Reads[Outcome]:
    for index, fix in enumerate(step.fixes):
        branch = f"{path}.{index}"
        outcome = yield from run_step(turn, fix, branch, used)
        if outcome is None:
            return None
        if outcome != "done":
            continue
        instruction = turn.service.tool(fix.tool).instruction if isinstance(fix, Use) else None
        if instruction:
            yield from run_step(turn, Say(instruction), f"{branch}.told", used)
        worked = turn.outcome(f"{branch}.worked")
        if worked == "done":
            turn.say("fixed")
            return turn.end_step(path, "done", used)
        if worked is None:
            text, choices = turn.line("ask-fixed"), turn.buttons(yes="worked", no="did-not-work")
            turn.emit(e.Asked(action="ask-fixed", text=text, choices=choices, step=branch))
            return None
    turn.hand_off("out_of_scope", "None of the fixes worked.")
    return None


def answer_fixed(turn: Turn, asked: e.Asked, answer: str | None) -> None:
    if answer:
        turn.end_step(f"{asked.step}.worked", "done" if answer == "yes" else "declined")
    elif turn.miss(f"fixed:{asked.step}") >= turn.service.conduct.most_unclear:
        turn.hand_off("low_confidence", "No clear answer on whether the fix worked.")
    else:
        turn.say("missed")
