"""What the chat page may send over its socket."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, RootModel

from handrail.dialogue.events import Press

Seen = Annotated[int, Field(ge=0)]


class Hello(BaseModel):
    kind: Literal["hello"]
    token: str = Field(max_length=128)
    visitor: str = Field("", max_length=128)
    user: str = ""
    """The token that the shop signed for its customer."""
    seen: Seen


class Message(BaseModel):
    kind: Literal["message"]
    text: str
    client_id: str = Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")
    seen: Seen
    press: Press | None = None
    filled: dict[str, str] = {}


class Email(BaseModel):
    kind: Literal["email"]
    email: str


class Rating(BaseModel):
    kind: Literal["rating"]
    score: int = Field(ge=1, le=5)
    comment: str = ""


class Context(BaseModel):
    kind: Literal["context"]
    values: dict[str, str]


class Identify(BaseModel):
    """The shop's token again, or a fresher one for the same customer."""

    kind: Literal["identify"]
    user: str


class Saw(BaseModel):
    """The chat was open and in view, with everything up to `seq` in it."""

    kind: Literal["saw"]
    seq: Seen


class Signal(BaseModel):
    kind: Literal["typing", "ping"]


Sent = Message | Email | Rating | Context | Identify | Saw | Signal


class AfterHello(RootModel[Annotated[Sent, Field(discriminator="kind")]]):
    pass
