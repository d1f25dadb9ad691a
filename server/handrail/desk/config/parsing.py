"""Holds a table of settings to its model, and says what is wrong in the file's own terms."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from handrail.service.problems import DefinitionError, Problem, unknown

Model = TypeVar("Model", bound=BaseModel)
_IN_PLAIN_WORDS = {
    "int": "It should be a whole number",
    "float": "It should be a number",
    "decimal": "It should be a number, with no currency sign or comma",
    "bool": "It should be true or false",
}
_WRONG_KIND = ("parsing", "type", "from_float")


def parse_table(
    model: type[Model],
    table: Mapping[str, Any],
    place: str,
    problems: list[Problem],
    stand_ins: Mapping[str, Any] | None = None,
) -> Model:
    """Validate a table of settings. `place` goes in front of the key at fault.

    A key at fault is noted in `problems` and left out, so that the checks that follow can report
    their problems in the same run. If the rest cannot do without it, `DefinitionError` is raised.
    """
    try:
        return model.model_validate(table, extra="forbid")
    except ValidationError as error:
        found = [_problem(model, detail, place) for detail in error.errors()]
        at_fault = {detail["loc"][0] for detail in error.errors() if detail["loc"]}
    rest = {key: value for key, value in table.items() if key not in at_fault}
    try:
        salvaged = model.model_validate({**(stand_ins or {}), **rest})
    except ValidationError:
        raise DefinitionError(found) from None
    problems += found
    return salvaged


def _problem(model: type[BaseModel], detail: ErrorDetails, place: str) -> Problem:
    *tables, key = map(str, detail["loc"] or ("",))
    path = ".".join([*tables, key])
    place = (place + path).rstrip(".")
    for table in tables:
        if table in model.model_fields:
            model = next(_models_in(model.model_fields[table].annotation), model)
    if detail["type"] == "extra_forbidden":
        return unknown(place, "key", key, model.model_fields)
    field = model.model_fields.get(key)
    example = ""
    if field and field.examples:
        example = f" For example: {key} = {json.dumps(field.examples[0])}"
    if detail["type"] == "missing":
        return Problem(place, "it is missing", f"Add it.{example}")
    if detail["type"] in ("dict_type", "model_type"):
        return Problem(place, "it should be a table", f"Write it as a heading, such as [{path}].")
    advice = detail["msg"].removeprefix("Value error, ").replace("Input should", "It should")
    kind, _, fault = detail["type"].partition("_")
    if fault in _WRONG_KIND:
        advice = _IN_PLAIN_WORDS.get(kind, advice)
    return Problem(place, f"{detail['input']!r} will not do", f"{advice}.{example}")


def _models_in(annotation: object) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
