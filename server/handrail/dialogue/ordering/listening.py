"""Hears a message for the order: inside the repeat step, after it, or before any request."""

from dataclasses import replace

from handrail.dialogue import events as e
from handrail.dialogue import topics
from handrail.dialogue.mentions import Mention, other_requests
from handrail.dialogue.ordering import drafts
from handrail.dialogue.ordering.parsing import Parsed
from handrail.dialogue.ordering.repeating import DONE, answer
from handrail.dialogue.ordering.understanding import Understood, understand
from handrail.dialogue.read_backs import count_correction
from handrail.dialogue.replies import Reply
from handrail.dialogue.turn import Reads, Turn
from handrail.service.steps import Repeat, walk

MOST_MISSES = 3
ACTIONS = ("repeat-ask", "repeat-check")


def hear_order(turn: Turn, text: str, reply: Reply | None = None) -> Reads[bool]:
    """Whether the message was about the order, and has been dealt with.

    It is tried first without a `reply`, since most orders leave nothing for a reader to find.
    """
    if turn.view.request is None:
        return _begins_an_order(turn, text, reply)
    step, asked = _step_in_hand(turn), turn.view.pending and turn.view.pending.asked
    if step is None or not asked:
        return False
    parsed = drafts.parse_for(turn, step, text)
    if reply is None and not parsed.is_plain:
        return False
    others = (
        other_requests(turn, reply.topics, bool(parsed.phrases)) if reply and reply.topics else []
    )
    inside = asked.action in ACTIONS
    if reply and not parsed.phrases:
        if inside and _answers_the_question(turn, step, asked, reply, parsed):
            return True
        wants = any(stray.asked_for for stray in parsed.strays) and not reply.of_slots
        if others or reply.picked("move") == "never-mind" or not (wants or inside):
            return False
    if not inside and not any(_edits(parsed)):
        return False
    theirs = [other.words for other in others if other.words != text]
    strays = [
        stray
        for stray in parsed.strays
        if (inside or stray.asked_for) and not any(stray.words in words for words in theirs)
    ]
    draft = drafts.draft_of(turn, step)
    result = yield from understand(
        turn, drafts.menu_of(turn, step), draft, replace(parsed, strays=strays)
    )
    if "drop" in result.commands:
        topics.drop(turn, turn.request.intent)
        turn.say("dropped")
        return True
    changed = tuple(result.editor.records) != draft.records
    if not (
        changed
        or result.editor.notices
        or result.commands - {DONE}
        or (inside and (result.commands or result.editor.touched))
    ):
        if inside and not (others or _excused(turn, reply, parsed)):
            turn.say("repeat.unanswered" if parsed.questions else "missed")
            _miss(turn)
            return True
        return False
    _settle(turn, step, asked, result, changed)
    if not turn.over:
        if parsed.questions and not others and "show" not in result.commands:
            turn.say("repeat.unanswered")
        topics.take_up(turn, others)
    return True


def press(turn: Turn, asked: e.Asked, value: str) -> None:
    if step := _step_in_hand(turn):
        answer(turn, step, asked, value)


def _settle(turn: Turn, step: Repeat, asked: e.Asked, result: Understood, changed: bool) -> None:
    at_read_back = asked.action == "confirm"
    if at_read_back and changed:
        turn.say("corrected")
    if DONE in result.commands and asked.action == "repeat-check" and not changed:
        answer(turn, step, asked, "yes")
        return
    drafts.take(turn, step, result, at_read_back=at_read_back)
    if at_read_back and changed:
        count_correction(turn)
    elif not changed and not (result.commands and result.editor.records):
        _miss(turn)


def _miss(turn: Turn) -> None:
    if turn.miss("repeat") >= MOST_MISSES:
        turn.hand_off("low_confidence", "The agent could not follow the order.")


def _edits(parsed: Parsed) -> list[bool]:
    """Past the step, a bare number or a stray word is more likely an answer than an edit."""
    bare = len(parsed.tokens) == 1 and parsed.tokens[0].role == "n"
    return [not bare and p.verb != DONE for p in parsed.phrases] + [
        s.asked_for for s in parsed.strays
    ]


def _step_in_hand(turn: Turn) -> Repeat | None:
    """The repeat step last reached, unless its order has been acted on."""
    request = turn.request
    if not request.drafts or any(ended.changed for ended in request.steps.values()):
        return None
    slot = next(reversed(request.drafts))
    steps = walk(turn.service.intents[request.intent].procedure)
    return next((s for s in steps if isinstance(s, Repeat) and s.slot == slot), None)


def _answers_the_question(
    turn: Turn, step: Repeat, asked: e.Asked, reply: Reply, parsed: Parsed
) -> bool:
    """Takes a yes or no to "anything else?" or "is that right?"."""
    said = reply.picked("yes_no")
    if not said or parsed.questions or any(stray.asked_for for stray in parsed.strays):
        return False
    if reply.picked("move") in ("never-mind", "wait"):
        return False
    if asked.action == "repeat-check":
        answer(turn, step, asked, said)
    elif len(parsed.tokens) > 3 or not any(choice.value == DONE for choice in asked.choices):
        return False
    elif said == "no":
        answer(turn, step, asked, DONE)
    else:
        turn.emit(asked.model_copy(update={"text": turn.line("repeat.what-else")}))
    return True


def _excused(turn: Turn, reply: Reply | None, parsed: Parsed) -> bool:
    """A courtesy is no miss, and nor is a value that a later step will want."""
    latest = {message.seq for message in turn.view.latest}
    gave_a_value = any(candidate.message in latest for candidate in turn.view.candidates)
    return reply is None or gave_a_value or bool(reply.picked("move"))


def _begins_an_order(turn: Turn, text: str, reply: Reply | None) -> bool:
    """ "Two large lattes" needs no reader to be known for an order."""
    for intent in turn.service.intents.values():
        for step in walk(intent.procedure):
            if not isinstance(step, Repeat):
                continue
            parsed = drafts.parse_for(turn, step, text)
            adds = [p.new for p in parsed.phrases if p.verb == "add" and not p.target]
            if not any(thing.item or thing.wishes for thing in adds):
                continue
            found = reply and reply.topics
            leaning = found and not found.whole.picked and found.whole.likeliest[0] == intent.name
            if parsed.is_plain or (leaning and any(t.determiner and t.wishes for t in adds)):
                intents = turn.service.intents
                asides = [m for m in found.in_clauses if intents[m.intent].aside] if found else []
                topics.take_up(turn, [*asides[:1], Mention(intent.name, text)])
                return True
    return False
