"""How the chat looks, where it may appear, and how much it takes."""

import re
from typing import Annotated

from pydantic import AfterValidator, AnyHttpUrl, BaseModel, Field, StringConstraints

from handrail.service.links import Host

NOTICE_LIMIT = 300


def _colour(colour: str) -> str:
    if not re.fullmatch("#[0-9a-fA-F]{6}", colour):
        raise ValueError("Use a # and six hexadecimal digits")
    return colour


def _origin(typed: str) -> str:
    """As a browser spells it, whatever page's address was pasted."""
    advice = "Use a scheme and a host with no wildcard, as in https://www.example.com"
    try:
        address = AnyHttpUrl(typed)
    except ValueError:
        raise ValueError(advice) from None
    if not re.fullmatch("[a-z0-9_.-]+", address.host or ""):
        raise ValueError(advice)
    usual = address.port == {"http": 80, "https": 443}[address.scheme]
    return f"{address.scheme}://{address.host}" + ("" if usual else f":{address.port}")


class WidgetSettings(BaseModel):
    accent: Annotated[str, AfterValidator(_colour)] = Field("#2563eb", examples=["#2563eb"])
    notice: Annotated[str, StringConstraints(strip_whitespace=True, max_length=NOTICE_LIMIT)] = ""
    origins: list[Annotated[str, AfterValidator(_origin)]] = Field(
        [], examples=[["https://www.example.com"]]
    )
    link_hosts: list[Host] = Field([], examples=[["www.example.com"]])
    messages_per_minute: int = Field(40, ge=1)
    new_chats_per_hour: int = Field(60, ge=1)
    sockets_per_network: int = Field(200, ge=1)
    photo_megabytes: int = Field(15, ge=1, le=100)
    photos_per_chat: int = Field(30, ge=0)
