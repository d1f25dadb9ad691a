"""Tells which button a message presses: by a click, by its label or by its position."""

import re

from handrail.dialogue.phrasing import position, words
from handrail.dialogue.view import Message, Pending

PERSON = "person"
BETWEEN_PICKS = "\n"
"""In the value of a button that picks several records."""
_ALL = re.compile(
    r"((yes|actually) )?((?P<both>both)|all|everything|the (lot|whole order))"
    r"( (of )?(them|it|(\w+ )?items))?( please| thanks)?"
)


def pressed(pending: Pending | None, message: Message) -> str | None:
    if pending is None:
        return None
    asked, press = pending.asked, message.press
    if press:
        offered = any(choice.value == press.value for choice in asked.choices)
        return press.value if offered and press.question == pending.seq else None
    if asked.action == "confirm" and (message.seen < pending.seq or _qualified(message.text)):
        return None
    typed = words(message.text)
    for choice in asked.choices:
        if typed and typed in (words(choice.label), words(choice.value)):
            return choice.value
    if whole := _ALL.fullmatch(" ".join(typed)):
        sizes = {choice.value: choice.value.count(BETWEEN_PICKS) + 1 for choice in asked.choices}
        wanted = 2 if whole["both"] else max([2, *sizes.values()])
        return next((value for value, size in sizes.items() if size == wanted), None)
    labels = [choice.label for choice in asked.choices]
    if any(map(str.isdecimal, labels)) and any(map(str.isdecimal, typed)):
        return None  # Among sizes, "the 5" is no fifth button.
    if asked.action in ("ask-intent", "clarify", "ask"):
        listed = [choice.value for choice in asked.choices if _is_one_thing(choice.value)]
        index = position(message.text, len(listed))
        return None if index is None else listed[index]
    return None


def _is_one_thing(value: str) -> bool:
    return value != PERSON and BETWEEN_PICKS not in value


def _qualified(text: str) -> bool:
    """A question mark or an emoji may take a yes back, so such a reply needs reading."""
    return not all(char.isalnum() or char.isspace() or char in ",.!" for char in text)
