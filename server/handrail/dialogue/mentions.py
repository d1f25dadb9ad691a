"""Works out which requests a message makes, from readings of the whole and of its clauses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from handrail.dialogue import phrasing
from handrail.dialogue.candidates import is_bare
from handrail.dialogue.questions import NONE, Question
from handrail.dialogue.readings import Reading
from handrail.dialogue.stock import intent_question
from handrail.dialogue.turn import Turn
from handrail.service.services import CheckedService

WORTH_A_GUESS = 0.4
"""The confidence at which a clause that is under the gate is asked about, and not ignored."""


@dataclass(frozen=True)
class Mention:
    intent: str
    words: str
    """The part of the message that is about it."""
    guessed: bool = False


@dataclass(frozen=True)
class Topics:
    text: str
    whole: Reading
    in_clauses: tuple[Mention, ...]
    """In the order mentioned, one for each intent."""
    guesses: tuple[Mention, ...]
    """Other intents, which some clause only leans to."""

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
    return [replace(_question_of(turn.service), said=(each,)) for each in (text, *clauses)]


@lru_cache(maxsize=32)
def _question_of(service: CheckedService) -> Question:
    return intent_question(service.intents.values())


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
    guesses = {
        reading.top: Mention(reading.top, question.said[0], guessed=True)
        for question, reading in zip(questions[1:], readings[1:], strict=True)
        if reading.top not in (NONE, *words) and reading.confidence >= WORTH_A_GUESS
    }
    return Topics(text, readings[0], mentions, tuple(guesses.values()))


def opening_requests(turn: Turn, topics: Topics) -> list[Mention]:
    """What is asked for when no request is in hand: at most one aside, and then the requests."""

    def is_aside(mention: Mention) -> bool:
        return turn.service.intents[mention.intent].aside

    asides = list(filter(is_aside, (*topics.in_clauses, *topics.in_whole)))[:1]
    requests = [mention for mention in topics.in_clauses if not is_aside(mention)]
    sure = [*asides, *requests] or list(topics.in_whole)
    guesses = [g for g in topics.guesses if not is_aside(g) and g.intent not in _intents(sure)]
    set_apart = phrasing.adds(topics.text) or (
        phrasing.joins(topics.text) and all(phrasing.asks(each.words) for each in (*sure, *guesses))
    )
    if sure and guesses and set_apart:
        return [*sure, *guesses]
    if _are_several(turn, topics, requests):
        return [*asides, *requests]
    if in_whole := [mention for mention in topics.in_whole if not is_aside(mention)]:
        return [*asides, *in_whole]
    # One sure clause in an unsure story is too often a remark. An aside explains the doubt, though.
    return [*asides, *requests[:1]] if asides else []


def _intents(mentions: Sequence[Mention]) -> list[str]:
    return [mention.intent for mention in mentions]


def _are_several(turn: Turn, topics: Topics, requests: Sequence[Mention]) -> bool:
    """One story often touches two topics, so it takes a joining word to make two requests."""
    if len(requests) < 2:
        return False
    families = {turn.service.intents[name].kin or name for name in _intents(requests)}
    first, last = requests[0].words, requests[-1].words
    goes_on_asking = phrasing.asks(first) and phrasing.shares_a_subject(last)
    apart = len(families) > 1 and (goes_on_asking or not topics.whole.picked)
    spelled_out = apart or phrasing.asks(last)
    return phrasing.adds(topics.text) or (phrasing.joins(topics.text) and spelled_out)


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
        found += [m for m in topics.in_whole if m.intent not in _intents(found)]
    return [mention for mention in found if mention.intent != in_hand]
