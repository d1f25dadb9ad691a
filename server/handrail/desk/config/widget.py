"""How the chat looks, and where it may appear."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field


def _colour(colour: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise ValueError("Use a # and six hexadecimal digits")
    return colour


class WidgetSettings(BaseModel):
    accent: Annotated[str, AfterValidator(_colour)] = Field("#2563eb", examples=["#2563eb"])
