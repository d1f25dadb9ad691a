"""Intents: what a customer can come for."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass

from handrail.service.steps import Step


@dataclass(frozen=True)
class Intent:
    name: str
    label: str
    """The text of its button, such as "Return an item"."""
    _: KW_ONLY
    description: str
    examples: Sequence[str]
    procedure: Sequence[Step]
    not_for: str = ""
    """What a neighbouring intent is for."""
    aside: bool = False
    """Answered at any point, after which the pending question is asked again."""
    offered: bool = True
    """Whether it has a button among what the agent can do. It is recognised either way."""
    kin: str = ""
    """Names a family of intents, of which starting the likeliest beats asking which is meant."""
    part_of: str = ""
    """Names a broader intent. In a store that has it, this one only adds to its examples."""
    enabled: bool = True
    """Off, it is still recognised, so as not to be taken for a neighbour, and is handed off."""
