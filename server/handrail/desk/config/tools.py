"""What a store changes about its tools and cards, and the teams that it puts together."""

from pydantic import BaseModel, ConfigDict, Field


class ToolSettings(BaseModel):
    enabled: bool = Field(
        True, description="Off, nobody can run it, and a step that needs it goes to staff."
    )
    confirm: bool | None = Field(
        None, description="Read it back and wait for a yes first. A change always is."
    )
    acts_as_user: bool | None = Field(
        None,
        description="Give it the shop's token for the customer, so it runs only when signed in.",
    )


class SpecialistSettings(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    description: str = Field(
        "",
        max_length=200,
        examples=["Knows where parcels are."],
        description="One line, by which the coordinator picks it.",
    )
    instructions: str = Field(
        "",
        max_length=8000,
        examples=["Find where the parcel stopped."],
        description="What it is to find out.",
    )
    tools: list[str] = Field(
        [],
        max_length=20,
        examples=[["look-up-order"]],
        description="The tools that it may call. None may change anything.",
    )
    after: list[str] = Field(
        [], max_length=8, description="The team's specialists whose findings it waits for."
    )


class TeamSettings(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    description: str = Field(
        "",
        max_length=200,
        examples=["Looks into a late order."],
        description="What staff see in their list of tools.",
    )
    specialists: dict[str, SpecialistSettings] = Field(
        {}, max_length=8, description="A table for each specialist, by name."
    )
    enabled: bool = Field(True, description="Off, neither staff nor the coordinator can use it.")


class CardSettings(BaseModel):
    off: list[str] = Field(
        [],
        max_length=100,
        examples=[["product"]],
        description="Kinds of card that are said as plain text instead.",
    )
