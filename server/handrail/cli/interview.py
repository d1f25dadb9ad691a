"""Gets settings from flags or questions, and holds each to the model that will read it."""

import tomllib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeVar, get_origin

import click
from pydantic import BaseModel, ValidationError

from handrail.sending.environment import MissingSecret, read_secret
from handrail.service.hooks import SetupError

T = TypeVar("T")


@dataclass(frozen=True)
class Interview:
    asks: bool

    def get(
        self,
        flag: str,
        given: str | None,
        question: str,
        parse: Callable[[str], T],
        default: str | None = None,
    ) -> T:
        """`parse` raises `ValueError` with advice. Without a default, an answer is required."""
        if given is None and self.asks:
            while True:
                answer = click.prompt(question, default, show_default=bool(default))
                try:
                    return parse(answer.strip())
                except ValueError as error:
                    click.echo(f"  {error}")
        if (typed := default if given is None else given) is None:
            raise click.UsageError(f"Missing {flag}. {question}")
        try:
            return parse(typed.strip())
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint=flag) from None


def setting(model: type[BaseModel], key: str) -> Callable[[str], Any]:
    """A `parse` for one key of a table."""
    field = model.model_fields[key]

    def parse(typed: str) -> Any:
        if key.endswith("_env"):
            _check_variable(typed, key)
        value = _value(typed, get_origin(field.annotation))
        try:
            model.model_validate({key: value})
        except ValidationError as error:
            for fault in error.errors():
                if fault["loc"][:1] == (key,):
                    advice = fault["msg"].removeprefix("Value error, ").rstrip(".")
                    example = (
                        f" For example: {as_typed(field.examples[0])}" if field.examples else ""
                    )
                    shown = "" if "such as" in advice else example
                    raise ValueError(f"{advice}.{shown}") from None
        return value

    return parse


def listed(typed: str) -> list[str]:
    return typed.replace(",", " ").split()


def as_typed(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _value(typed: str, container: object) -> object:
    if container is dict or typed.startswith(("[", "{")):
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(f"value = {typed}")["value"]
    if container in (list, set, tuple, frozenset):
        return [each.strip() for each in typed.split(",") if each.strip()]
    return typed


def _check_variable(typed: str, key: str) -> None:
    """So that a secret pasted in its variable's place is neither written nor shown."""
    try:
        read_secret(typed, key, "the secret")
    except MissingSecret:
        pass
    except SetupError as error:
        raise ValueError(str(error)) from None
