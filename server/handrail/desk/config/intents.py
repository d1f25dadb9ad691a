"""What a store changes about its plugins' intents, and the asides that it adds."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

Example = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
MOST_EXAMPLES = 500


class IntentSettings(BaseModel):
    enabled: bool = Field(
        True, description="Off, it is not offered, and a customer who asks for it is handed off."
    )
    examples: list[Example] = Field(
        [],
        max_length=MOST_EXAMPLES,
        examples=[["my parcel never came"]],
        description="Messages that ask for it, added to the plugin's.",
    )
    without: list[Example] = Field(
        [], max_length=MOST_EXAMPLES, description="The plugin's examples to leave out."
    )


class AsideSettings(BaseModel):
    """Every key has a default, so that a draft can hold one that is half written."""

    model_config = ConfigDict(str_strip_whitespace=True)

    label: str = Field(
        "", max_length=60, examples=["Gift wrapping"], description="The text of its button."
    )
    answer: str = Field(
        "",
        max_length=2000,
        examples=["We wrap any order for free."],
        description="What the agent says. It may use values such as {{ store }}.",
    )
    examples: list[Example] = Field(
        [],
        max_length=MOST_EXAMPLES,
        examples=[["do you gift wrap?"]],
        description="Messages that ask it. Ten or more work best.",
    )
    enabled: bool = Field(True, description="Off, a customer who asks it is handed off.")
