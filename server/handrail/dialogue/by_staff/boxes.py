"""The boxes that staff fill in for a slot, and the value that comes of them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Literal

from babel.dates import format_date

from handrail.dialogue import patterns
from handrail.dialogue.by_staff.amounts import read_amount
from handrail.dialogue.events import FoundRecord, Value
from handrail.dialogue.forms import canonical
from handrail.dialogue.phrasing import capitalised
from handrail.service.slots import Slot

TEXT_LIMIT = 200
MISSING = "Fill this in."


@dataclass
class Box:
    name: str
    label: str
    text: str
    kind: Literal["text", "amount", "date", "choice"] = "text"
    choices: Sequence[tuple[str, str]] = ()
    """Pairs of a value and its label."""
    error: str = ""


def boxes_for(slot: Slot, typed: Mapping[str, str], records: Sequence[FoundRecord]) -> list[Box]:
    if slot.form:
        names = {f"{slot.name}.{field.name}": field.label for field in slot.form}
        return [Box(name, label, typed.get(name, "").strip()) for name, label in names.items()]
    box = Box(slot.name, capitalised(slot.label), typed.get(slot.name, "").strip())
    box.choices = [
        *((option.key, option.label) for option in slot.options),
        *((name, name) for name in slot.names),
        *((record.name, _describe(record)) for record in records),
    ]
    if box.choices or slot.records:
        box.kind = "choice"
        box.text = box.text or (records[0].name if len(records) == 1 else "")
    elif slot.date or slot.pattern == "amount":
        box.kind = "date" if slot.date else "amount"
    return [box]


def value_of(slot: Slot, boxes: Sequence[Box], currency: str, locale: str) -> Value | None:
    """None if a box is at fault, which then says why."""
    for box in boxes:
        if len(box.text) > TEXT_LIMIT:
            box.error = f"The limit is {TEXT_LIMIT} characters."
            return None
    if slot.form:
        return _form_value(slot, boxes, locale)
    try:
        return _value(slot, boxes[0], currency, locale)
    except ValueError as error:
        boxes[0].error = str(error)
        return None


def _value(slot: Slot, box: Box, currency: str, locale: str) -> Value:
    if box.kind == "choice":
        if (label := dict(box.choices).get(box.text)) is None:
            raise ValueError("Choose one.")
        return Value(value=box.text, label=box.text if slot.records else label)
    if not box.text:
        raise ValueError(MISSING)
    if slot.words:
        return Value(value=box.text, label=box.text)
    if box.kind == "amount":
        money = read_amount(box.text, currency, locale)
        return Value(value=str(money), label=money.format(locale))
    if box.kind == "date":
        try:
            day = date.fromisoformat(box.text)
        except ValueError:
            raise ValueError("Give the date as year-month-day.") from None
        return Value(value=day.isoformat(), label=format_date(day, format="full", locale=locale))
    found = patterns.find(slot.pattern or "", box.text, locale)
    if len(found) != 1:
        raise ValueError(f"The {slot.label} {slot.hint or 'does not look right'}.")
    return Value(value=found[0].value, label=found[0].value)


def _form_value(slot: Slot, boxes: Sequence[Box], locale: str) -> Value | None:
    filled = {}
    for field, box in zip(slot.form, boxes, strict=True):
        if tidy := canonical(field, box.text, locale):
            filled[field.name] = tidy
        elif box.text or not field.optional:
            box.error = "That does not look right." if box.text else MISSING
    if any(box.error for box in boxes):
        return None
    return Value(value=dict(filled), label=", ".join(filled.values()))


def _describe(record: FoundRecord) -> str:
    details = ", ".join(value.label for value in record.values.values())
    return f"{record.name} ({details})" if details else record.name
