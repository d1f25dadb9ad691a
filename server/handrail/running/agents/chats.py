"""A conversation as an agent reads it."""

from collections.abc import Iterable

from handrail.dialogue import events as e


def messages_in(log: Iterable[e.Event]) -> list[tuple[str, str]]:
    """What was said between the customer and the shop. Notes are left out."""
    messages = []
    for event in log:
        match event:
            case e.CustomerSaid():
                messages.append(("customer", event.text))
            case e.AgentSaid():
                messages.append(("agent", event.card.as_text() if event.card else event.text))
            case e.Asked():
                messages += [("agent", card.as_text()) for card in event.cards]
                messages.append(("agent", event.text))
            case e.StaffSaid():
                messages.append(("staff", event.text))
    return messages
