"""Tells which button a message presses: by a click, by its label or by its position."""

from handrail.dialogue.phrasing import position, words
from handrail.dialogue.view import Message, Pending

PERSON = "person"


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
    if asked.action in ("ask-intent", "clarify", "ask"):
        listed = [choice.value for choice in asked.choices if choice.value != PERSON]
        index = position(message.text, len(listed))
        return None if index is None else listed[index]
    return None


def _qualified(text: str) -> bool:
    """A question mark or an emoji may take a yes back, so such a reply needs reading."""
    return not all(char.isalnum() or char.isspace() or char in ",.!" for char in text)
