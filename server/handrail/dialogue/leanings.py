"""Settles an opening that the reader, taking it whole, only leans to."""

from handrail.dialogue import events as e
from handrail.dialogue.mentions import Mention, Topics
from handrail.dialogue.readings import pooled
from handrail.dialogue.turn import Turn

BORNE_OUT = 0.7
"""The confidence in a whole story from which one sure clause is more than a remark."""


def settle(turn: Turn, topics: Topics) -> list[Mention]:
    """The likeliest intent, if it passes the gate with its kin's shares, or a clause is sure."""
    intents, whole = turn.service.intents, topics.whole
    if whole.outcome != "unsure" or whole.top not in intents:
        return []
    kin = intents[whole.top].kin
    family = [whole.top, *(name for name, each in intents.items() if kin and each.kin == kin)]
    reading = pooled(whole, set(family))
    if reading.picked:
        turn.emit(e.Read(reading=reading))
        return [Mention(whole.top, topics.text)]
    sure = {mention.intent for mention in topics.in_clauses}
    if whole.top in sure and sure <= set(family) and reading.confidence >= BORNE_OUT:
        return [Mention(whole.top, topics.text)]
    return []
