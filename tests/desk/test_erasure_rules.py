"""Fails when an event or a field is added without saying what erasure does with it."""

from dataclasses import astuple
from typing import get_args

from pydantic import BaseModel

from handrail.desk.erasure_rules import ALWAYS_KEPT, RULES
from handrail.dialogue.events import Event


def models_in(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
        kept = RULES[annotation.__name__].keep.split() if annotation.__name__ in RULES else ()
        for name, field in annotation.model_fields.items():
            if name in kept:
                yield from models_in(field.annotation)
    for part in get_args(annotation):
        yield from models_in(part)


def test_every_field_of_every_event_has_one_rule_and_no_rule_is_left_over():
    fields = {
        model.__name__: sorted(model.model_fields.keys() - set(ALWAYS_KEPT))
        for model in models_in(Event)
    }
    ruled = {name: sorted(" ".join(astuple(rule)).split()) for name, rule in RULES.items()}
    assert ruled == fields, "Say in desk/erasure_rules.py what erasure does with each field."
