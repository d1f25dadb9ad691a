"""What goes into a tool and what comes out, held against its declaration."""

from collections.abc import Iterator, Mapping
from typing import Any

from handrail.dialogue.desk_events.approvals import Sum
from handrail.dialogue.events import FoundRecord, Value
from handrail.running import vault
from handrail.service.facts import plain_facts
from handrail.service.money import Money
from handrail.service.services import CheckedService
from handrail.service.steps import Use, needs_left
from handrail.service.tools import Record, Result, Tool, slots_in


def check_input(service: CheckedService, tool: Tool, values: Mapping[str, object]) -> None:
    steps = [step for step in service.steps if isinstance(step, Use) and step.tool == tool.name]
    if not any(_meets(step, tool, set(values)) for step in (Use(tool.name), *steps)):
        raise ValueError(f"{tool.name} needs {list(tool.needs)}, and got {sorted(values)}")
    for name, value in values.items():
        keys = [option.key for option in service.slots[name].options]
        if keys and value not in keys:
            raise ValueError(f"{name} must be one of {keys}, and was {value!r}")


def _meets(step: Use, tool: Tool, given: set[str]) -> bool:
    needs = needs_left(step, tool)
    met = all(given & set(slots_in([need])) for need in needs)
    return met and set(step.values) <= given <= {*slots_in(needs), *step.values}


def reveal_secrets(service: CheckedService, values: dict[str, Any]) -> list[str]:
    """Put each secret in place of its reference. Gives the slots whose secret is gone."""
    lost = []
    for name, value in values.items():
        for field in service.slots[name].form:
            if field.secret and field.name in value:
                secret = vault.reveal(value[field.name])
                values[name] = values[name] | {field.name: secret}
                lost += [name] if secret is None else []
    return lost


def parse_result(service: CheckedService, tool: Tool, result: Result) -> dict[str, object]:
    """The fields of a `CallFinished` event."""
    if not isinstance(result, Result):
        raise TypeError(f"{tool.name} must return a Result, and returned {type(result).__name__}")
    parts = list(_parts(result))
    slots = {name for part in parts for name in part.values}
    others = {name for part in parts for name in (*part.facts, *part.records)}
    if undeclared := (slots | others) - set(tool.gives):
        raise ValueError(f"{tool.name} gave {sorted(undeclared)}, which `gives` does not list")
    if strays := (slots | set(result.mend)) - set(service.slots):
        raise ValueError(f"{tool.name} named {sorted(strays)}, which are not slots")
    locale = service.locale
    return {
        "values": _values(result.values, locale),
        "records": _records(result, locale),
        "facts": plain_facts(result.facts, locale),
        "note": result.note,
        "say": result.say,
        "card": result.card,
        "cards": tuple(result.cards),
        "mend": result.mend,
        "refunded": sum_of(result.refunded),
        "credited": sum_of(result.credited),
        "return_": result.return_,
    }


def sum_of(money: Money | None) -> Sum | None:
    return Sum(amount=money.amount, currency=money.currency) if money else None


def _parts(whole: Result | Record) -> Iterator[Result | Record]:
    yield whole
    for found in whole.records.values():
        for record in found:
            yield from _parts(record)


def _records(whole: Result | Record, locale: str) -> dict[str, tuple[FoundRecord, ...]]:
    def parse(record: Record) -> FoundRecord:
        values, facts = _values(record.values, locale), plain_facts(record.facts, locale)
        return FoundRecord(
            name=record.name, values=values, facts=facts, records=_records(record, locale)
        )

    return {name: tuple(map(parse, found)) for name, found in whole.records.items()}


def _values(values: Mapping[str, str | Money], locale: str) -> dict[str, Value]:
    return {
        slot: Value(
            value=str(value), label=value.format(locale) if isinstance(value, Money) else value
        )
        for slot, value in values.items()
    }
