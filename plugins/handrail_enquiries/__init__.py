"""Recognises requests that need a person anyway, and passes them to staff with a tag."""

import tomllib
from importlib.resources import files
from typing import Any

from handrail import HandOff, Intent, Provider, Service, Setup, hookimpl

ENQUIRIES = tomllib.loads((files(__name__) / "enquiries.toml").read_text("utf-8"))


def build(setup: Setup[Any]) -> Service:
    """The question comes with the handoff, so any answer will do, and so will none."""
    intents: list[Intent] = []
    lines: dict[str, str] = {}
    for name, enquiry in ENQUIRIES.items():
        passed_on, task = f"{name}.passed-on", f"{name}.task"
        lines |= {passed_on: enquiry["say"], task: enquiry["description"]}
        intents.append(
            Intent(
                name,
                enquiry["label"],
                description=enquiry["description"],
                not_for=enquiry.get("not_for", ""),
                examples=enquiry["examples"],
                procedure=[HandOff(task, say=passed_on, tags=[name])],
                offered=False,
                kin=enquiry.get("kin", ""),
                part_of=enquiry.get("part_of", ""),
            )
        )
    return Service(intents=intents, lines=lines)


@hookimpl
def handrail_service() -> Provider[Service]:
    return Provider(build, rehearses=True)
