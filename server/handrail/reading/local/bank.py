"""The examples that the reader brings with it, whatever the store."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any

from handrail.dialogue.questions import NONE
from handrail.reading.local.classifier import Group


def read_examples(name: str) -> dict[str, Any]:
    file = files("handrail.reading.local") / "examples" / f"{name}.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


@cache
def bank(name: str) -> dict[str, Group]:
    """The groups of one file in examples/, each answering with its own name."""
    return {key: Group.of(key, examples) for key, examples in read_examples(name).items()}


def all_as(answer: str, *names: str) -> list[Group]:
    return [Group(answer, group.texts) for name in names for group in bank(name).values()]


def small_talk() -> list[Group]:
    """Replies and moves, which state nothing that a store would ask about."""
    moves = [Group(NONE, group.texts) for key, group in bank("move").items() if key != NONE]
    return [*all_as(NONE, "replies"), *moves]
