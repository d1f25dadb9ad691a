"""Starts, queues, pauses and drops requests, and asks what the customer wants."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict

from handrail.dialogue import events as e
from handrail.dialogue.buttons import PERSON
from handrail.dialogue.mentions import Mention
from handrail.dialogue.questions import NONE
from handrail.dialogue.readings import Reading
from handrail.dialogue.turn import Turn

LIKELIEST_SHOWN = 3


def ask_intent(turn: Turn, line: str = "ask-intent") -> None:
    choices = _intent_buttons(turn, _requests(turn))
    turn.emit(e.Asked(action="ask-intent", text=turn.line(line), choices=choices))


def clarify(turn: Turn, reading: Reading) -> None:
    """Answer a message that made no clear request."""
    out_of_scope = reading.outcome == "skip"
    if turn.miss("intent") >= turn.service.conduct.most_misses:
        turn.hand_off("out_of_scope" if out_of_scope else "low_confidence")
        return
    intents = _requests(turn) if out_of_scope else reading.likeliest[:LIKELIEST_SHOWN]
    choices = (*_intent_buttons(turn, intents), *turn.buttons(**{PERSON: "person"}))
    text = turn.line("cannot-help" if out_of_scope else "clarify")
    turn.emit(e.Asked(action="clarify", text=text, choices=choices))


def _requests(turn: Turn) -> list[str]:
    intents = {name: each for name, each in turn.service.intents.items() if each.enabled}
    return [
        name for name, intent in intents.items() if intent.offered and not intent.aside
    ] or list(intents)


def _intent_buttons(turn: Turn, names: Iterable[str]) -> tuple[e.Choice, ...]:
    return tuple(e.Choice(value=name, label=turn.service.intents[name].label) for name in names)


def press_intent(turn: Turn, value: str) -> None:
    drop_guesses(turn, but=value)
    if value == NONE:
        say_goodbye(turn)
    else:
        take_up(turn, [Mention(value, "")])


def drop_guesses(turn: Turn, but: str | None = None) -> bool:
    """Forget the requests that the agent had only guessed at. False if there were none."""
    guesses = [each.intent for each in turn.view.queue if each.guessed and each.intent != but]
    for intent in guesses:
        drop(turn, intent)
    return bool(guesses)


def take_up(turn: Turn, mentions: Sequence[Mention]) -> None:
    """Answer an aside now, start the first request if none is in hand, and queue the rest."""
    view, queued = turn.view, False
    for mention in mentions:
        aside = turn.service.intents[mention.intent].aside
        if (view.aside if aside else view.request) is None and not mention.guessed:
            turn.start(mention.intent, mention.words)
        elif not aside and all(waiting.intent != mention.intent for waiting in view.queue):
            turn.emit(e.RequestQueued(**asdict(mention)))
            queued |= not mention.guessed
    if queued:
        turn.say("queued")


def switch(turn: Turn, mentions: Sequence[Mention]) -> None:
    turn.emit(e.RequestEnded(intent=turn.request.intent, outcome="paused"))
    turn.say("switched")
    take_up(turn, mentions)


def drop(turn: Turn, intent: str) -> None:
    turn.emit(e.RequestEnded(intent=intent, outcome="dropped"))


def move_on(turn: Turn) -> None:
    """With nothing in hand: the next request in line, or a question about what comes next."""
    view, intents = turn.view, turn.service.intents
    if waiting := next((each for each in view.queue if not (each.paused or each.guessed)), None):
        if waiting.given:
            turn.say("next-pick", name=waiting.given[-1][1])
        else:
            turn.say("next-request", request=intents[waiting.intent].label)
        turn.start(waiting.intent, waiting.words)
    elif guesses := [each.intent for each in view.queue if each.guessed]:
        choices = (*_intent_buttons(turn, guesses), *turn.buttons(**{NONE: "done"}))
        turn.emit(e.Asked(action="clarify", text=turn.line("guess"), choices=choices))
    elif view.queue:
        text = turn.line("come-back", request=intents[view.queue[-1].intent].label)
        turn.emit(e.Asked(action="wrap-up", text=text, choices=turn.buttons(yes="yes", no="no")))
    elif view.last_intent:
        choices = turn.buttons(more="yes", done="done")
        turn.emit(e.Asked(action="wrap-up", text=turn.line("wrap-up"), choices=choices))
    else:
        ask_intent(turn)


def answer_wrap_up(turn: Turn, answer: str) -> None:
    """Take "more" or "done", or to an offer to come back, "yes" or "no"."""
    if answer == "more":
        ask_intent(turn)
    elif answer == "done":
        say_goodbye(turn)
    elif answer == "yes":
        turn.start(turn.view.queue[-1].intent)
    else:
        drop(turn, turn.view.queue[-1].intent)


def say_goodbye(turn: Turn) -> None:
    turn.say("goodbye")
    turn.emit(e.Ended())
