"""Whether a question goes to the intent that it was read as, or to a passage that answers it."""

from typing import Literal

from handrail.dialogue import own_words, policy_questions
from handrail.dialogue.desk_events.articles import Found
from handrail.dialogue.turn import Turn
from handrail.service.steps import HandOff

STRONG = 0.75
"""The score that a passage needs to take a question from an intent that may be meant."""
ABOUT_THEIR_ACCOUNT = 0.9
"""The score that it needs when staff could look at the customer's own account."""
ABOUT_BUYING_IT = 0.6
"""The likeness that tells a passage on buying a thing from one that only names it."""

Hold = Literal["none", "open", "firm"]
"""An intent's hold on a question. An open one gives way only when it is `outdone`."""


def only_hands_off(turn: Turn, intent: str) -> bool:
    known = turn.service.intents.get(intent)
    return known is not None and all(isinstance(step, HandOff) for step in known.procedure)


def hold_of(turn: Turn, intent: str, text: str, question: str) -> Hold:
    if only_hands_off(turn, intent):
        # Staff would answer a plain question from the same articles, and later.
        if policy_questions.needs_staff(text):
            return "firm"
        return "open" if policy_questions.about_their_account(text) else "none"
    if own_words.begin(turn, intent):
        return "open"
    about_policy = policy_questions.asks_how_things_are(question)
    if policy_questions.speaks_of_it(question) or not about_policy:
        return "open" if policy_questions.in_general(question) else "firm"
    return "open" if policy_questions.tells_of_their_own(text) else "none"


def outdone(turn: Turn, intent: str, question: str, found: Found) -> bool:
    if found.score < STRONG:
        return False
    if only_hands_off(turn, intent):
        return found.score >= ABOUT_THEIR_ACCOUNT
    if own_words.begin(turn, intent):
        if not policy_questions.about_goods(question):
            return True
        if found.likeness < ABOUT_BUYING_IT:
            return False
    passage, examples = f"{found.heading} {found.text}", turn.service.intents[intent].examples
    return policy_questions.goes_beyond(question, passage, examples)
