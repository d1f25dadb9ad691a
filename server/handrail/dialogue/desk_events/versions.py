"""Which version of the agent a chat runs on."""

from typing import Literal

from handrail.dialogue.event_parts import Versioned

Environment = Literal["production", "development"]


class Pinned(Versioned):
    """It holds until the chat ends. If the customer writes after that, it is pinned anew."""

    kind: Literal["pinned"] = "pinned"
    agent: str
    environment: Environment
    number: int
