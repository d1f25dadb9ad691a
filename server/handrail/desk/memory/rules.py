"""Which slots a store remembers, and what counts as a value for one."""

from collections.abc import Iterator, Mapping

from handrail.desk.config.memory import MemorySettings
from handrail.desk.refusals import Refused
from handrail.dialogue.desk_events.memory import Detail
from handrail.dialogue.forms import canonical
from handrail.service.problems import Problem, unknown
from handrail.service.services import CheckedService
from handrail.service.slots import Field, Slot, base_name, can_be_remembered

LONGEST = 200


def remembered_slots(settings: MemorySettings, service: CheckedService) -> dict[str, Slot]:
    return {
        name: slot
        for name, slot in service.slots.items()
        if settings.enabled and can_be_remembered(slot)
        if (slot.remember if settings.slots is None else base_name(name) in settings.slots)
    }


def problems_in(settings: MemorySettings, service: CheckedService, place: str) -> Iterator[Problem]:
    for name in settings.slots or ():
        if name not in service.slots:
            yield unknown(place, "slot", name, service.slots)
        elif not can_be_remembered(service.slots[name]):
            fix = "Leave it out. Secrets, dates and what comes from a tool are never kept."
            yield Problem(place, f"{name} cannot be remembered", fix)


def fields_of(slot: Slot) -> list[Field]:
    return [*slot.form] or [Field(slot.name, slot.label.capitalize(), pattern=slot.pattern)]


def detail_from(slot: Slot, typed: Mapping[str, str], locale: str) -> Detail:
    """As if the customer had given it. Raises `Refused`."""
    tidy: dict[str, str] = {}
    for field in fields_of(slot):
        text = typed.get(field.name, "").strip()
        if len(text) > LONGEST:
            raise Refused(f"{field.label} can have up to {LONGEST} characters.")
        if value := canonical(field, text, locale):
            tidy[field.name] = value
        elif text:
            raise Refused(f"{field.label} doesn't look right.")
        elif not field.optional:
            raise Refused(f"{field.label} cannot be empty.")
    if slot.form:
        return Detail(slot=slot.name, value=dict(tidy), label=", ".join(tidy.values()))
    value, choices = tidy[slot.name], choices_of(slot)
    if choices and value not in choices:
        raise Refused(f"The {slot.label} is one of: {', '.join(choices)}.")
    return Detail(slot=slot.name, value=value, label=choices.get(value, value))


def choices_of(slot: Slot) -> dict[str, str]:
    return {each.key: each.label for each in slot.options} | {name: name for name in slot.names}
