"""How the inbox keeps itself in order."""

from typing import Annotated

from pydantic import BaseModel, Field

Minutes = Annotated[int, Field(ge=0, le=525_600, strict=True)]
"""0 is never."""


class InboxSettings(BaseModel):
    idle_minutes: Minutes = 60
    """A conversation with the agent closes after this long a silence."""
    answered_idle_minutes: Minutes = 240
    """So does a claimed one in which staff had the last word."""
    gone_minutes: Minutes = 10
    """A claim returns to the queue once its owner's inbox has been closed for this long."""
