"""Asks for a form slot's fields on a card, and checks what comes back."""

import re
from collections.abc import Mapping
from typing import cast

from handrail.dialogue import events as e
from handrail.dialogue import patterns, values
from handrail.dialogue.turn import Turn
from handrail.service.slots import Field, Slot

SUBMIT = "submit"
HIDDEN = "\u2022" * 6


def ask_form(
    turn: Turn,
    slot: Slot,
    filled: Mapping[str, str],
    errors: Mapping[str, str],
    choices: tuple[e.Choice, ...] = (),
) -> None:
    fields = tuple(
        e.FormField(
            name=field.name,
            label=field.label,
            optional=field.optional,
            secret=field.secret,
            autocomplete=field.autocomplete,
            value="" if field.secret else filled.get(field.name, ""),
            error=errors.get(field.name, ""),
        )
        for field in slot.form
    )
    own_line = f"ask.{slot.name}"
    text = turn.line(own_line if own_line in turn.service.lines else "ask-form", wanted=slot.label)
    submit = turn.line("button.submit")
    turn.emit(
        e.Asked(
            action="ask",
            text=text,
            choices=choices,
            slots=(slot.name,),
            fields=fields,
            submit=submit,
        )
    )


def take_form(turn: Turn, slot: Slot, filled: Mapping[str, str]) -> None:
    value, errors = {}, {}
    for field in slot.form:
        typed = filled.get(field.name, "")
        # A secret is only a reference by now. Its tool checks it.
        tidy = typed if field.secret else canonical(field, typed, turn.service.locale)
        if tidy:
            value[field.name] = tidy
        elif typed or not field.optional:
            errors[field.name] = turn.line("field.wrong" if typed else "field.missing")
    if not errors:
        label = ", ".join(
            HIDDEN if f.secret else value[f.name] for f in slot.form if f.name in value
        )
        values.put(turn, slot.name, e.Value(value=dict(value), label=label), "form")
    elif turn.miss(f"form:{slot.name}") >= turn.service.conduct.most_misses:
        turn.hand_off("missing_value", f"The agent could not get the {slot.label}.")
    else:
        ask_form(turn, slot, filled, errors)


def form_in(turn: Turn, read_back: e.Asked) -> Slot | None:
    used = [turn.service.slots[name] for change in read_back.changes for name in change.used]
    return next((slot for slot in used if slot.form and slot.name in turn.view.values), None)


def reopen_form(turn: Turn, slot: Slot) -> None:
    """Show a form again as it was filled, for the customer to correct."""
    filled = cast(dict[str, str], turn.view.values[slot.name].value)
    values.undo_steps_using(turn, slot.name)
    turn.emit(e.ValueCleared(slot=slot.name))
    ask_form(turn, slot, filled, {})


def canonical(field: Field, typed: str, locale: str) -> str | None:
    if not field.pattern:
        return " ".join(typed.split())
    found = patterns.find(field.pattern, typed, locale)
    return found[0].value if len(found) == 1 else None


def typed_into_form(slot: Slot, text: str, locale: str) -> dict[str, str] | None:
    """The fields, if a plain message fills them: as `label: value` lines, or all in order."""
    by_label = {key.casefold(): f.name for f in slot.form for key in (f.name, f.label)}
    pairs = [part.partition(":") for part in re.split(r"[\n;]", text) if part.strip()]
    if all(label.strip().casefold() in by_label and rest for label, _, rest in pairs):
        return {by_label[label.strip().casefold()]: rest.strip() for label, _, rest in pairs}
    parts = [text] if len(slot.form) == 1 else re.split(r"\s*[\n;,]\s*", text.strip())
    for fields in (slot.form, [field for field in slot.form if not field.optional]):
        # Without a field of a set shape, any remark with commas in it would do for an answer.
        if len(parts) == len(fields) and any(field.pattern for field in fields):
            tidy = {f.name: canonical(f, p, locale) for f, p in zip(fields, parts, strict=True)}
            if all(tidy.values()):
                return {name: value for name, value in tidy.items() if value}
    return None
