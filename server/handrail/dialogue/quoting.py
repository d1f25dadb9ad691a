"""Answers a question with a passage of a help article, and asks whether that helped."""

from dataclasses import replace

from handrail.dialogue import events as e
from handrail.dialogue import own_words, phrasing, policy_questions, precedence, topics, values
from handrail.dialogue.desk_events.articles import Found, Quoted, Search, Searched
from handrail.dialogue.mentions import Mention, opening_requests
from handrail.dialogue.questions import NONE
from handrail.dialogue.replies import Reply
from handrail.dialogue.turn import Reads, Turn
from handrail.service.cards import Card

ARTICLE = "help-article"
"""In the log, the intent that an article answers, and the step that asks whether it helped."""
UNHELPED = "The help articles did not answer the question."
ON_THE_SUBJECT = 0.3
"""From this likeness to a passage, a question is the shop's business and goes to staff."""
KEYWORDS = 6
"""Words. A longer message that asks nothing and may be a request is a story, and not a search."""
SUBJECT = 3
"""Words. A message this short may only name what the customer wants to read about."""


def asked_if_it_helped(turn: Turn) -> bool:
    return bool(turn.view.pending and turn.view.pending.asked.step == ARTICLE)


def hear_question(turn: Turn, reply: Reply) -> Reads[bool]:
    """Whether the articles have dealt with the reply. If not, it is heard as any other."""
    if not reply.topics:
        return False
    question = policy_questions.question_in(reply.text)
    if asked_if_it_helped(turn) and not question and _hear_verdict(turn, reply):
        return True
    if not turn.has_articles or (reply.picked("move") and not question):
        return False
    mentions = opening_requests(turn, reply.topics)
    if any(turn.service.intents[mention.intent].aside for mention in mentions):
        return False
    if turn.view.request:
        return (yield from _as_an_aside(turn, reply, question))
    if requests := _beside(reply, question):
        if policy_questions.asks_how_things_are(question):
            return (yield from _before_requests(turn, question, requests))
        return False
    return (yield from _between_requests(turn, reply, question, mentions))


def _between_requests(
    turn: Turn, reply: Reply, question: str, mentions: list[Mention]
) -> Reads[bool]:
    assert reply.topics
    whole = reply.topics.whole
    leans = bool(mentions) or whole.top != NONE
    own = _gave_values(turn) or policy_questions.about_own_order(question)
    asks = question and not policy_questions.asks_what_now(question)
    if leans and (own or not (asks or _names_a_subject(turn, reply.text, whole.top))):
        return False
    story = whole.outcome == "unsure" and len(phrasing.words(reply.text)) > KEYWORDS
    if not question and (story or reply.picked("more") == "done"):
        return False
    intent = mentions[0].intent if mentions else ""
    hold = precedence.hold_of(turn, intent, reply.text, question) if intent else "none"
    if hold == "firm":
        return False
    searched = yield from _search(turn, reply.text)
    if not searched.passages:
        near = any(each.likeness >= ON_THE_SUBJECT for each in searched.best)
        if near and question and not (mentions or own) and whole.outcome == "skip":
            turn.say("article.none")
            turn.hand_off("out_of_scope", "No help article answers the question.")
        return turn.over
    best = searched.passages[0]
    if hold == "open" and not precedence.outdone(turn, intent, question, best):
        return False
    topics.drop_guesses(turn)
    _quote(turn, best, alone=not _gave_values(turn))
    _ask_if_it_helped(turn)
    return True


def _names_a_subject(turn: Turn, text: str, intent: str) -> bool:
    """As "student discount" does, typed as into a search box."""
    bare = len(phrasing.words(text)) <= SUBJECT and not policy_questions.needs_staff(text)
    return bare and precedence.only_hands_off(turn, intent)


def _as_an_aside(turn: Turn, reply: Reply, question: str) -> Reads[bool]:
    """The procedure then arrives at its pending question again."""
    assert reply.topics
    intent = reply.topics.whole.picked
    if own_words.are_asked_for(turn) and intent and own_words.begin(turn, intent):
        return False
    unclaimed = reply.topics.whole.top == NONE and not any(r.picked for r in reply.of_slots)
    if not (policy_questions.asks_how_things_are(question) or (question and unclaimed)):
        return False
    if not (passages := (yield from _search(turn, question)).passages):
        return False
    alone = question == reply.text and not _gave_values(turn)
    _quote(turn, passages[0], alone=alone)
    if not alone:
        # "How much is overnight?" does not choose overnight.
        stated = [
            reading
            for reading in reply.of_slots
            if reading.question == "candidate" or not phrasing.names(question, reading.top)
        ]
        values.take(turn, reply.slots, [r for r in stated if r.slot not in turn.view.values])
    return True


def _beside(reply: Reply, question: str) -> list[Mention]:
    """The requests that the message spells out apart from its question."""
    assert reply.topics
    rest = (
        replace(mention, words=mention.words.replace(question, ""))
        for mention in reply.topics.in_clauses
        if question and mention.words not in question
    )
    return [mention for mention in rest if phrasing.asks(mention.words)]


def _before_requests(turn: Turn, question: str, requests: list[Mention]) -> Reads[bool]:
    if passages := (yield from _search(turn, question)).passages:
        _quote(turn, passages[0])
        topics.take_up(turn, requests)
    return bool(passages)


def _hear_verdict(turn: Turn, reply: Reply) -> bool:
    assert reply.topics
    answer = reply.picked("fixed") or ("yes" if reply.picked("move") == "thanks" else None)
    if answer and not opening_requests(turn, reply.topics):
        answer_helped(turn, answer)
        return True
    return False


def answer_helped(turn: Turn, answer: str) -> None:
    if answer == "yes":
        turn.say("article.helped")
    elif turn.view.unquoted:
        _quote(turn, turn.view.unquoted[0], "article.next")
        _ask_if_it_helped(turn)
    else:
        turn.hand_off("out_of_scope", UNHELPED)


def _search(turn: Turn, question: str) -> Reads[Searched]:
    searched: Searched = yield Search(question)
    turn.emit(searched)
    return searched


def _quote(turn: Turn, found: Found, line: str = "article.found", alone: bool = False) -> None:
    turn.emit(e.RequestStarted(intent=ARTICLE, aside=True))
    turn.emit(Quoted(passage=found.id, alone=alone))
    turn.say(line)
    label = turn.line("article.link", title=found.title)
    title = found.heading or found.title
    card = Card(title=title, text=found.text, link=found.link, link_label=label)
    turn.emit(e.AgentSaid(card=card))
    turn.emit(e.RequestEnded(intent=ARTICLE, outcome="done"))


def _ask_if_it_helped(turn: Turn) -> None:
    text, choices = turn.line("article.ask"), turn.buttons(yes="yes", no="no")
    turn.emit(e.Asked(action="ask-fixed", text=text, choices=choices, step=ARTICLE))


def _gave_values(turn: Turn) -> bool:
    latest = {message.seq for message in turn.view.latest}
    return any(candidate.message in latest for candidate in turn.view.candidates)
