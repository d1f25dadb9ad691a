"""Who the agent says it is, and how it sounds."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Tone = Literal["standard", "friendly", "formal", "brief"]


class PersonaSettings(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    name: str = Field(
        "",
        max_length=40,
        examples=["Robin"],
        description="What the agent calls itself. The greeting still says that it is automated.",
    )
    tone: Tone = Field(
        "standard", description="A preset wording for the stock lines. Your own lines come first."
    )
