"""Starts an order from a message that holds one, such as "two large lattes"."""

from handrail.dialogue import topics
from handrail.dialogue.mentions import Mention
from handrail.dialogue.ordering import drafts
from handrail.dialogue.replies import Reply
from handrail.dialogue.turn import Turn


def begins_an_order(turn: Turn, text: str, reply: Reply | None) -> bool:
    """Code alone is enough for a plain one. Otherwise the reader has to lean the same way."""
    for intent, step in turn.service.repeats:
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
