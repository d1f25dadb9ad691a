"""Settles a message that is surely about one family of intents, though not surely one of them."""

from handrail.dialogue import events as e
from handrail.dialogue.mentions import Mention, Topics
from handrail.dialogue.readings import pooled
from handrail.dialogue.turn import Turn


def likeliest_of_kin(turn: Turn, topics: Topics) -> list[Mention]:
    """The likeliest intent, if it passes the gate once its kin's shares count for it."""
    intents, whole = turn.service.intents, topics.whole
    if whole.outcome != "unsure" or whole.top not in intents or not intents[whole.top].kin:
        return []
    family = [name for name, intent in intents.items() if intent.kin == intents[whole.top].kin]
    reading = pooled(whole, family)
    if not reading.picked:
        return []
    turn.emit(e.Read(reading=reading))
    return [Mention(reading.picked, topics.text)]
