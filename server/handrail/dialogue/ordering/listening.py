"""Hears a message for the order: inside the repeat step, after it, or before any request."""

from dataclasses import replace

from handrail.dialogue import events as e
from handrail.dialogue import topics, values
from handrail.dialogue.mentions import Mention, other_requests
from handrail.dialogue.ordering import drafts
from handrail.dialogue.ordering.opening import begins_an_order
from handrail.dialogue.ordering.parsing import Parsed
from handrail.dialogue.ordering.repeating import DONE, answer
from handrail.dialogue.ordering.tokens import roles, tokenize
from handrail.dialogue.ordering.understanding import Understood, understand
from handrail.dialogue.ordering.vocabulary import Role
from handrail.dialogue.read_backs import count_correction
from handrail.dialogue.replies import Reply
from handrail.dialogue.turn import Reads, Turn
from handrail.service.menus import Menu
from handrail.service.steps import Repeat, walk

ACTIONS = ("repeat-ask", "repeat-check")


def hear_order(turn: Turn, text: str, reply: Reply | None = None) -> Reads[bool]:
    """Whether the message was about the order, and has been dealt with.

    It is tried first without a `reply`, since most orders leave nothing for a reader to find.
    """
    if turn.view.request is None:
        return begins_an_order(turn, text, reply)
    step, asked = _step_in_hand(turn), turn.view.pending and turn.view.pending.asked
    if step is None or not asked:
        return False
    drafts.drop_the_withdrawn(turn, step)
    parsed, inside = drafts.parse_for(turn, step, text), asked.action in ACTIONS
    if not ((reply or parsed.is_plain) and (inside or _edits(parsed))):
        return False
    others: list[Mention] = []
    if reply and reply.topics:
        others = other_requests(turn, reply.topics, answered=bool(parsed.phrases))
    if reply and not parsed.phrases:
        if others or reply.picked("move") == "never-mind" or (reply.of_slots and not inside):
            return False
        if inside and _answers_the_question(turn, step, asked, reply, parsed):
            return True
    menu, draft = drafts.menu_of(turn, step), drafts.draft_of(turn, step)
    result = yield from understand(turn, menu, draft, _without(others, parsed, inside))
    if "drop" in result.commands:
        topics.drop(turn, turn.request.intent)
        turn.say("dropped")
        return True
    editor = result.editor
    changed = tuple(editor.records) != draft.records
    followed = changed or editor.notices or result.commands - {DONE}
    if followed or (inside and (result.commands or editor.touched)):
        if reply and not inside:
            values.take(turn, reply.slots, reply.of_slots)
        _settle(turn, step, asked, result, changed)
    elif not inside or (not parsed.questions and _excused(turn, reply)):
        return False
    elif not (others or parsed.questions):
        turn.say("missed")
        _miss(turn)
    if parsed.questions and not (turn.over or others or "show" in result.commands):
        _answer_from_the_menu(turn, menu, parsed)
    if not turn.over:
        topics.take_up(turn, others)
    return True


def press(turn: Turn, asked: e.Asked, value: str) -> None:
    if step := _step_in_hand(turn):
        drafts.drop_the_withdrawn(turn, step)
        answer(turn, step, asked, value)


def _without(others: list[Mention], parsed: Parsed, inside: bool) -> Parsed:
    """Less the strays that are about another request, or that answer a later step."""
    theirs = " ".join(other.words for other in others if other.words != parsed.text)
    strays = [s for s in parsed.strays if (inside or s.asked_for) and s.words not in theirs]
    return replace(parsed, strays=strays)


def _answer_from_the_menu(turn: Turn, menu: Menu, parsed: Parsed) -> None:
    """A question that names something on the menu gets that part of it."""
    named = tokenize(menu, "\n".join(parsed.questions))
    kinds = {sense.kind for token in named for sense in token.senses}
    items = [item for item in menu.items if any(token.value == item.name for token in named)]
    sections = {i.section for i in items or menu.items if items or kinds & set(i.takes)}
    for card in menu.cards(turn.service.locale):
        if card.title in sections:
            turn.emit(e.AgentSaid(card=card))
    if not sections:
        turn.say("repeat.unanswered")
        _miss(turn)


def _settle(turn: Turn, step: Repeat, asked: e.Asked, result: Understood, changed: bool) -> None:
    at_read_back = asked.action == "confirm"
    if at_read_back and changed and result.editor.records:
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
    if turn.miss("repeat") >= turn.service.conduct.most_misses:
        turn.hand_off("low_confidence", "The agent could not follow the order.")


def _edits(parsed: Parsed) -> bool:
    """Past the step, a bare number or a stray word is more likely an answer than an edit."""
    if roles(parsed.tokens) == Role.NUMBER:
        return False
    wanted = any(stray.asked_for for stray in parsed.strays)
    return wanted or any(phrase.verb != DONE for phrase in parsed.phrases)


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
    if reply.picked("move") == "wait" or (
        reply.picked("move") and asked.action != "repeat-check" and said == "yes"
    ):
        return False
    if asked.action == "repeat-check":
        answer(turn, step, asked, said)
    elif (
        len(parsed.tokens) > 3
        or Role.NOT in roles(parsed.tokens)
        or not any(choice.value == DONE for choice in asked.choices)
    ):
        return False
    elif said == "no":
        answer(turn, step, asked, DONE)
    else:
        turn.emit(asked.model_copy(update={"text": turn.line("repeat.what-else")}))
    return True


def _excused(turn: Turn, reply: Reply | None) -> bool:
    """A courtesy is no miss, and nor is a value that a later step will want."""
    latest = {message.seq for message in turn.view.latest}
    gave_a_value = any(candidate.message in latest for candidate in turn.view.candidates)
    return reply is None or gave_a_value or bool(reply.picked("move"))
