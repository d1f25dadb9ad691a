"""Blanks the personal fields of an event, by the rules in `erasure_rules`."""

from typing import Any, TypeVar

from pydantic import BaseModel, JsonValue

from handrail.desk.erasure_rules import ALWAYS_KEPT, RULES, Rule
from handrail.dialogue.questions import NONE
from handrail.service.slots import base_name

Model = TypeVar("Model", bound=BaseModel)
_ANY_JSON: object = JsonValue
ERASED = "[erased]"
MONEY_SLOTS = ("payout", "amount", "refundable")
"""Where a call holds the money that it moves. The first that it has counts."""


def blanked(model: Model) -> Model:
    """A field that no rule names is blanked, since that is the safer mistake."""
    rule = RULES.get(type(model).__name__, Rule())
    fields = {name: _after(model, name, rule) for name in type(model).model_fields}
    return type(model).model_validate(fields)


def _after(model: BaseModel, name: str, rule: Rule) -> object:
    value = getattr(model, name)
    if name in ALWAYS_KEPT or name in rule.keep.split():
        return _kept(value)
    if name in rule.amounts.split():
        return {slot: each for slot, each in value.items() if base_name(slot) in MONEY_SLOTS}
    if name in rule.amount.split() and base_name(vars(model)["slot"]) in MONEY_SLOTS:
        return value
    if name in rule.options.split():
        return value if vars(model)["question"] == "intent" else _numbered(value)
    if name in ("text", "title") and value:
        return ERASED
    field = type(model).model_fields[name]
    if not field.is_required():
        return field.get_default(call_default_factory=True)
    return None if _ANY_JSON is field.annotation else type(value)()


def _kept(value: Any) -> object:
    if isinstance(value, tuple):
        return tuple(map(_kept, value))
    return blanked(value) if isinstance(value, BaseModel) else value


def _numbered(probabilities: dict[str, float]) -> dict[str, float]:
    numbered = enumerate(probabilities.items(), 1)
    return {key if key == NONE else f"option-{place}": p for place, (key, p) in numbered}
