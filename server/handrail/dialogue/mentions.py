"""Works out which requests a message makes, from readings of the whole and of its clauses."""

from collections.abc import Sequence
from dataclasses import dataclass

from handrail.dialogue import phrasing
from handrail.dialogue.candidates import is_bare
from handrail.dialogue.questions import Question
from handrail.dialogue.readings import Reading
from handrail.dialogue.stock import intent_question
from handrail.dialogue.turn import Turn


@dataclass(frozen=True)
class Mention:
    intent: str
    words: str
    """The part of the message that is about it."""


@dataclass(frozen=True)
class Topics:
    text: str
    whole: Reading
    in_clauses: tuple[Mention, ...]
    """In the order mentioned, one for each intent."""

    @property
    def in_whole(self) -> tuple[Mention, ...]:
        return (Mention(self.whole.picked, self.text),) if self.whole.picked else ()


def topic_questions(turn: Turn, text: str) -> list[Question]:
    clauses = [
        clause
        for clause in phrasing.clauses(text)
        if clause != text
        and len(phrasing.words(clause)) > 1
        and not is_bare(clause, turn.view.candidates)
    ]
    return [intent_question(turn.service.intents.values(), each) for each in (text, *clauses)]


def topics_in(questions: Sequence[Question], readings: Sequence[Reading]) -> Topics:
    picked = {q.said[0]: r.picked for q, r in zip(questions[1:], readings[1:], strict=True)}
    text = questions[0].said[0]
    words: dict[str, list[str]] = {}
    intent = None
    for clause in phrasing.clauses(text):
        # A clause that asks for nothing belongs to the request before it.
        if intent := picked.get(clause) or intent:
            words.setdefault(intent, []).append(clause)
    mentions = tuple(Mention(intent, " ".join(clauses)) for intent, clauses in words.items())
    return Topics(text, readings[0], mentions)


def opening_requests(turn: Turn, topics: Topics) -> list[Mention]:
    """What is asked for when no request is in hand."""
    asides = [m for m in topics.in_clauses if turn.service.intents[m.intent].aside]
    requests = [m for m in topics.in_clauses if m not in asides]
    whole = topics.whole
    if len(requests) > 1:
        # One story often touches two topics, so it takes a joining word to make two requests.
        if phrasing.adds(topics.text) or (phrasing.joins(topics.text) and not whole.picked):
            return [*asides[:1], *requests]
    elif asides or (requests and whole.outcome == "unsure"):
        found = [*asides[:1], *requests]
        if requests or whole.picked in (None, asides[0].intent):
            return found
    return [
        *asides[:1],
        *(m for m in topics.in_whole if m.intent not in (a.intent for a in asides)),
    ]


def other_requests(turn: Turn, topics: Topics, answered: bool) -> list[Mention]:
    """What is asked for beside the request in hand.

    Answers often sound like another topic ("it shipped last week"), so a message that `answered`
    the agent's question must also signal the turn.
    """
    in_hand = turn.request.intent
    signalled = phrasing.adds(topics.text) or phrasing.pivots(topics.text)
    found = [
        mention
        for mention in topics.in_clauses
        if signalled or turn.service.intents[mention.intent].aside
    ]
    if signalled or not answered:
        found += [m for m in topics.in_whole if all(m.intent != each.intent for each in found)]
    return [mention for mention in found if mention.intent != in_hand]
