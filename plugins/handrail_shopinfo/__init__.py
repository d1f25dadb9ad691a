"""Says when the shop is open, at any point in a conversation."""

import tomllib
from importlib.resources import files
from typing import Annotated

from pydantic import BaseModel, Field, StringConstraints

from handrail import Intent, Provider, Say, Service, Setup, hookimpl

EXAMPLES = tomllib.loads((files(__name__) / "examples.toml").read_text("utf-8"))
HOURS = Intent(
    "hours",
    "Opening hours",
    description="Find out on which days and at what times the shop is open.",
    not_for="Asking when an order will arrive.",
    examples=EXAMPLES["hours"],
    procedure=[Say("hours")],
    aside=True,
)


class Settings(BaseModel):
    hours: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] = Field(
        examples=["Monday to Friday, 9 to 5"]
    )


def build(setup: Setup[Settings]) -> Service:
    return Service(
        intents=[HOURS],
        lines={"hours": "We're open {{ hours }}."},
        facts={"hours": setup.settings.hours.rstrip(".")},
    )


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, settings=Settings, rehearses=True)
