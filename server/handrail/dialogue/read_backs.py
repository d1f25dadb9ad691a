"""States a change before it is made, and takes the answer. Only here is consent given."""

import re
from collections.abc import Sequence

from handrail.dialogue import events as e
from handrail.dialogue.phrasing import words
from handrail.dialogue.plain_yes import is_plain
from handrail.dialogue.readings import Reading
from handrail.dialogue.turn import Turn
from handrail.dialogue.view import Pending
from handrail.service.cards import Card

MOST_CORRECTIONS = 3


def read_back(turn: Turn, changes: Sequence[e.Change], cards: Sequence[Card]) -> None:
    turn.emit(
        e.Asked(
            action="confirm",
            text=turn.line("confirm"),
            choices=turn.buttons(yes="go-ahead", no="no"),
            changes=tuple(c.model_copy(update={"of_several": len(changes) > 1}) for c in changes),
            cards=tuple(cards),
        )
    )


def without_echo(asked: e.Asked, text: str) -> str:
    """In "yes, cancel it" the verb is the read-back's own, and says neither yes nor no."""
    for verb in (word for card in asked.cards for word in words(card.title)[:1]):
        echo = rf"\b{re.escape(verb)} (?:it|(?:the|my) order)\b"
        text = re.sub(echo, "it", text, flags=re.IGNORECASE)
    return text


def typed_answer(reading: Reading, text: str) -> str:
    """What a typed reply comes to: yes, no, correction or unclear."""
    answer = reading.picked or "unclear"
    return "unclear" if answer == "yes" and not is_plain(text) else answer


def answer_read_back(turn: Turn, pending: Pending, answer: str) -> None:
    if answer == "yes" and _speaks_to(turn, pending):
        turn.emit(e.Consented(read_back=pending.seq))
    elif answer == "no":
        for change in pending.asked.changes:
            # The steps after a look-up rest on it, so a no to one ends the request.
            optional = turn.service.tool(change.tool).changes
            turn.end_step(change.step, "declined" if optional else "denied", change.used)
        turn.say("declined")
    elif turn.miss("confirm") >= turn.service.conduct.most_unclear:
        turn.hand_off("low_confidence", "No clear answer to the read-back.")
    else:
        turn.say("which-detail" if answer == "correction" else "confirm-again")


def _speaks_to(turn: Turn, pending: Pending) -> bool:
    """Whether the yes was given to this very read-back, with nothing else said beside it."""
    messages = turn.view.latest
    clicked = {message.press for message in messages} == {
        e.Press(question=pending.seq, value="yes")
    }
    return clicked or (len(messages) == 1 and messages[0].seen >= pending.seq)


def count_correction(turn: Turn) -> None:
    if turn.miss("correction") >= MOST_CORRECTIONS:
        turn.hand_off("low_confidence", "The read-back was corrected three times.")
