"""A typed message when no request is in hand: an opening, or a reply to "anything else?"."""

from handrail.dialogue import events as e
from handrail.dialogue import leanings, phrasing, topics
from handrail.dialogue.mentions import Mention, Topics, opening_requests
from handrail.dialogue.questions import NONE
from handrail.dialogue.readings import Reading, narrowed
from handrail.dialogue.replies import Reply
from handrail.dialogue.turn import Turn

SHORT_ANSWER = 6
"""Words. A longer yes to "anything else?" probably says what else."""
MOST_DETAILS = 3


def hear_between_requests(turn: Turn, reply: Reply) -> None:
    assert reply.topics
    view, whole = turn.view, reply.topics.whole
    asked = view.pending.asked if view.pending else None
    mentions = opening_requests(turn, reply.topics)
    if asked and asked.action == "clarify" and not mentions:
        mentions = _among_those_shown(turn, reply.topics, asked)
    if not (mentions or reply.picked("move") or reply.picked("more") == "done"):
        mentions = leanings.settle(turn, reply.topics)
    if reply.picked("more") == "done" or reply.picked("move") == "thanks":
        # "Thanks for the refund" is no new request for one.
        mentions = [mention for mention in mentions if mention.intent != view.last_intent]
    move = reply.picked("move")
    had_guessed = topics.drop_guesses(turn, but=mentions[0].intent if mentions else None)
    if mentions:
        topics.take_up(turn, mentions)
    elif had_guessed:
        topics.move_on(turn)
    elif asked and asked.action != "wrap-up" and _only_gives_details(turn, whole):
        turn.say("noted")
        turn.emit(asked.model_copy(update={"text": turn.line("ask-intent")}))
    elif move == "wait" and reply.picked("more") != "done":
        turn.say("take-your-time")
    elif asked and asked.action == "wrap-up":
        _hear_wrap_up(turn, reply, asked)
    elif move == "goodbye" or (move in ("thanks", "never-mind") and view.last_intent):
        topics.say_goodbye(turn)
    elif move and move != "lacking":
        if line := {"greeting": "hello", "thanks": "welcome", "never-mind": "dropped"}.get(move):
            turn.say(line)
        topics.ask_intent(turn)
    else:
        topics.clarify(turn, whole)


def _only_gives_details(turn: Turn, whole: Reading) -> bool:
    """People often send their order number before they have said what about."""
    latest = {message.seq for message in turn.view.latest}
    gave = any(candidate.message in latest for candidate in turn.view.candidates)
    brief = sum(len(message.text.split()) for message in turn.view.latest) <= SHORT_ANSWER
    return gave and brief and whole.top == NONE and turn.miss("details") <= MOST_DETAILS


def _among_those_shown(turn: Turn, found: Topics, asked: e.Asked) -> list[Mention]:
    shown = [choice.value for choice in asked.choices]
    if found.whole.top not in shown:
        return []
    reading = narrowed(found.whole, [*shown, NONE])
    turn.emit(e.Read(reading=reading))
    return [Mention(reading.picked, found.text)] if reading.picked else []


def _hear_wrap_up(turn: Turn, reply: Reply, asked: e.Asked) -> None:
    assert reply.topics
    whole, more, yes_no = reply.topics.whole, reply.picked("more"), reply.picked("yes_no")
    offered_to_come_back = any(choice.value == "yes" for choice in asked.choices)
    short = len(phrasing.words(reply.text)) <= SHORT_ANSWER
    leans_to_a_request = whole.top != NONE
    if offered_to_come_back and yes_no == "yes":
        topics.answer_wrap_up(turn, "yes")
    elif more == "done" or (more is None and not leans_to_a_request):
        topics.say_goodbye(turn)
    elif reply.picked("move") == "greeting" or (short and yes_no == "yes"):
        topics.ask_intent(turn)
    else:
        topics.clarify(turn, whole)
