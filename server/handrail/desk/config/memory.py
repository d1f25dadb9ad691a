"""What the agent keeps from a verified customer's chats, for their next one."""

from pydantic import BaseModel, Field

from handrail.desk.config.privacy import MOST_DAYS


class MemorySettings(BaseModel):
    enabled: bool = Field(
        True,
        description="Remember details that verified customers give, and recall their past chats.",
    )
    slots: list[str] | None = Field(
        None,
        description="The slots to remember. If not set, each that its plugin says may be.",
        examples=[["address", "speed"]],
    )
    days: int = Field(
        180,
        ge=1,
        le=MOST_DAYS,
        strict=True,
        description="Days to keep a detail after it was last confirmed, and to recall a chat.",
        examples=[90],
    )
