"""A typed message while a request is in hand: an answer, a correction or another topic."""

from handrail.dialogue import events as e
from handrail.dialogue import own_words, phrasing, read_backs, topics, values
from handrail.dialogue.asking import answer_check
from handrail.dialogue.forms import form_in, reopen_form
from handrail.dialogue.mentions import Mention, opening_requests, other_requests
from handrail.dialogue.procedures import answer_fixed
from handrail.dialogue.readings import Reading
from handrail.dialogue.replies import Reply
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import Pending
from handrail.service.steps import HandOff

_COURTESIES = {"greeting": "hello", "thanks": "welcome", "wait": "take-your-time"}


def hear_during_request(turn: Turn, reply: Reply) -> None:
    pending, move = turn.view.pending, reply.picked("move")
    asked = pending.asked.slots if pending else ()
    chose = [r for r in reply.of_slots if r.picked and r.slot in asked]
    # "I don't want it any more" is a reason for a return when that is what was asked.
    chose_an_option = any(reading.question != "candidate" for reading in chose)
    named_a_value = any(_names_its_pick(turn, reply, reading) for reading in reply.of_slots)
    answered = bool(chose or named_a_value or reply.picked("fixed"))
    others = other_requests(turn, reply.topics, answered) if reply.topics else []
    if own_words.are_asked_for(turn):
        # "Do you have it in blue?" answers "which colour?", though it could open a search.
        others = [other for other in others if not own_words.begin(turn, other.intent)]
    if phrasing.names(reply.text, *(turn.service.slots[slot].label for slot in asked)):
        # "Wrong order number" is about the question, and a handoff cannot be taken back.
        others = [other for other in others if not _only_hands_off(turn, other)]
    # "Sure, as long as I can keep them" sounds like a never mind, and is a yes with a condition.
    hedges = "confirm" in reply.stock and reply.stock["confirm"].top != "no"
    drops = move == "never-mind" and not chose_an_option
    if drops and (others or not (named_a_value or hedges)):
        _drop(turn, reply)
        return
    requests = [other for other in others if not turn.service.intents[other.intent].aside]
    if requests and not chose_an_option and not phrasing.adds(reply.text):
        topics.switch(turn, others)
        return
    if not phrasing.adds(reply.text):
        others = [other for other in others if other not in requests]
    moved = _take_values(turn, reply, others)
    if own_words.are_asked_for(turn) and not (moved or others or move in ("wait", "goodbye")):
        own_words.take_reply(turn)
    elif pending and not turn.over:
        _answer(turn, reply, pending, moved, excused=bool(others) or move in _COURTESIES)
    if not turn.over and not turn.view.consented:
        topics.take_up(turn, others)


def _only_hands_off(turn: Turn, mention: Mention) -> bool:
    return all(isinstance(step, HandOff) for step in turn.service.intents[mention.intent].procedure)


def _drop(turn: Turn, reply: Reply) -> None:
    dropped = turn.request.intent
    topics.drop(turn, dropped)
    turn.say("dropped")
    if reply.topics:
        mentions = [*reply.topics.in_clauses, *opening_requests(turn, reply.topics)]
        topics.take_up(turn, [mention for mention in mentions if mention.intent != dropped][:1])


def _names_its_pick(turn: Turn, reply: Reply, reading: Reading) -> bool:
    """Whether the reply spells out a value that is new."""
    if not values.differs(turn, reading):
        return False
    label = values.label_of(turn, reading.slot, reading.top)
    return reading.question == "candidate" or phrasing.names(reply.text, reading.top, label)


def _take_values(turn: Turn, reply: Reply, others: list[Mention]) -> bool:
    """Whether the reply filled, corrected or cast doubt on any slot."""
    view, readings = turn.view, list(reply.of_slots)
    if reply.picked("confirm") in ("yes", "no"):
        # "No, I've changed my mind" declines; it does not give a new reason for the return.
        readings = [reading for reading in readings if _names_its_pick(turn, reply, reading)]
    elsewhere = [c.value for c in view.candidates if any(c.typed in o.words for o in others)]
    readings = [r for r in readings if r.slot not in view.values or r.top not in elsewhere]
    before = {slot: value.value for slot, value in view.values.items()}
    doubts = dict(turn.request.doubts)
    values.take(turn, reply.slots, readings)
    after = {slot: value.value for slot, value in view.values.items()}
    if any(after.get(slot) != value for slot, value in before.items()):
        turn.say("corrected")
    return before != after or doubts != turn.request.doubts


def _answer(turn: Turn, reply: Reply, pending: Pending, moved: bool, excused: bool) -> None:
    """Hold the reply against the pending question. An `excused` one is no miss."""
    asked, move, answer = pending.asked, reply.picked("move"), reply.answer
    if moved and asked.action == "confirm":
        read_backs.count_correction(turn)
    elif moved and not (asked.action == "check-value" and answer == "yes"):
        return
    elif answer not in ("yes", "no") and move == "goodbye":
        topics.say_goodbye(turn)
    elif answer not in ("yes", "no") and excused:
        if move in _COURTESIES:
            turn.say(_COURTESIES[move])
    elif asked.action == "confirm" and answer == "correction" and (form := form_in(turn, asked)):
        read_backs.count_correction(turn)
        if not turn.over:
            reopen_form(turn, form)
    elif asked.action == "ask-fixed":
        answer_fixed(turn, asked, answer)
    elif asked.action == "confirm":
        read_backs.answer_read_back(turn, pending, answer or "unclear")
    elif asked.action == "check-value":
        answer_check(turn, asked.slots[0], answer)
    elif asked.action == "ask" and not any(slot in turn.view.values for slot in asked.slots):
        _miss_slots(turn, reply, asked)


def _miss_slots(turn: Turn, reply: Reply, asked: e.Asked) -> None:
    """People often add to their story before they answer. The first time, that is no miss."""
    on_topic = reply.topics and reply.topics.whole.picked == turn.request.intent
    if on_topic and not asked.choices and turn.miss("story") == 1:
        return
    for slot in asked.slots:
        turn.emit(e.Missed(about=f"slot:{slot}"))
